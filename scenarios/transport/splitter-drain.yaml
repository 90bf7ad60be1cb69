description: Does a splitter with one output drain its two inputs evenly?
problem: transport
ticks: 300
lanes: 2
legend:
  s: {type: splitter, facing: east}
map: |
  S>>s>X
  S>>...
vary: {speed: [8, 16, 24, 32]}
expect:
  - {when: {speed: 8}, source: [1, 0], lane: left, items_per_s: 3.75}
  - {when: {speed: 8}, source: [1, 1], lane: left, items_per_s: 3.75}
  - {when: {speed: 8}, sink: [4, 0], items_per_s: 15}
  - {when: {speed: 16}, source: [1, 0], lane: left, items_per_s: 7.5}
  - {when: {speed: 16}, source: [1, 1], lane: left, items_per_s: 7.5}
  - {when: {speed: 16}, sink: [4, 0], items_per_s: 30}
  - {when: {speed: 24}, source: [1, 0], lane: left, items_per_s: 11.25}
  - {when: {speed: 24}, source: [1, 1], lane: left, items_per_s: 11.25}
  - {when: {speed: 24}, sink: [4, 0], items_per_s: 45}
  - {when: {speed: 32}, source: [1, 0], lane: left, items_per_s: 15}
  - {when: {speed: 32}, source: [1, 1], lane: left, items_per_s: 15}
  - {when: {speed: 32}, sink: [4, 0], items_per_s: 60}

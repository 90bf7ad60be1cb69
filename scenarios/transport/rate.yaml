description: Does a lane that is fed and drained carry speed × 60/64 items a second, through curves and undergrounds too?
problem: transport
ticks: 300
lanes: 2
legend:
  d: {type: underground-in, facing: east}
  u: {type: underground-out, facing: east}
map: |
  S>>>>X
  S>v...
  ..>>>X
  Sd..uX
vary: {speed: [8, 16, 24, 32]}
expect:
  - {when: {speed: 8}, sink: [4, 0], lane: left, items_per_s: 7.5}
  - {when: {speed: 8}, sink: [4, 2], lane: left, items_per_s: 7.5}
  - {when: {speed: 8}, sink: [4, 2], lane: right, items_per_s: 7.5}
  - {when: {speed: 8}, sink: [4, 3], items_per_s: 15}
  - {when: {speed: 16}, sink: [4, 0], lane: left, items_per_s: 15}
  - {when: {speed: 16}, sink: [4, 2], lane: left, items_per_s: 15}
  - {when: {speed: 16}, sink: [4, 2], lane: right, items_per_s: 15}
  - {when: {speed: 16}, sink: [4, 3], items_per_s: 30}
  - {when: {speed: 24}, sink: [4, 0], lane: left, items_per_s: 22.5}
  - {when: {speed: 24}, sink: [4, 2], lane: left, items_per_s: 22.5}
  - {when: {speed: 24}, sink: [4, 2], lane: right, items_per_s: 22.5}
  - {when: {speed: 24}, sink: [4, 3], items_per_s: 45}
  - {when: {speed: 32}, sink: [4, 0], lane: left, items_per_s: 30}
  - {when: {speed: 32}, sink: [4, 2], lane: left, items_per_s: 30}
  - {when: {speed: 32}, sink: [4, 2], lane: right, items_per_s: 30}
  - {when: {speed: 32}, sink: [4, 3], items_per_s: 60}

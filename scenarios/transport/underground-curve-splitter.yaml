description: Does an underground, then a curve, then a splitter keep the full rate of both lanes?
problem: transport
ticks: 300
lanes: 2
legend:
  d: {type: underground-in, facing: east}
  u: {type: underground-out, facing: east}
  s: {type: splitter, facing: south}
map: |
  Sd..uv
  .....s
  .....v
  .....X
vary: {speed: [8, 16, 24, 32]}
expect:
  - {when: {speed: 8}, sink: [5, 2], lane: left, items_per_s: 7.5}
  - {when: {speed: 8}, sink: [5, 2], lane: right, items_per_s: 7.5}
  - {when: {speed: 16}, sink: [5, 2], lane: left, items_per_s: 15}
  - {when: {speed: 16}, sink: [5, 2], lane: right, items_per_s: 15}
  - {when: {speed: 24}, sink: [5, 2], lane: left, items_per_s: 22.5}
  - {when: {speed: 24}, sink: [5, 2], lane: right, items_per_s: 22.5}
  - {when: {speed: 32}, sink: [5, 2], lane: left, items_per_s: 30}
  - {when: {speed: 32}, sink: [5, 2], lane: right, items_per_s: 30}

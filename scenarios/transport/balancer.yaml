# Try `beltbench balance transport/balancer`.
description: Does this balancer share two belts out evenly over four?
problem: transport
ticks: 300
lanes: 2
legend:
  s: {type: splitter, facing: east}
map: |
  ....s>X
  S>s>.>X
  S>.>s>X
  .....>X
expect:
  - {sink: [5, 0], items_per_s: 7.5}
  - {sink: [5, 1], items_per_s: 7.5}
  - {sink: [5, 2], items_per_s: 7.5}
  - {sink: [5, 3], items_per_s: 7.5}

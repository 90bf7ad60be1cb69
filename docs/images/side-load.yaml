description: Both lanes of the side belt land on the near lane of the main one.
problem: transport
ticks: 250
lanes: 2
map: |
  .>>>>X
  ..^...
  ..^...
sources:
  - {at: [1, 0], lane: left, kind: iron, every: 16}
  - {at: [2, 2], kind: coal, every: 32}

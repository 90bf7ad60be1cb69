description: An underground passes beneath another belt.
problem: transport
ticks: 200
legend:
  d: {type: underground-in, facing: east}
  u: {type: underground-out, facing: east}
map: |
  ...v...
  .>dvu>X
  ...v...
sources:
  - {at: [1, 1], kind: iron, every: 12}
  - {at: [3, 0], kind: coal, every: 12}
sinks: [{at: [3, 2]}]

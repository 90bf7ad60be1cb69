description: The inner lane of a curve is shorter than the outer one.
problem: transport
ticks: 200
lanes: 2
map: |
  S>>v
  ...v
  ...X

description: A full loop keeps turning.
problem: transport
ticks: 20
map: |
  >>>v
  ^<<<
items: {fill: 1}

description: Does a full belt move as one, or does it wiggle because items wait for the one ahead?
problem: transport
ticks: 240
map: |
  S>>>>>>>>X
items: {fill: 1}
expect:
  - {tick: 4, items: 32, moved: 32}
  - {sink: [8, 0], items_per_s: 7.5}

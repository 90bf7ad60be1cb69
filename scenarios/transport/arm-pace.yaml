description: Does an arm that is kept supplied move an item every 26 ticks, and put it on the far lane?
problem: transport
ticks: 1200
lanes: 2
map: |
  S>>>>X
  ......
  ..>>>X
arms: [{from: [2, 0], to: [2, 2], every: 26}]
vary: {speed: [8, 32]}
expect:
  - {arm: [2, 0], items_per_s: 2.308}
  - {sink: [4, 2], items_per_s: 2.308}
  - {sink: [4, 2], lane: left, items_per_s: 0}

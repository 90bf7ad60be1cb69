description: Do arms give a building only what it has room for, and carry its products away?
problem: transport
ticks: 1200
map: |
  >>>>>X
  ......
  ......
  ......
  ..>>>X
sources: [{at: [0, 0], kind: iron, every: 16}, {at: [0, 0], kind: coal, every: 16}]
buildings: [{at: [2, 2], recipe: {in: {iron: 2}, out: {gear: 1}, ticks: 60}}]
arms:
  - {from: [2, 0], to: [2, 2], every: 12}
  - {from: [2, 2], to: [2, 4], every: 12}
expect:
  - {arm: [2, 0], kind: iron, items_per_s: 2}
  - {sink: [4, 0], kind: coal, items_per_s: 3.75}
  - {sink: [4, 4], kind: gear, items_per_s: 1}

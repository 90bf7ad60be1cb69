description: Does a building make a batch every 30 ticks, and hold back the belts that feed it?
problem: transport
ticks: 400
map: |
  >>..>>X
  >>.....
sources: [{at: [0, 0], kind: iron}, {at: [0, 1], kind: coal}]
buildings:
  - at: [2, 0]
    size: [2, 2]
    inputs: [[1, 0], [1, 1]]
    outputs: [[4, 0]]
    recipe: {in: {iron: 3, coal: 1}, out: {steel: 2}, ticks: 30}
vary: {speed: [8, 16, 24, 32]}
expect:
  - {source: [0, 0], items_per_s: 6}
  - {source: [0, 1], items_per_s: 2}
  - {sink: [5, 0], kind: steel, items_per_s: 4}

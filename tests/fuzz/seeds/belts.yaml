problem: transport
description: Does a side belt fill the gaps?
ticks: 100
speed: fast
insertion: wiggle
map: |
  .>>>f>>X
  ....^...
  ....S...
legend:
  f: {type: belt, facing: east, speed: express}
items: {fill: 0.5}
sources:
  - at: [1, 0]
    every: 11
    kind: iron
origin: [0, 0]
tiles: [{at: [0, 4], type: splitter, facing: east, filter: iron, output_priority: left}]
edits: [{tick: 9, at: [3, 0], type: belt, facing: east}]
vary: {lanes: &both [1, 2], seed: *both}
expect: [{sink: [6, 0], items_per_s: 7.5, when: {lanes: 1}}]

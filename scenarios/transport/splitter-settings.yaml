description: Do priorities and filters send items where they should?
problem: transport
ticks: 300
legend:
  i: {type: splitter, facing: east, input_priority: right}
  o: {type: splitter, facing: east, output_priority: right}
  f: {type: splitter, facing: east, output_priority: left, filter: coal}
map: |
  S>i>X
  S>...
  S>o>X
  ...>X
  .>f>X
  ...>X
sources:
  - {at: [1, 4], kind: coal, every: 30}
  - {at: [1, 4], kind: iron, every: 20}
expect:
  - {source: [1, 0], items_per_s: 0}
  - {source: [1, 1], items_per_s: 7.5}
  - {sink: [3, 2], items_per_s: 0}
  - {sink: [3, 3], items_per_s: 7.5}
  - {sink: [3, 4], kind: coal, items_per_s: 2}
  - {sink: [3, 4], kind: iron, items: 0}
  - {sink: [3, 5], kind: iron, items_per_s: 3}
  - {sink: [3, 5], kind: coal, items: 0}

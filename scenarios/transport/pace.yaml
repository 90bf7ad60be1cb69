description: Do sources and sinks keep to their `every`, and does a lane keep to its rate when items are put on just before its end?
problem: transport
ticks: 400
insertion: wiggle
map: |
  >>>
  >>>
  >>>
sources:
  - {at: [0, 0], every: 20, kind: iron}
  - {at: [0, 1], kind: coal}
  - {at: [2, 2], offset: 210}
sinks:
  - {at: [2, 0]}
  - {at: [2, 1], every: 15}
  - {at: [2, 2]}
expect:
  - {sink: [2, 0], items_per_s: 3}
  - {sink: [2, 1], items_per_s: 4}
  - {sink: [2, 2], items_per_s: 7.5}

description: What does a tick cost in a base of a million items, with every kind of junction and a third of it backed up?
problem: transport
ticks: 96
warmup: 16
timeout: 12
lanes: 2
generate: {kind: factory, belts: {per_item: 0.21}, edits: 4}
items: {count: 1000000, kind: [iron, copper, coal], gaps: irregular, phase: random}

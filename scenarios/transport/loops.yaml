description: What does a tick cost when a million items go round closed loops and none is handed over?
problem: transport
ticks: 128
warmup: 16
lanes: 2
generate: {kind: loops, belts: {per_item: 0.16}}
items: {count: 1000000, kind: [iron, copper, coal], gaps: irregular, phase: random}

description: What does a tick cost when a million items stand still, on lines that nothing drains?
problem: transport
ticks: 128
warmup: 16
lanes: 2
generate: {kind: lines, lines: 1250, length: 100, drain: false}
items: {fill: 1, phase: random}

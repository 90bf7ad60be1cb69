description: What does a tick cost with a million items on full, straight lines that are fed and drained?
problem: transport
ticks: 128
warmup: 16
lanes: 2
generate: {kind: lines, lines: 1250, length: 100}
items: {fill: 1, phase: random}

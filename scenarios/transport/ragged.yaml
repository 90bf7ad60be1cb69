description: Do the fast algorithms stay fast when a million items are of mixed kinds, with irregular gaps?
problem: transport
ticks: 128
warmup: 16
lanes: 2
generate: {kind: lines, lines: 1250, length: 125, feed: ragged}
items: {fill: 0.8, kind: [iron, copper, coal], gaps: irregular, phase: random}

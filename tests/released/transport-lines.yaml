problem: transport
ticks: 100
seed: 7
lanes: 2
generate: {kind: lines, lines: 3, length: 6, feed: ragged}
items: {fill: 0.7, kind: [iron, coal], gaps: irregular, phase: random}

problem: transport
ticks: 100
seed: 7
generate: {kind: factory, belts: 400, edits: 2}
items: {fill: 0.4, kind: [iron, copper, coal], gaps: irregular, phase: random}

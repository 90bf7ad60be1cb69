# Read edit_ns, the cost of one edit, beside setup_ns, the cost of building everything afresh.
description: Does an edit cost what the chains that it touches cost, however large the base is?
problem: transport
ticks: 8
timeout: 16
algorithms: [keyed-grid, chain, segment, gap, event]
generate: {kind: factory, edits: 4}
items: {fill: 0.5, kind: [iron, copper, coal], gaps: irregular, phase: random}
vary: {generate.belts: [10000, 100000, 1000000]}

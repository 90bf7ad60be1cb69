# The frame includes the calls. Read edit_ns for the cost of one.
description: What does a tick cost when a game's own inserters make 7,000 calls on 200,000 items, as the lines get longer?
problem: transport
ticks: 96
warmup: 32
timeout: 40
algorithms: [chain, segment, gap, event]
lanes: 2
generate: {kind: lines, belts: {per_item: 0.16}, feed: ragged}
items: {count: 200000, kind: [iron, copper, coal], gaps: irregular, phase: random}
calls: 7000
vary: {generate.length: [10, 100, 250]}

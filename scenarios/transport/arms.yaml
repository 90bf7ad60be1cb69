# The base of transport/factory, with one arm for every 1,000, 100 and 20 items. Of every five pairs of arms, two swap
# items between the belts of a bus, two serve a slower building, and one watches for a rare kind.
description: What does a tick cost in a base of a million items, as more arms work in it or wait?
problem: transport
ticks: 96
warmup: 240
timeout: 80
algorithms: [segment, gap, event]
lanes: 2
generate: {kind: factory, belts: {per_item: 0.21}, edits: 4}
items: {count: 1000000, kind: [iron, copper, coal], gaps: irregular, phase: random}
vary: {generate.arms.per_item: [0.001, 0.01, 0.05]}

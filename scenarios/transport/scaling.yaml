description: How does the cost of a tick grow with the number of items on the belts?
problem: transport
ticks: 48
warmup: 8
timeout: 24   # long enough to time naive at 6,000, where it overruns a frame
generate: {kind: lines, belts: {per_item: 0.32}, length: 50, feed: ragged}
items: {count: 100, kind: [iron, copper, coal], gaps: irregular, phase: random}
vary: {items.count: [100, 300, 1000, 6000, 10000, 100000, 1000000]}

description: How does the cost of a lookup grow as belts and bodies grow together?
problem: lookup
ticks: 20
generate: {kind: circuits}
bodies: {count: {per_belt: 1}, on_belts: true}
vary: {generate.belts: [64, 256, 1024, 4096, 16384, 65536]}

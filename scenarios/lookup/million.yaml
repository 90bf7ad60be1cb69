description: Do a million bodies on a million belts fit in a frame, and does a second thread help?
problem: lookup
slow: true
timeout: 30
ticks: 20
algorithms: [keyed-grid, keyed-best-first, dense-grid, dense-simd]
generate: {kind: circuits, belts: 1000000}
bodies: {count: {per_belt: 1}, on_belts: true}

description: With 1,000 bodies on 1,000 belts, how much does a grid save over a scan?
problem: lookup
ticks: 100
generate: {kind: circuits, belts: 1000}
bodies: {count: 1000, on_belts: true}

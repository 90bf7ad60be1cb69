problem: lookup
ticks: 40
seed: 7
generate: {kind: circuits, belts: 100, gap: 1}
bodies: [{count: 20, on_belts: true}, {count: {per_belt: 0.2}, size: {min: 1, max: 20}}, {x: 0.1, y: -3}]

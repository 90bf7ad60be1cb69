description: Which lookups stay right, and cheap, when bodies are not the size of a tile?
problem: lookup
ticks: 60
generate: {kind: circuits, belts: 1024}
bodies: {count: 500, on_belts: true}
vary: {bodies.size: [2, 4, 8, 12, 24, 48]}

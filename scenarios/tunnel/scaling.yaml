description: How does the cost of an exact sweep grow as walls and bodies grow together?
problem: tunnel
slow: true
timeout: 20
ticks: 4
algorithms: [naive, swept-bounds, swept-walk, chipmunk-hash]
generate: {kind: scatter, walls: 0.1}
bodies: {count: {per_tile: 1}, size: 8, speed: 32}
vary: {generate.width: [32, 64, 128, 256, 512, 1024]}

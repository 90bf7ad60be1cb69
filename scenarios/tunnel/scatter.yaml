description: Among scattered walls, what does each method cost, and how many hits does it miss?
problem: tunnel
generate: {kind: scatter, width: 256, height: 256, walls: 0.1}
bodies: {count: 200000, size: 8, speed: 32}

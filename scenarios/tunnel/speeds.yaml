description: Among scattered walls, how do cost and missed hits grow with speed?
problem: tunnel
generate: {kind: scatter, width: 64, height: 64, walls: 0.1}
bodies: {count: 10000, size: 8}
vary: {bodies.speed: [1, 2, 4, 8, 16, 32, 64, 128, 256]}

description: Among scattered walls, how do missed hits grow as a move turns from head-on to diagonal?
problem: tunnel
algorithms: [swept-walk, endpoint, axis-split, substep-4, substep-16, axis-substep-4, substep-auto]
generate: {kind: scatter, width: 64, height: 64, walls: 0.1}
bodies: {count: 10000, size: 8, speed: 32}
vary: {bodies.angle: [0, 5, 10, 15, 20, 30, 45]}

description: Head-on at 128 pixels a tick, how small can a body be before it slips through a wall?
problem: tunnel
algorithms: [swept-walk, endpoint, substep-2, substep-4, substep-8, substep-auto]
generate: {kind: wall, length: 16, thickness: 1}
bodies: {count: 20000, speed: 128, angle: 0, area: [-256, 0, 256, 128]}
vary: {bodies.size: [1, 2, 4, 8, 16, 32, 64, 128]}

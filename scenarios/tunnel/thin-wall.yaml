description: Head-on at a wall one tile thick, how fast can a body go before it jumps the wall?
problem: tunnel
# Bodies start evenly up to 256 pixels short of the wall, so the phase of those that reach it is
# uniform. Steps of s pixels then miss max(0, 1 - (8 + 8)/s) of the hits.
algorithms: [naive, swept-bounds, swept-walk, endpoint, substep-2, substep-4, substep-8, substep-auto]
generate: {kind: wall, length: 16, thickness: 1}
bodies: {count: 20000, size: 8, angle: 0, area: [-264, 0, 264, 128]}
vary: {bodies.speed: [8, 16, 24, 32, 48, 64, 96, 128, 192, 256]}

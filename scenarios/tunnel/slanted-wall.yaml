description: At 45 degrees to a long thin wall, how fast can a body go before it jumps the wall?
problem: tunnel
# The wall's ends are out of reach, so there is no corner to clip: only the speed across it counts.
algorithms: [swept-walk, endpoint, axis-split, substep-2, substep-4, substep-8, substep-auto]
generate: {kind: wall, length: 48, thickness: 1}
bodies: {count: 20000, size: 8, angle: 45, area: [-264, 0, 264, 128]}
vary: {bodies.speed: [16, 24, 32, 48, 64, 96, 128, 192, 256]}

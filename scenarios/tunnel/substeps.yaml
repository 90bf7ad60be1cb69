description: Among scattered walls, what does each doubling of the substeps cost, and what does it buy?
problem: tunnel
algorithms: [swept-bounds, swept-walk, chipmunk-hash, endpoint, axis-split, substep-2, substep-4,
             substep-8, substep-16, substep-32, substep-64, axis-substep-4, axis-substep-16,
             substep-auto]
generate: {kind: scatter, width: 256, height: 256, walls: 0.1}
bodies: {count: 50000, size: 8, speed: 32}

description: Head-on at 128 pixels a tick, how thick must a wall be to stop every body?
problem: tunnel
# Thickness ends the missed hits but not the late ones: a step can still jump the first tile.
algorithms: [swept-walk, endpoint, substep-2, substep-4, substep-8, substep-auto]
generate: {kind: wall, length: 16}
bodies: {count: 10000, size: 8, speed: 128, angle: 0, area: [-136, 0, 136, 128]}
vary: {generate.thickness: [1, 2, 3, 4, 6, 8, 12, 16]}

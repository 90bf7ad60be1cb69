description: Is this cell already taken? What does asking cost as the base grows?
problem: lookup
# Each body is a tile-sized cursor on one cell, and a little under half of the cells hold a belt.
# One tick, because a second would ask from wherever the belts had carried it.
ticks: 1
generate: {kind: circuits, gap: 2}
bodies: {count: 10000, aligned: true}
vary: {generate.belts: [16, 128, 1024, 8192]}

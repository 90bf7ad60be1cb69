description: How many hits on moving ships are missed without a swept test, as bullets get faster?
problem: pairs
swept: true
ticks: 40
algorithms: [naive, sorted-grid, endpoint, substep-2, substep-4, substep-8]
world: [640, 360]
bodies:
  - {count: 300, size: 2, speed: 8, layer: 2, mask: 1}
  - {count: 100, size: 8, speed: {min: 0, max: 2}, layer: 1, mask: 2}
steer: 1
vary:
  bodies.0.speed: [2, 4, 8, 16, 32, 64, 128]

description: Does a body that changes its sprite touch with the new one, and a removed body with none?
problem: shapes
ticks: 3
terrain: {box: [16, 2], y: 4}
sprites:
  crouching: {box: [2, 4]}
  standing: {box: [2, 5]}
bodies: [{sprite: crouching, x: 3, y: 0.5, dx: 1}]
changes:
  - {tick: 2, body: 0, sprite: standing}
  - {tick: 3, body: 0, remove: true}
expect:
  - {tick: 1, hits: 0}
  - {tick: 2, body: 0, pixels: 2, x: 5, y: 4}
  - {tick: 3, hits: 0}

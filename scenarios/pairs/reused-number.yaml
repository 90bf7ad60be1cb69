description: Does a body that takes a freed number leave nothing of the old one behind?
problem: pairs
ticks: 4
bodies:
  - {x: 0, y: 0}
  - {x: 4, y: 0, w: 64, dx: 1, layer: 2}
  - {x: 60, y: 0}
changes:
  - {tick: 2, body: 1, remove: true}
  - {tick: 3, body: 1, x: 8, y: 0}     # a still tile, which only touches body 0
  - {tick: 4, body: 1, remove: true}
  - {tick: 4, body: 1, x: 53, y: 0}
expect:
  - {tick: 1, pairs: 2}
  - {tick: 2, pairs: 0}
  - {tick: 3, pairs: 0}
  - {tick: 4, pairs: 1}
  - {tick: 4, a: 1, b: 2, hit: true}

description: Does a hollow sprite touch a peg that stands inside it?
problem: shapes
ticks: 3
terrain: {x: -1, y: -1, box: [2, 2]}
sprites:
  ring: |
    .######.
    #......#
    #......#
    #......#
    #......#
    .######.
bodies:
  - {x: -4, y: -3, dx: 1}
expect:
  - {tick: 1, hits: 0}
  - {tick: 2, hits: 0}
  - {tick: 3, body: 0, pixels: 2, x: -1, y: -1}

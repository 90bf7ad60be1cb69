description: Does a diagonal move slip between two walls that meet at a corner?
problem: tunnel
map: |
  .#
  #.
bodies:
  - {x: 0, y: 0, dx: 8, dy: 8}
  - {x: 3, y: 3, w: 1, h: 1, dx: 8, dy: 8}
  - {x: 12, y: 12, w: 0.00390625, h: 0.00390625, dx: -8, dy: -8} # as near a point as can be
expect:
  - {body: 0, t: 0/1, face: xy, x: 0, y: 0}
  - {body: 1, t: 1/2, face: xy, x: 7, y: 7}
  - {body: 2, t: 1/2, face: xy, x: 8, y: 8}

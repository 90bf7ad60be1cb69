description: Does a body larger than a tile notice a wall that passes between its corners?
problem: tunnel
map: |
  .....
  ....#
  .....
bodies:
  - {x: 0, y: 0, w: 24, h: 24, dx: 16}
  - {x: 16, y: -40, w: 40, h: 40, dy: 32} # its whole move would swallow the wall
expect:
  - {body: 0, t: 1/2, face: x, x: 8, y: 0}
  - {body: 1, t: 1/4, face: y, x: 16, y: -32}

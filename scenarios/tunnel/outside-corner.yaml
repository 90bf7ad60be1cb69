description: Does a body stick when it meets an outside corner exactly, or slides round one?
problem: tunnel
map: |
  ...
  ...
  ..#
bodies:
  - {x: 0, y: 0, dx: 16, dy: 16}     # corner to corner: y is blocked, and x goes on
  - {x: 32, y: 32, dx: -16, dy: -16} # the same from the far side
  - {x: 8, y: 12, dx: 4, dy: 24}     # pressed against the side, it slides past the end
expect:
  - {body: 0, t: 1/2, face: corner, x: 16, y: 8}
  - {body: 1, t: 1/2, face: corner, x: 16, y: 24}
  - {body: 2, t: 0/1, face: x, x: 8, y: 36}

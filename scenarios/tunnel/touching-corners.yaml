description: Are corners that only touch reported as a hit?
problem: tunnel
map: |
  ...
  ...
  ..#
bodies:
  - {x: 0, y: 0, dx: 8, dy: 8}              # ends corner to corner
  - {x: 8, y: 8, dx: -8, dy: -8}            # starts corner to corner, and leaves
  - {x: 0, y: 16, dx: 16, dy: -16}          # grazes the corner halfway
  - {x: 0.00390625, y: 16, dx: 16, dy: -16} # 1/256 pixel nearer, and it is a hit
expect:
  - {body: 0, hit: false, x: 8, y: 8}
  - {body: 1, hit: false, x: 0, y: 0}
  - {body: 2, hit: false, x: 16, y: 0}
  - {body: 3, t: 2047/4096, face: x, x: 8, y: 0}

description: Is a body that starts inside a wall thrown backward, or held there?
problem: tunnel
map: |
  .#..#
bodies:
  - {x: 10, y: 0, dx: 8}  # walks out
  - {x: 4, y: 0, dx: 12}  # walks on through
  - {x: 10, y: 0, dx: 28} # walks out, and the next wall stops it
  - {x: 8, y: 0}          # stays put
expect:
  - {body: 0, hit: false, x: 18}
  - {body: 1, hit: false, x: 16}
  - {body: 2, t: 1/2, face: x, x: 24}
  - {body: 3, hit: false, x: 8}

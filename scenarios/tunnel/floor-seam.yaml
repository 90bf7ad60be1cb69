description: Does a body resting exactly on a flat floor snag on the seams between its tiles?
problem: tunnel
map: |
  ......
  ######
bodies:
  - {x: 0, y: 0, dx: 20}          # along the floor
  - {x: 0, y: 0, dx: 20, dy: 1}   # pressed down by gravity, with its front edge on a seam
  - {x: 40, y: 0, dx: -20, dy: 1}
  - {x: 0, y: -8, dx: 16, dy: 16} # lands exactly on a seam
expect:
  - {body: 0, hit: false, x: 20, y: 0}
  - {body: 1, t: 0/1, face: y, x: 20, y: 0}
  - {body: 2, t: 0/1, face: y, x: 20, y: 0}
  - {body: 3, t: 1/2, face: y, x: 16, y: 0}

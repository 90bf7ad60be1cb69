description: Are positions just left of or above zero truncated into cell 0?
problem: tunnel
origin: [-1, -1]
map: |
  #.
  ..
  .#
bodies:
  - {x: 1, y: -6, w: 2, h: 2, dx: -4} # into cell -1, which truncation takes for the empty cell 0
  - {x: -6, y: 1, w: 2, h: 2, dy: -4}
  - {x: -4, y: 2, w: 2, h: 2, dy: 8}  # down through cell -1, beside the wall in cell 0
expect:
  - {body: 0, t: 1/4, face: x, x: 0, y: -6}
  - {body: 1, t: 1/4, face: y, x: -6, y: 0}
  - {body: 2, hit: false, x: -4, y: 10}

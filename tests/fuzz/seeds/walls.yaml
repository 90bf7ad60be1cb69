problem: tunnel
seed: 1234
map: |
  ######
  #....#
  #....#
  ######
bodies:
  - {x: 9.5, y: 8, dx: 1500, dy: 0.25}
  - count: 12
    size: 4.5
    speed: 20
    aligned: false

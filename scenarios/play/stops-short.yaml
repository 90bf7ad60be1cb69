description: Does a running body end against the wall, or a few pixels short of it?
problem: play
ticks: 10
map: |
  #....#
  ######
bodies:
  - {x: 9, y: 2, w: 6, h: 6, dx: 7}
  - {x: 30, y: 2, w: 6, h: 6, dx: -4.5}
expect:
  - {body: 0, x: 34, y: 2, ground: true}
  - {body: 1, x: 8, y: 2, ground: true}

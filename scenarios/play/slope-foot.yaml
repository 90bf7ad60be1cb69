description: Does a body walk onto a slope, or catch at its foot?
problem: play
ticks: 24
map: |
  ......
  ../###
  ######
bodies: [{x: 4, y: 12, w: 4, h: 4, dx: 1}]
expect:
  - {tick: 8, body: 0, x: 12, y: 12, ground: true}
  - {tick: 9, body: 0, x: 13, y: 11, ground: true}
  - {body: 0, x: 28, y: 4, ground: true}

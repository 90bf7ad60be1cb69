description: Does a body that runs down a slope stay on it, or bounce?
problem: play
ticks: 16
map: |
  .......
  #\.....
  ##\....
  ###\...
  #######
bodies: [{x: 4, y: 4, w: 4, h: 4, dx: 2}]
expect:
  - {tick: 3, body: 0, x: 10, y: 6, ground: true}
  - {tick: 8, body: 0, x: 20, y: 16, ground: true}
  - {tick: 13, body: 0, x: 30, y: 26, ground: true}
  - {body: 0, x: 36, y: 28, ground: true}

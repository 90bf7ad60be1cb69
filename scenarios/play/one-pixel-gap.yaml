description: Does a gap of one pixel take a body that just fits, and let a wider one run over it?
problem: play
ticks: 16
gravity: 1
map: |
  ......
  ##g###
  ......
  ######
legend:
  g: {type: wall, rect: [1, 0, 7, 8]} # the gap is at x = 16
bodies:
  - {x: 16, y: 7, w: 1, h: 1}
  - {x: 10, y: 6, w: 2, h: 2, dx: 1}
  - {x: 9, y: 7, w: 1, h: 1, dx: 1} # it falls in, and stays against the gap's far side
  - {x: 5, y: 20, w: 1, h: 4, dx: 2}
tiles:
  - {at: [4, 2], type: wall, rect: [0, 0, 8, 5]} # it leaves body 3 one pixel too few
expect:
  - {body: 0, x: 16, y: 23, ground: true}
  - {tick: 6, body: 1, x: 16, y: 6, ground: true}
  - {body: 1, x: 26, y: 6, ground: true}
  - {tick: 8, body: 2, x: 16, y: 10, ground: false}
  - {body: 3, x: 31, y: 20, ground: true}

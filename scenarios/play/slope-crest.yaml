description: Does a body ride over the crest of a hill, or catch on it or sink into it?
problem: play
ticks: 16
map: |
  ......
  ../\..
  ######
bodies: [{x: 12, y: 6, w: 8, h: 6, dx: 1}] # it starts half way up
expect:
  - {tick: 4, body: 0, x: 16, y: 2, ground: true}
  - {tick: 8, body: 0, x: 20, y: 2, ground: true}
  - {tick: 12, body: 0, x: 24, y: 2, ground: true}
  - {body: 0, x: 28, y: 6, ground: true}

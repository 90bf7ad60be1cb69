description: Does a move longer than the world bounce as often as it should?
problem: pairs
ticks: 4
world: [14, 4]
bodies:
  - {x: 1, y: 0, w: 4, h: 4, dx: -27}   # x is 6, 7, 0, 7
  - {x: 0, y: 0, w: 1, h: 4}            # a post at the left edge
  - {x: 10, y: 0, w: 4, h: 4}           # and one that x = 6 only touches
expect:
  - {tick: 1, pairs: 0}
  - {tick: 2, a: 0, b: 2, hit: true}
  - {tick: 3, a: 0, b: 1, hit: true}
  - {tick: 4, a: 0, b: 2, hit: true}

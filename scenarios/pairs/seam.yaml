description: Does a body that slides along a floor of separate boxes catch on their seams?
problem: pairs
ticks: 16
bodies:
  - {x: -8, y: -8, dx: 1.5}   # rests exactly on the floor
  - {x: -8, y: 0}
  - {x: 0, y: 0}
  - {x: 8, y: 0}
  - {x: 16, y: -1}            # the one real step, a pixel high
expect:
  - {tick: 1, pairs: 0}       # across the first seam
  - {tick: 6, pairs: 0}       # and the second
  - {tick: 10, pairs: 0}
  - {tick: 11, pairs: 1}
  - {tick: 11, a: 0, b: 4, hit: true}

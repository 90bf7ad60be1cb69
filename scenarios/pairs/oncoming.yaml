description: Does a bullet jump an enemy that is coming toward it?
problem: pairs
swept: true
ticks: 3
# The bullet alone moves less than the two sizes, so it could never jump an enemy that stood still.
bodies:
  - {x: 0, y: 3, w: 2, h: 2, dx: 9}
  - {x: 19, y: 0, w: 8, h: 8, dx: -7}
  - {x: 0, y: 23, w: 2, h: 2, dx: 9}      # this one follows its enemy, and never catches up
  - {x: 4, y: 20, w: 8, h: 8, dx: 9}
expect:
  - {tick: 1, pairs: 0}
  - {tick: 2, a: 0, b: 1, hit: true}
  - {tick: 2, pairs: 1}
  - {tick: 3, pairs: 0}

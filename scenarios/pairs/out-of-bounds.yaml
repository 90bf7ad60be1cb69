description: Do collisions stop, or appear from nowhere, once bodies leave the range of 32 bits?
problem: pairs
ticks: 1000
bodies:
  - {x: 0, y: 0}
  - {x: 0, y: 0, dx: 524288}                                 # 2^32 units from 0 every 32 ticks
  - {x: 1000000, y: -1000000, dx: 1000000, dy: -1000000}
  - {x: 1000000, y: -999992.00390625, dx: 1000000, dy: -1000000}   # 1/256 pixel into 2, for ever
  - {x: 999992, y: -1000000, dx: 1000000, dy: -1000000}            # only touching them
expect:
  - {tick: 1, pairs: 1}
  - {tick: 32, a: 0, b: 1, hit: false}
  - {tick: 1000, a: 2, b: 3, hit: true}
  - {tick: 1000, pairs: 1}

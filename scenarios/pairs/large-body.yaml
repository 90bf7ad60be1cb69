description: Does a body that covers many cells meet what is in the middle of it and along its sides?
problem: pairs
ticks: 1
bodies:
  - {x: 0, y: 0, w: 400, h: 400}
  - {x: 196, y: 196}                 # in the middle, far from every corner
  - {x: 196, y: -4}                  # across the top side
  - {x: -20, y: 300, w: 440, h: 4}   # right through, with no corner inside
  - {x: 400, y: 196}                 # only touching
expect:
  - {pairs: 3}
  - {a: 0, b: 1, hit: true}
  - {a: 0, b: 2, hit: true}
  - {a: 0, b: 3, hit: true}

description: When a body lies across two belts, which one steers it?
problem: lookup
ticks: 1
speed: 32 # one pixel a tick
origin: [-2, 0]
map: |
  >v..
  ....
  .<>.
bodies:
  - {x: -9, y: 0}                   # a one-pixel sliver on the first belt, the rest on the second
  - {x: -12, y: 0}                  # half on each: the smaller x wins
  - {x: 0, y: 0}                    # touching a belt, but not on it
  - {x: -1, y: 18, w: 4, h: 4}      # smaller than a tile, and mostly on the belt to the right
  - {x: -0.5, y: 16, w: 0.25, h: 1} # just left of x = 0, so in cell -1
expect:
  - {body: 0, belt_x: -1, belt_y: 0, x: -9, y: 1}
  - {body: 1, belt_x: -2, belt_y: 0, x: -11, y: 0}
  - {body: 2, belt_x: null, x: 0, y: 0}
  - {body: 3, belt_x: 0, belt_y: 2, x: 0, y: 18}
  - {body: 4, belt_x: -1, belt_y: 2, x: -1.5, y: 16}

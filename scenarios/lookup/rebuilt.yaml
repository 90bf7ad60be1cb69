description: Do bodies follow belts that are removed and placed, and can one be picked up and put down?
problem: lookup
ticks: 5
speed: 32
map: |
  >>>
bodies:
  - {x: 0, y: 0}
  - {x: 8, y: 0}
edits:
  - {tick: 2, at: [0, 0], type: empty}
  - {tick: 3, at: [-4, 5], type: belt, facing: north}
changes:
  - {tick: 3, body: 0, remove: true}
  - {tick: 4, body: 1, x: -32, y: 40}
  - {tick: 5, body: 0, x: 0, y: 0}
expect:
  - {tick: 2, body: 0, belt_x: 1, x: 2}   # one pixel of it is on the next belt
  - {tick: 3, body: 1, x: 11}
  - {tick: 4, body: 1, belt_x: -4, y: 39}
  - {tick: 5, body: 0, belt_x: null, x: 0}

description: Is a beam that crosses a ship seen, though neither has a corner inside the other?
problem: pairs
ticks: 4
bodies:
  - {x: 0, y: 0, w: 16, h: 16}            # the ship
  - {x: -44, y: 7, w: 40, h: 2, dx: 10}   # the beam: its tip is inside the ship, then right through
expect:
  - {tick: 1, a: 0, b: 1, hit: true}
  - {tick: 3, a: 0, b: 1, hit: true}
  - {tick: 4, pairs: 1}

description: Does a body follow a tunnel as it is dug, and meet a wall as soon as it is drawn?
problem: shapes
ticks: 40
terrain: {box: [96, 24]}
sprites:
  drill: {circle: 8}
  mole: {circle: 8}
  plug: {box: [2, 24]}
bodies:
  - {sprite: mole, x: -8, y: 8, dx: 2}   # exactly where the drill has just been
  - {sprite: mole, x: -8, y: 9, dx: 2}   # a pixel too low
edits:
  - {tick: 1, erase: drill, x: -6, y: 8, dx: 2, times: 40}
  - {tick: 30, draw: plug, x: 55, y: 0}
expect:
  - {tick: 20, body: 0, hit: false}
  - {tick: 20, body: 1, hit: true}
  - {tick: 29, hits: 1}
  - {tick: 30, body: 0, pixels: 16, x: 55, y: 8}
  - {tick: 31, body: 0, hit: false}      # drilled through again

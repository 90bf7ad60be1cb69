description: Does a jump pass up through a ledge and land on it, where a ceiling would stop it?
problem: play
ticks: 12
gravity: 1
map: |
  ...
  =.#
  ...
  ###
bodies:
  - {x: 2, y: 20, w: 4, h: 4, dy: -7}
  - {x: 18, y: 20, w: 4, h: 4, dy: -7}
expect:
  - {tick: 3, body: 0, y: 5, ground: false}
  - {tick: 6, body: 0, y: -1}
  - {body: 0, y: 4, ground: true}
  - {tick: 1, body: 1, y: 16}
  - {body: 1, y: 20, ground: true}

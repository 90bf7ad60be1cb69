description: Are boxes that touch exactly, at an edge or a corner, wrongly reported as a hit?
problem: pairs
ticks: 2
bodies:
  - {x: 0, y: 0}
  - {x: 8, y: 8}                          # corner to corner with 0
  - {x: 8, y: 0}                          # side by side with 0, and resting on 1
  - {x: -8.00390625, y: -8.00390625, dx: 0.00390625, dy: 0.00390625}   # touches 0, then is 1/256 in
expect:
  - {tick: 1, pairs: 0}
  - {tick: 2, pairs: 1}
  - {tick: 2, a: 0, b: 3, hit: true}

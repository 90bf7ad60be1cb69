description: Does a move pass a wall that has been removed, and stop at one that has been placed?
problem: tunnel
map: |
  ....#
bodies: [{x: 0, y: 0, dx: 48}]
edits:
  - {tick: 2, at: [4, 0], type: empty}
  - {tick: 3, at: [6, 0], type: wall}
expect:
  - {tick: 1, body: 0, x: 24}
  - {tick: 2, body: 0, hit: false, x: 48}
  - {tick: 3, body: 0, t: 5/6, x: 40}

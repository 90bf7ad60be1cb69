description: What do pixel-perfect tests cost on ground that is dug and built on, and how often is a box wrong?
problem: shapes
ticks: 120
generate: {kind: hills, width: 2048, height: 128}
sprites:
  lander: |
    ......####......
    ....########....
    ...##########...
    ...##########...
    ...##########...
    ....########....
    ..############..
    ..############..
    ..############..
    ...#..####..#...
    ...#..####..#...
    ..#..........#..
    ..#..........#..
    .#............#.
    .#............#.
    ###..........###
  crater: {circle: 24}
  girder: {box: [40, 3]}
bodies: {count: 1000, sprite: lander, speed: {min: 0, max: 2}}
edits:
  - {tick: 1, erase: crater, x: 0, y: 84, dx: 17, times: 120}
  - {tick: 4, draw: girder, x: 2000, y: 40, dx: -67, every: 4, times: 30}
vary:
  bodies.count: [100, 1000, 10000]

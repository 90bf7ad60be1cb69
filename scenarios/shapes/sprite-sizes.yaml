description: How does the gain from testing a word at a time grow with the size of the sprite?
problem: shapes
ticks: 60
generate: {kind: hills, width: 2048, height: 512}
sprites:
  ball: {circle: 16}
bodies: {count: 200, speed: {min: 0, max: 2}}
vary:
  sprites.ball.circle: [4, 8, 16, 32, 64, 128]

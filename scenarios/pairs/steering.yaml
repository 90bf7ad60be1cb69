description: What does a frame cost when every body steers, and some spawn and die, as in a game?
problem: pairs
warmup: 4
ticks: 20
timeout: 40   # long enough to time Chipmunk's indexes at 100,000
generate:
  kind: field
  bodies: 10000
  cover: 0.25
  size: 8
  speed: {min: 0, max: 1}
steer: 1
churn: 0.01
vary:
  generate.bodies: [1000, 3000, 10000, 30000, 100000]

description: How does each method scale when equal boxes are spread evenly?
problem: pairs
ticks: 40
timeout: 30   # long enough to time Chipmunk's indexes at 100,000
generate:
  kind: field
  bodies: 10000
  cover: 0.25
  size: 8
  speed: {min: 0, max: 1}
vary:
  generate.bodies: [1000, 3000, 10000, 30000, 100000]

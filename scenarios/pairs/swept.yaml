description: What does it cost to find all that met on the way, with bullets at 32 pixels a tick?
problem: pairs
swept: true
warmup: 5
ticks: 40
timeout: 15   # long enough to time Chipmunk's indexes
generate:
  kind: field
  bodies: 10000
  cover: 0.125
  mix:
    - {share: 1, size: 8, speed: {min: 0, max: 1}, layer: 1, mask: 3}
    - {share: 1, size: 2, speed: 32, layer: 2, mask: 1}
steer: 1
churn: 0.01
vary:
  generate.bodies: [1000, 10000]

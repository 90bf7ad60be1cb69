description: What happens when the bodies gather in a few dense crowds in an empty world?
problem: pairs
ticks: 40
generate:
  kind: clusters
  bodies: 10000
  clusters: 8
  cover: 1
  room: 100
  size: 8
  speed: {min: 0, max: 0.5}
vary:
  generate.bodies: [1000, 10000]

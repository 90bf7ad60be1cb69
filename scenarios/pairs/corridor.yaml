description: Is a sweep the best plain method when all the bodies are in a line?
problem: pairs
ticks: 40
generate:
  kind: field
  bodies: 10000
  height: 16
  cover: 0.25
  size: 8
  speed: {min: 0, max: 1}
vary:
  generate.bodies: [1000, 10000]

description: How much of each method's speed relies on bodies moving slowly?
problem: pairs
ticks: 40
generate:
  kind: field
  bodies: 10000
  cover: 0.25
  size: 8
  speed: 1
vary:
  generate.speed: [0.25, 1, 4, 16, 64]

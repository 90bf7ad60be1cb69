description: What does it cost to test many fast bullets against fewer ships, and nothing else?
problem: pairs
ticks: 40
generate:
  kind: field
  bodies: 10000
  cover: 0.1
  mix:
    - {share: 1, size: 16, speed: {min: 0, max: 1}, layer: 1, mask: 2}
    - {share: 9, size: 2, speed: {min: 4, max: 8}, layer: 2, mask: 1}
vary:
  generate.bodies: [1000, 10000]

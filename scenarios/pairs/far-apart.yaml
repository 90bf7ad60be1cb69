description: Does the empty space between two crowds a million pixels apart cost anything?
problem: pairs
ticks: 40
generate:
  kind: islands
  bodies: 10000
  apart: 1000000
  cover: 0.25
  size: 8
  speed: {min: 0, max: 1}
vary:
  generate.bodies: [1000, 10000]

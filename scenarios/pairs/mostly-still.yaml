description: Who gains when nineteen bodies in twenty stand still?
problem: pairs
ticks: 40
generate:
  kind: field
  bodies: 10000
  cover: 0.25
  size: 8
  mix:
    - {share: 19, speed: 0}
    - {share: 1, speed: {min: 0, max: 1}}
vary:
  generate.bodies: [1000, 10000]

description: Which methods cope with a few huge bodies among many small ones?
problem: pairs
ticks: 40
generate:
  kind: field
  bodies: 10000
  cover: 0.4
  speed: {min: 0, max: 1}
  mix:
    - {share: 979, size: {min: 2, max: 10}}
    - {share: 20, size: [{min: 4, max: 64}, {min: 4, max: 64}]}
    - {share: 1, size: {min: 128, max: 384}}
vary:
  generate.bodies: [1000, 10000]

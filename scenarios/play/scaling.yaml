description: What do 10,000 characters cost, and does that change as the level grows?
problem: play
slow: true
ticks: 20
warmup: 30
algorithms: [keyed-grid, bit-window]
generate: {kind: platforms, width: 256}
bodies: {count: 10000, size: [6, 8], speed: {min: 0.5, max: 2.5}}
steer: 20
churn: 0.001
vary: {generate.width: [256, 810]}

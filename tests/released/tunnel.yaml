problem: tunnel
seed: 7
generate: {kind: scatter, width: 16, walls: 0.2}
bodies: [{count: 50, size: [4, {min: 2, max: 6}], speed: {min: 0, max: 40}}, {count: 9, speed: 9, angle: 30}]

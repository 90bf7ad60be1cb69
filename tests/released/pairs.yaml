problem: pairs
ticks: 30
seed: 7
generate: {kind: field, bodies: 100, cover: 0.3, size: 8, speed: {min: 0, max: 3}}

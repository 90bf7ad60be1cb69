description: On one PICO-8 screen full of belts, how many checks does each lookup need?
problem: lookup
ticks: 600
generate: {kind: circuits, belts: 256}
bodies: {count: 50, on_belts: true}

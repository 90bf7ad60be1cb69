description: Do a hundred million items on full lines fit in a frame of 16.7 ms?
problem: transport
slow: true
timeout: 240
algorithms: [gap, event]
ticks: 128
warmup: 16
lanes: 2
generate: {kind: lines, lines: 125000, length: 100}
items: {fill: 1, phase: random}

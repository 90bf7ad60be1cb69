description: On a PICO-8 cart's map, at what speed does each method start to miss walls?
problem: tunnel
import: {file: pico8-cart.p8, flag: 0}
bodies: {count: 2000, size: 8, area: [0, 0, 384, 128]}
vary: {bodies.speed: [2, 8, 16, 32]}

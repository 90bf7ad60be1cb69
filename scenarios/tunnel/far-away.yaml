description: Do collisions stop, or lose precision, outside some bound?
problem: tunnel
tiles:
  - {at: [128, 0], type: wall}               # past a PICO-8 map
  - {at: [4096, 2], type: wall}              # past 16-bit pixels
  - {at: [125001, 4], type: wall}            # where a 32-bit float cannot hold 1/256 pixel
  - {at: [-125002, 6], type: wall}
  - {at: [62500, 62500], type: wall}
bodies:
  - {x: 1008, y: 0, dx: 16}
  - {x: 32752, y: 16, dx: 16}
  - {x: 999999.99609375, y: 32, dx: 1}
  - {x: -1000000, y: 48, dx: -16}
  - {x: -8, y: -8, dx: 1000000, dy: 1000000} # the longest move there is
expect:
  - {body: 0, t: 1/2, face: x, x: 1016}
  - {body: 1, t: 1/2, face: x, x: 32760}
  - {body: 2, t: 1/256, face: x, x: 1000000}
  - {body: 3, t: 1/2, face: x, x: -1000008}
  - {body: 4, t: 1/2, face: corner, x: 999992, y: 499992}

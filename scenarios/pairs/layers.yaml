description: Is a pair kept only when each body is in the other's mask?
problem: pairs
ticks: 1
bodies:                                       # all in one place
  - {x: 0, y: 0, layer: 0b001, mask: 0b011}   # a ship meets ships and bullets
  - {x: 0, y: 0, layer: 0b010, mask: 0b001}   # bullets meet ships only
  - {x: 0, y: 0, layer: 0b010, mask: 0b001}
  - {x: 0, y: 0, layer: 0b100}                # a ghost would meet all, but none will meet it
expect:
  - {pairs: 2}
  - {a: 0, b: 1, hit: true}
  - {a: 1, b: 2, hit: false}
  - {a: 0, b: 3, hit: false}

description: Is a body that grows past an edge moved back inside, and does it then bounce at its new size?
problem: pairs
ticks: 3
world: [32, 8]
bodies:
  - {x: 23, y: 0, dx: 1}   # x is 24, then 16 as it grows, 15 after the bounce, and 14
  - {x: 7, y: 0}           # ends at 15
changes:
  - {tick: 2, body: 0, w: 16}
expect:
  - {tick: 2, pairs: 0}
  - {tick: 3, a: 0, b: 1, hit: true}

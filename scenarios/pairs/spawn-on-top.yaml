description: Is a body that appears on top of another reported at once, though neither moves?
problem: pairs
ticks: 4
changes:
  - {tick: 2, body: 7, x: 100, y: 100}
  - {tick: 3, body: 2, x: 100, y: 100}
  - {tick: 4, body: 7, mask: 0}
expect:
  - {tick: 2, pairs: 0}
  - {tick: 3, a: 2, b: 7, hit: true}
  - {tick: 4, pairs: 0}

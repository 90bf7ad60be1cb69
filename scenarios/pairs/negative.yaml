description: Are pairs lost or doubled left of and above the origin, where division rounds into cell 0?
problem: pairs
ticks: 1
bodies:
  - {x: -4, y: -4}                     # on all four cells round the origin
  - {x: -3, y: -3}                     # and so is this: one pair, not four
  - {x: -11.5, y: -11.5}               # half a pixel into 0, and not into 1
  - {x: -0.5, y: 40, w: 0.25, h: 8}    # less than a pixel either side of x = 0, and apart
  - {x: 0.25, y: 40, w: 0.25, h: 8}
  - {x: -1028, y: -1028}
  - {x: -1024, y: -1024}
expect:
  - {pairs: 3}
  - {a: 0, b: 1, hit: true}
  - {a: 0, b: 2, hit: true}
  - {a: 3, b: 4, hit: false}
  - {a: 5, b: 6, hit: true}

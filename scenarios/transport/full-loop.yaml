description: Does a loop keep turning when it is so full that no item has room to move first?
problem: transport
ticks: 240
# Four curves of 201 and eight straights of 256 make 2852, which is 46 spacings of 62 exactly.
spacing: 62
map: |
  >>>v
  ^..v
  ^..v
  ^<<<
items: {fill: 1, kind: [iron, copper]}
vary: {speed: [8, 16, 24, 32]}
expect:
  - {tick: 1, items: 46, moved: 46}
  - {tick: 240, items: 46, moved: 46}

description: Does a side belt that pushes fill a loop to the brim, and no further?
problem: transport
ticks: 400
map: |
  ..>>v
  S>^.v
  ..^<<
items: [{at: [3, 0], offset: 10, kind: iron}, {at: [3, 0], offset: 110, kind: iron}]
vary: {speed: [8, 16, 24, 32]}
expect:
  # The loop is 4 × 256 + 4 × 201 = 1828 long and holds 28. The side belt holds 4.
  - {items: 32, moved: 28}

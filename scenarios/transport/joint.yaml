description: When a queue backs up round a corner and through a merge, do its items stay a spacing apart?
problem: transport
ticks: 300
map: |
  S>v..
  ..>>>
  ...^.
  ...S.
vary: {speed: [8, 16, 24, 32]}
expect:
  # The main chain is 3 × 256 + 2 × 201 = 1170 long and holds 19. The side belt holds 4.
  - {items: 23, moved: 0}

description: When one end of a belt is removed, is every item still on a belt or returned?
problem: transport
ticks: 60
legend:
  d: {type: underground-in, facing: east}
  u: {type: underground-out, facing: east}
map: |
  >>>>..
  >d..u>
items: {fill: 1}
edits:
  - {tick: 20, at: [3, 0], type: empty}
  - {tick: 30, at: [0, 0], type: empty}
  - {tick: 40, at: [4, 1], type: empty}
vary: {speed: [8, 16, 24, 32]}
expect:
  - {tick: 19, made: 40, items: 40, returned: 0}
  - {tick: 20, items: 36, returned: 4}
  - {tick: 30, items: 32, returned: 8}
  # The exit held 4, and 10 more were underground.
  - {tick: 40, items: 18, returned: 22}
  - {tick: 40, at: [1, 1], items: 2}

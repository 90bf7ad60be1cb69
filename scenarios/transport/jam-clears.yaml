description: When a jam clears, does the line regain its full rate?
problem: transport
ticks: 720
map: |
  S>>v....
  ...>.>>X
edits: [{tick: 300, at: [4, 1], type: belt, facing: east}]
vary: {speed: [8, 16, 24, 32]}
expect:
  - {tick: 299, moved: 0, consumed: 0}
  - {when: {speed: 8}, sink: [6, 1], after: 480, items_per_s: 7.5}
  - {when: {speed: 16}, sink: [6, 1], after: 480, items_per_s: 15}
  - {when: {speed: 24}, sink: [6, 1], after: 480, items_per_s: 22.5}
  - {when: {speed: 32}, sink: [6, 1], after: 480, items_per_s: 30}

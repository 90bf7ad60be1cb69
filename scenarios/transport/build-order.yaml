description: Does a line carry the same whether it was built forwards, backwards or from both ends?
problem: transport
ticks: 300
map: |
  S>....
  ....>X
  S>....
  ....>X
  S>....
  ....>X
edits:
  - {tick: 10, at: [2, 0], type: belt, facing: south}
  - {tick: 20, at: [2, 1], type: belt, facing: east}
  - {tick: 30, at: [3, 1], type: belt, facing: east}
  - {tick: 10, at: [3, 3], type: belt, facing: east}
  - {tick: 20, at: [2, 3], type: belt, facing: east}
  - {tick: 30, at: [2, 2], type: belt, facing: south}
  - {tick: 10, at: [2, 4], type: belt, facing: south}
  - {tick: 20, at: [3, 5], type: belt, facing: east}
  - {tick: 30, at: [2, 5], type: belt, facing: east}
vary: {speed: [8, 16, 24, 32]}
expect:
  - {when: {speed: 8}, sink: [4, 1], items_per_s: 7.5}
  - {when: {speed: 8}, sink: [4, 3], items_per_s: 7.5}
  - {when: {speed: 8}, sink: [4, 5], items_per_s: 7.5}
  - {when: {speed: 16}, sink: [4, 1], items_per_s: 15}
  - {when: {speed: 16}, sink: [4, 3], items_per_s: 15}
  - {when: {speed: 16}, sink: [4, 5], items_per_s: 15}
  - {when: {speed: 24}, sink: [4, 1], items_per_s: 22.5}
  - {when: {speed: 24}, sink: [4, 3], items_per_s: 22.5}
  - {when: {speed: 24}, sink: [4, 5], items_per_s: 22.5}
  - {when: {speed: 32}, sink: [4, 1], items_per_s: 30}
  - {when: {speed: 32}, sink: [4, 3], items_per_s: 30}
  - {when: {speed: 32}, sink: [4, 5], items_per_s: 30}

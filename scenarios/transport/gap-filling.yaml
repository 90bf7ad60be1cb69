description: Does a side belt fill the gaps in a thin main line?
problem: transport
ticks: 400
map: |
  .>>>>>>X
  ....^...
  ....S...
sources: [{at: [1, 0], every: 11}]
vary: {speed: [8, 16, 24, 32], insertion: [wiggle, push]}
expect:
  - {when: {speed: 8, insertion: push}, sink: [6, 0], items_per_s: 7.5}
  - {when: {speed: 16, insertion: push}, sink: [6, 0], items_per_s: 15}
  - {when: {speed: 24, insertion: push}, sink: [6, 0], items_per_s: 22.5}
  - {when: {speed: 32, insertion: push}, sink: [6, 0], items_per_s: 30}
  # Without a push, every 11 ticks bring floor(11 × speed / 64) items.
  - {when: {speed: 8, insertion: wiggle}, sink: [6, 0], items_per_s: 5.45}
  - {when: {speed: 16, insertion: wiggle}, sink: [6, 0], items_per_s: 10.91}
  - {when: {speed: 24, insertion: wiggle}, sink: [6, 0], items_per_s: 21.82}
  - {when: {speed: 32, insertion: wiggle}, sink: [6, 0], items_per_s: 27.27}

description: At speed 24, how much does a side belt get onto a lane under exact, wiggle and push?
problem: transport
ticks: 300
speed: 24
# Above, the main line is empty. Below, it has an item every 120 positions: too close for one more.
map: |
  .>>>>X
  ...^..
  ...S..
  .>>>>X
  ...^..
  ...S..
sources: [{at: [1, 3], every: 5, kind: iron}]
vary: {insertion: [exact, wiggle, push]}
expect:
  - {when: {insertion: exact}, sink: [4, 0], items_per_s: 20}
  - {when: {insertion: wiggle}, sink: [4, 0], items_per_s: 22.5}
  - {when: {insertion: push}, sink: [4, 0], items_per_s: 22.5}
  - {when: {insertion: exact}, sink: [4, 3], items_per_s: 12}
  - {when: {insertion: wiggle}, sink: [4, 3], items_per_s: 12}
  - {when: {insertion: push}, sink: [4, 3], items_per_s: 22.5}

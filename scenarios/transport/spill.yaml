description: Does a full side belt fill an empty lane, at every speed?
problem: transport
ticks: 300
map: |
  >>>>X
  ..^..
  ..S..
vary: {speed: [8, 16, 24, 32], insertion: [exact, wiggle]}
expect:
  - {when: {speed: 8}, sink: [3, 0], items_per_s: 7.5}
  - {when: {speed: 16}, sink: [3, 0], items_per_s: 15}
  - {when: {speed: 32}, sink: [3, 0], items_per_s: 30}
  # 64 is not a multiple of 24, so one position comes free only every third tick.
  - {when: {speed: 24, insertion: exact}, sink: [3, 0], items_per_s: 20}
  - {when: {speed: 24, insertion: wiggle}, sink: [3, 0], items_per_s: 22.5}

description: Does a line of mixed speeds carry what its slowest belt does?
problem: transport
ticks: 300
legend:
  b: {type: belt, facing: east, speed: basic}
  f: {type: belt, facing: east, speed: fast}
  e: {type: belt, facing: east, speed: express}
  t: {type: belt, facing: east, speed: turbo}
map: |
  S>tebf>X
  S>etft>X
  S>tete>X
  S>tttt>X
vary: {speed: [8, 16, 24, 32]}
expect:
  - {sink: [6, 0], items_per_s: 7.5}
  - {when: {speed: 8}, sink: [6, 1], items_per_s: 7.5}
  - {when: {speed: 8}, sink: [6, 2], items_per_s: 7.5}
  - {when: {speed: 8}, sink: [6, 3], items_per_s: 7.5}
  - {when: {speed: 16}, sink: [6, 1], items_per_s: 15}
  - {when: {speed: 16}, sink: [6, 2], items_per_s: 15}
  - {when: {speed: 16}, sink: [6, 3], items_per_s: 15}
  - {when: {speed: 24}, sink: [6, 1], items_per_s: 15}
  - {when: {speed: 24}, sink: [6, 2], items_per_s: 22.5}
  - {when: {speed: 24}, sink: [6, 3], items_per_s: 22.5}
  - {when: {speed: 32}, sink: [6, 1], items_per_s: 15}
  - {when: {speed: 32}, sink: [6, 2], items_per_s: 22.5}
  - {when: {speed: 32}, sink: [6, 3], items_per_s: 30}

description: Does a junction carry the same whichever way it faces?
problem: transport
ticks: 300
map: |
  >>>v....v
  .^.v..S>v
  .S.X....v
  ......X<<
  .........
  >>X......
  ^....X.S.
  ^<S..^.v.
  ^....^<<<
sources:
  - {at: [0, 0], every: 11, kind: iron}
  - {at: [8, 0], every: 11, kind: iron}
  - {at: [8, 8], every: 11, kind: iron}
  - {at: [0, 8], every: 11, kind: iron}
vary: {speed: [8, 16, 24, 32]}
expect:
  - {sink: [3, 1], kind: iron, items_per_s: 5.45}
  - {sink: [7, 3], kind: iron, items_per_s: 5.45}
  - {sink: [5, 7], kind: iron, items_per_s: 5.45}
  - {sink: [1, 5], kind: iron, items_per_s: 5.45}
  - {when: {speed: 8}, sink: [3, 1], items_per_s: 7.5}
  - {when: {speed: 8}, sink: [7, 3], items_per_s: 7.5}
  - {when: {speed: 8}, sink: [5, 7], items_per_s: 7.5}
  - {when: {speed: 8}, sink: [1, 5], items_per_s: 7.5}
  - {when: {speed: 16}, sink: [3, 1], items_per_s: 15}
  - {when: {speed: 16}, sink: [7, 3], items_per_s: 15}
  - {when: {speed: 16}, sink: [5, 7], items_per_s: 15}
  - {when: {speed: 16}, sink: [1, 5], items_per_s: 15}
  - {when: {speed: 24}, sink: [3, 1], items_per_s: 22.5}
  - {when: {speed: 24}, sink: [7, 3], items_per_s: 22.5}
  - {when: {speed: 24}, sink: [5, 7], items_per_s: 22.5}
  - {when: {speed: 24}, sink: [1, 5], items_per_s: 22.5}
  - {when: {speed: 32}, sink: [3, 1], items_per_s: 30}
  - {when: {speed: 32}, sink: [7, 3], items_per_s: 30}
  - {when: {speed: 32}, sink: [5, 7], items_per_s: 30}
  - {when: {speed: 32}, sink: [1, 5], items_per_s: 30}

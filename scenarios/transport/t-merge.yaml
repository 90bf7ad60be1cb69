description: When two full belts meet head on at a third, does each get half?
problem: transport
ticks: 300
map: |
  S>>v<<S
  ...v...
  ...X...
vary: {speed: [8, 16, 24, 32]}
expect:
  - {when: {speed: 8}, source: [1, 0], items_per_s: 3.75}
  - {when: {speed: 8}, source: [5, 0], items_per_s: 3.75}
  - {when: {speed: 16}, source: [1, 0], items_per_s: 7.5}
  - {when: {speed: 16}, source: [5, 0], items_per_s: 7.5}
  - {when: {speed: 24}, source: [1, 0], items_per_s: 11.25}
  - {when: {speed: 24}, source: [5, 0], items_per_s: 11.25}
  - {when: {speed: 32}, source: [1, 0], items_per_s: 15}
  - {when: {speed: 32}, source: [5, 0], items_per_s: 15}

# The first arm stands on an underground exit, and cannot take an item before it comes up.
description: Does an arm take only its own kind, and never an item that is underground?
problem: transport
ticks: 1200
legend: {i: {type: underground-in, facing: east}, o: {type: underground-out, facing: east}}
map: |
  >>i.o>>>>X
sources: [{at: [0, 0], kind: iron, every: 24}, {at: [0, 0], kind: coal, every: 24}]
arms:
  - {from: [4, 0], kind: coal, every: 40}
  - {from: [6, 0], kind: coal, every: 8}
expect:
  - {arm: [4, 0], items_per_s: 1.25}
  - {arm: [6, 0], items_per_s: 1.25}
  - {sink: [8, 0], kind: coal, items_per_s: 0}
  - {sink: [8, 0], kind: iron, items_per_s: 2.5}

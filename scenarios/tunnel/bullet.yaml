description: Do two fast bullets stop at a thin wall, when both moves would end beyond it?
problem: tunnel
algorithms: [naive, swept-walk, endpoint, substep-2, substep-auto]
map: |
  .....#....
  .....#....
  .....#....
bodies:
  - {x: 4, y: 3, w: 4, h: 4, dx: 66}
  - {x: 4, y: 10, w: 4, h: 4, dx: 56, dy: 7}
expect:
  - {body: 0, hit: true, t: 16/33, x: 36}
  - {body: 1, hit: true, t: 4/7, x: 36, y: 17}

description: Does a wide body land on a spike that fits between its corners?
problem: play
ticks: 20
map: |
  .....
  .....
  ..A..
  #####
legend:
  A:
    type: wall
    art: |
      ...##...
      ...##...
      ...##...
      ..####..
      ..####..
      ..####..
      .######.
      .######.
bodies: [{x: 12, y: 0, w: 16, h: 6}]
expect:
  - {body: 0, x: 12, y: 10, ground: true}

description: How far above a slope does a ball stop if its bounding box is tested instead of its mask?
problem: shapes
ticks: 16
terrain:
  scale: 16
  art: |
    ../
    ./#
    ###
sprites:
  ball: |
    ..####..
    .######.
    ########
    ########
    ########
    ########
    .######.
    ..####..
bodies:
  - {sprite: ball, x: 20, y: 0, dy: 1}   # the slope is solid where x + y >= 47
expect:
  - {tick: 13, body: 0, hit: false}      # the corner of the box, (27, 20), is in it
  - {tick: 14, body: 0, hit: false}
  - {tick: 15, body: 0, pixels: 3, x: 27, y: 20}

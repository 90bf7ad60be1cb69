description: A splitter sends items to its two outputs in turn.
problem: transport
ticks: 200
legend:
  s: {type: splitter, facing: east}
map: |
  S>>s>>X
  ....>>X

# Each algorithm's wrong hits by kind, at the largest size.
#   gnuplot -e "csv='timings.csv'; scenario='tunnel/scatter'; out='faults.png'" plot/faults.gp
Here = ARG0[1:strlen(ARG0) - strlen("faults.gp")]
load Here."_rows.gp"

Title = "Wrong hits, by kind"
Note = "As a share of the true hits. Lower is better."
LogY = 0
Parts = 4
array PartName[Parts] = ["missed: through a wall", "missed: clipped a corner", "seen late", "false hit"]
array PartColour[Parts] = [0xa82419, 0xe8833a, 0x5b7fa6, 0x7a6a8f]
if (sum [r = 1:Rows] (Missed[r] > Through[r] + Clipped[r])) { PartName[1] = "missed" }
part(p, r) = share(p == 1 ? Missed[r] - Clipped[r] : p == 2 ? Clipped[r] : p == 3 ? Late[r] : False[r], r)
y(r) = share(Missed[r] + Late[r] + False[r], r)
y_text(v) = percent(v)
remark(s, r) = y(r) > 0 ? percent(y(r)) : "none"
load Here."_bars.gp"

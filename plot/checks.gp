# Candidates examined in a tick against size, or as dots if there is one size.
#   gnuplot -e "csv='timings.csv'; scenario='lookup/scaling'; out='checks.png'" plot/checks.gp
Here = ARG0[1:strlen(ARG0) - strlen("checks.gp")]
load Here."_rows.gp"

Title = "Checks per tick"
Note = "Candidates examined, on a log scale: the same on every machine. Lower is better."
ClearBehindLabels = 1
y(r) = positive(Checks[r])
y_text(v) = number(v)
remark(s, r) = number(Checks[r])
load Here.(Sizes > 1 ? "_lines.gp" : "_bars.gp")

# A step plus reading a screenful of positions, beside the bare step.
#   gnuplot -e "csv='timings.csv'; scenario='transport/scaling'; out='read.png'" plot/read.gp
Here = ARG0[1:strlen(ARG0) - strlen("read.gp")]
load Here."_rows.gp"

Title = "A step plus reading one screenful"
Note = "A game has to draw its items. ".(InText ? "" : Sizes > 1 ? "Dotted lines are the bare step. " \
    : "Thin bars are the bare step. ")."Log scale; lower is better."
ShowFrame = 1
ClearBehindLabels = 1
HasEcho = 1
y(r) = Time[r] > 0 ? Time[r] + Read[r] : NaN
echo(r) = Time[r]
y_text(v) = duration(v)
remark(s, r) = duration(y(r))." (step ".duration(Time[r]).")"
load Here.(Sizes > 1 ? "_lines.gp" : "_bars.gp")

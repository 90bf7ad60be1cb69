# A step plus reading its answers, beside the bare step.
#   gnuplot -e "csv='timings.csv'; scenario='transport/scaling'; out='read.png'" plot/read.gp
Here = ARG0[1:strlen(ARG0) - strlen("read.gp")]
load Here."_rows.gp"

Title = ByFrame ? "A frame beside its bare step" : "A step plus reading one screenful"
Note = "A game has to read the answers. ".(InText ? "" : Sizes > 1 ? "Dotted lines are the bare step. " \
    : "Small dots are the bare step. ")."Log scale; lower is better."
ShowFrame = 1
ClearBehindLabels = 1
HasEcho = 1
y(r) = Time[r] > 0 ? Time[r] + (ByFrame ? 0 : Read[r]) : NaN
echo(r) = Bare[r]
y_text(v) = duration(v)
remark(s, r) = duration(y(r)).(Bare[r] > 0 ? " (step ".duration(Bare[r]).")" : "")
load Here.(Sizes > 1 ? "_lines.gp" : "_bars.gp")

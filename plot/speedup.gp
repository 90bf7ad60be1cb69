# Speed-up over `baseline` (default naive) against size. Where that was skipped, the next stands in.
#   gnuplot -e "csv='timings.csv'; scenario='lookup/scaling'; out='speedup.png'" plot/speedup.gp
Here = ARG0[1:strlen(ARG0) - strlen("speedup.gp")]
load Here."_rows.gp"

base(r) = row(Baseline[SizeOf[r]], SizeOf[r])
y(r) = Time[r] > 0 ? Time[base(r)] / Time[r] : NaN
low(r) = base(r) == r ? NaN : Low[base(r)] / positive(High[r])
high(r) = base(r) == r ? NaN : High[base(r)] / positive(Low[r])
y_text(v) = times(v)
remark(s, r) = times(y(r))
stretch(k) = Baseline[k]

Title = "Speed-up over ".(Baseline[1] ? shortened(Name[Baseline[1]], 32) : "naive")
Note = "On a log scale. Higher is better."
if (Wanted && Baseline[1] != Wanted) { Note = Note." ".shortened(Name[Wanted], 32)." was skipped." }
Shade = 0
do for [k = 2:Sizes] {
    if (Baseline[k] && Baseline[k - 1] && Baseline[k] != Baseline[k - 1]) {
        if (!Shade) {
            Note = "Higher is better. ".shortened(Name[Baseline[k - 1]], 32)." was skipped from " \
                .size_text(k).", where ".shortened(Name[Baseline[k]], 32)." stands in."
        }
        Shade = Shade + 1
        edge = Xs[k - 1] > 0 ? sqrt(Xs[k - 1] * Xs[k]) : (Xs[k - 1] + Xs[k]) / 2
        if (!InText) {
            set object rectangle from first edge, graph 0 to graph 1, graph 1 behind \
                fillcolor rgb (Shade % 2 ? 0xf4f5f7 : 0xeaecef) fillstyle solid noborder
        }
        set label "over ".shortened(Name[Baseline[k]], 32) at first edge, graph 1 front \
            offset 0.5, (InText ? 0 : -0.8) - (Shade - 1) % 3 textcolor rgb Colour[Baseline[k]]
    }
}
load Here.(Sizes > 1 ? "_lines.gp" : "_bars.gp")

# Time a frame against size, or as dots if there is one size.
#   gnuplot -e "csv='timings.csv'; scenario='lookup/scaling'; out='time.png'" plot/time.gp
Here = ARG0[1:strlen(ARG0) - strlen("time.gp")]
load Here."_rows.gp"

Title = "Time per ".(ByFrame ? "frame" : "tick")
Note = "Medians with 95% intervals, on a log scale. Lower is better."
if (Sizes > 1 && sum [r = 1:Rows] (Verdict[r] eq "skipped")) {
    Note = Note." A line ends where it ran out of time."
}
ShowFrame = 1
ClearBehindLabels = 1
y(r) = positive(Time[r])
low(r) = Low[r]
high(r) = High[r]
y_text(v) = duration(v)

Base = Baseline[Sizes]
if (Sizes == 1 && Base) {
    Note = "Speed-ups are over ".shortened(Name[Base], 32) \
        .(Wanted && Base != Wanted ? ": ".shortened(Name[Wanted], 32)." was skipped. " : ". ") \
        .(InText ? "Log scale." : Note)
}
remark(s, r) = duration(Time[r]).(s == Base ? "" : " (".times(Time[row(Base, Sizes)] / Time[r]).")")
load Here.(Sizes > 1 ? "_lines.gp" : "_bars.gp")

# Cost against error, one point an algorithm, at the largest size.
#   gnuplot -e "csv='timings.csv'; scenario='tunnel/scatter'; out='cost.png'" plot/cost.gp
Here = ARG0[1:strlen(ARG0) - strlen("cost.gp")]
load Here."_rows.gp"

cost(r) = positive(Time[r]) / (Objects[r] > 0 ? Objects[r] : 1)
wrong(r) = share(Missed[r] + Late[r] + False[r], r)

array Drawn[Series]
Labels = 0; Cheapest = 1e300; Dearest = 0; From = 1; To = 10; Longest = 0; Absent = ""
do for [s = 1:Series] {
    r = row(s, Sizes)
    if (r && known(cost(r)) && known(wrong(r))) {
        Labels = Labels + 1; Drawn[Labels] = s
        Cheapest = min(Cheapest, cost(r)); Dearest = max(Dearest, cost(r))
        if (wrong(r) > 0) { From = min(From, wrong(r)); To = max(To, wrong(r)) }
        Longest = max(Longest, strlen(caption(s)))
    } else {
        Absent = Absent.(Absent eq "" ? " Skipped: " : ", ").Name[s]
    }
}
if (Labels == 0) { print Subject.": no row has the figures for this chart"; exit status 2 }

Title = "Cost against error"
Subject = subject_at(Sizes)
Note = "Time a body against missed, late and false hits. The lower left is best.".Absent
Height = InText ? max(26, Labels + 9) * LineHeight : max(580.0, Top + Bottom + 20 * Labels)
Left = CharWidth * (InText ? 9 : 11); Right = CharWidth * (Longest + 2)
load Here."_canvas.gp"
set logscale xy
set xlabel "wrong hits, as a share of the true hits" textcolor rgb Faint
if (InText) { set xlabel textcolor default } else { set ytics scale 0; set grid ytics linestyle 99 }

# A log axis has no zero, so algorithms without a wrong hit get a column of their own.
Logarithmic = 1; MostTicks = 6
load Here."_ticks.gp"
None = From / (To / From) ** 0.3
XFrom = None / (To / From) ** 0.04; XTo = To
set xrange [XFrom:XTo]
set xtics ("none" None)
do for [i = 1:Ticks] { set xtics add (literal(percent(Tick[i])) Tick[i]) }
if (!InText) {
    set object rectangle from graph 0, graph 0 to first From / (To / From) ** 0.03, graph 1 behind \
        fillcolor rgb 0xf0f7f2 fillstyle solid noborder
}

From = Cheapest; To = Dearest; MostTicks = 11
load Here."_ticks.gp"
set yrange [From:To]
set ytics ()
do for [i = 1:Ticks] { set ytics add (duration(Tick[i]) Tick[i]) }

array LabelX[Labels]; array LabelY[Labels]; array LabelText[Labels]; array LabelColour[Labels]
set print $Points
do for [i = 1:Labels] {
    s = Drawn[i]; r = row(s, Sizes)
    x = wrong(r) > 0 ? wrong(r) : None
    print x, cost(r)
    LabelX[i] = log(x / XFrom) / log(XTo / XFrom); LabelY[i] = log(cost(r) / From) / log(To / From)
    LabelText[i] = caption(s); LabelColour[i] = Colour[s]
}
unset print
load Here."_labels.gp"

if (InText) {
    plot $Points using 1:2:("*") with labels
} else {
    plot for [i = 1:Labels] $Points every ::i - 1::i - 1 with points \
        pointtype 7 - Flawed[Drawn[i]] pointsize 1.1 linewidth 2 linecolor rgb Colour[Drawn[i]]
}
unset output

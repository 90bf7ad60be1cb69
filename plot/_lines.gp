# A line for each series: y(r) against size, with the interval low(r) to high(r), and y_text(v) on the
# axis. A line breaks where stretch(k) changes. With HasEcho, echo(r) is drawn dotted beside it.
array Drawn[Series]; array LastSize[Series]
Lines = 0; From = 1e300; To = 0; Longest = 0
either(v, otherwise) = v > 0 ? v : otherwise
set print $Lines
do for [s = 1:Series] {
    last = 0
    do for [k = 1:Sizes] {
        r = row(s, k)
        if (r && known(y(r))) {
            if (last && stretch(last) != stretch(k)) { print "" }
            beside = HasEcho ? either(echo(r), y(r)) : y(r)
            print Xs[k], y(r), either(low(r), y(r)), either(high(r), y(r)), beside
            From = min(From, min(beside, either(low(r), y(r)))); To = max(To, either(high(r), y(r)))
            last = k
        }
    }
    if (last) {
        print ""; print ""
        Lines = Lines + 1; Drawn[Lines] = s; LastSize[Lines] = last
        Longest = max(Longest, strlen(caption(s)))
    }
}
unset print
if (Lines == 0) { print Subject.": no row has the figures for this chart"; exit status 2 }

Height = InText ? max(26, Lines + 9) * LineHeight : max(580.0, Top + Bottom + 20 * Lines)
if (ShowFrame) { From = min(From, FrameNs); To = max(To, FrameNs * 1.2) }
Logarithmic = LogY; MostTicks = 11
load Here."_ticks.gp"
Left = CharWidth * (max(strlen(y_text(Tick[1])), max(strlen(y_text(Tick[Ticks])), 6)) + (InText ? 2 : 4))
Right = CharWidth * (Longest + (InText ? 4 : 3))
load Here."_canvas.gp"

LogX = Xs[1] > 0 && Xs[Sizes] >= 8 * Xs[1]
along(v, from, to, logarithmic) = logarithmic ? log(v / from) / log(to / from) : (v - from) / real(to - from)
Pad = InText ? 0.0 : 0.015
XFrom = LogX ? Xs[1] / (Xs[Sizes] / Xs[1]) ** Pad : Xs[1] - (Xs[Sizes] - Xs[1]) * Pad
XTo = Sizes > 1 ? Xs[Sizes] : XFrom + 1
x_share(k) = along(Xs[k], XFrom, XTo, LogX)
if (LogX) { set logscale x }
if (LogY) { set logscale y }
set xrange [XFrom:XTo]
set yrange [From:To]
set xlabel shortened(XLabel, 60) textcolor rgb Faint
if (InText) { set xlabel textcolor default }

set ytics ()
do for [i = 1:Ticks] { set ytics add (literal(y_text(Tick[i])) Tick[i]) }
set xtics ()
taken = -1e9
do for [k = 1:Sizes] {
    half = (strlen(size_text(k)) + 1) * CharWidth / 2
    if (x_share(k) * PlotWidth - half >= taken) {
        set xtics add (size_text(k) Xs[k])
        taken = x_share(k) * PlotWidth + half
    }
}
if (!InText) { set ytics scale 0; set grid ytics linestyle 99 }

if (ShowFrame) {
    set arrow from graph 0, first FrameNs to graph 1, first FrameNs nohead dashtype (2, 3) linecolor rgb Alarm
    set label FrameText at graph 0.02, first FrameNs offset 0, (InText ? 0 : 0.6) \
        front textcolor rgb Alarm
}

Labels = Lines
array LabelX[Labels]; array LabelY[Labels]; array LabelText[Labels]; array LabelColour[Labels]
letter(i) = Letters[(i - 1) % 36 + 1:(i - 1) % 36 + 1]
do for [i = 1:Lines] {
    LabelX[i] = InText ? 1 : x_share(LastSize[i])
    LabelY[i] = along(y(row(Drawn[i], LastSize[i])), From, To, LogY)
    LabelText[i] = (InText ? letter(i)." " : "").caption(Drawn[i])
    LabelColour[i] = Colour[Drawn[i]]
}
load Here."_labels.gp"

# Flawed algorithms are dashed and hollow, and lie under the exact ones.
array Shapes[5] = [7, 5, 9, 13, 11]
shape(i) = Shapes[(Drawn[i] - 1) % 5 + 1] - Flawed[Drawn[i]]
do for [i = 1:Lines] {
    set style line i linecolor rgb Colour[Drawn[i]] linewidth 2.2 pointtype shape(i) pointsize 0.75
    if (Flawed[Drawn[i]]) { set style line i linewidth 1.4 dashtype (6, 4) }
}
set errorbars 0.6
unset clip points
if (InText) {
    plot for [i = Lines:1:-1] $Lines index i - 1 using 1:2 with lines linetype 0 linecolor rgb Colour[Drawn[i]], \
         for [i = Lines:1:-1] $Lines index i - 1 using 1:2:(letter(i)) with labels textcolor rgb Colour[Drawn[i]]
} else {
    plot for [i = 1:Lines * HasEcho] $Lines index i - 1 using 1:5 with lines \
             linecolor rgb Colour[Drawn[i]] linewidth 1.2 dashtype (2, 3), \
         for [i = Lines:1:-1] $Lines index i - 1 using 1:2 with lines linestyle i, \
         for [i = Lines:1:-1] $Lines index i - 1 using 1:2:3:4 with yerrorbars linestyle i linewidth 1 dashtype solid
}
unset output

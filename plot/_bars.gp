# A row for each series at the largest size: y(r), with y_text(v) on the axis and remark(s, r) at its end.
# On a linear axis it is a bar or, with Parts, a stack of part(p, r), in PartColour[p], named PartName[p].
# A log axis has no zero for a bar to start from, so there it is a dot, with the interval low(r) to
# high(r). With HasEcho, echo(r) is a smaller dot.
if (!exists("Parts")) { Parts = 0 }
either(v, otherwise) = v > 0 ? v : otherwise
has_bar(s) = row(s, Sizes) && known(y(row(s, Sizes)))
is_listed(s) = has_bar(s) || (row(s, Sizes) && !(Time[row(s, Sizes)] > 0))
ending(s) = has_bar(s) ? remark(s, row(s, Sizes)) : Verdict[row(s, Sizes)] eq "skipped" ? "skipped" : "no time"

array Drawn[Series]
Bars = 0; From = 1e300; To = -1; LongestName = 0; LongestEnding = 0
do for [s = 1:Series] {
    r = row(s, Sizes)
    if (is_listed(s)) {
        Bars = Bars + 1; Drawn[Bars] = s
        LongestName = max(LongestName, strlen(caption(s)))
    }
    if (has_bar(s)) {
        From = min(From, HasEcho ? either(echo(r), y(r)) : y(r)); To = max(To, either(high(r), y(r)))
        LongestEnding = max(LongestEnding, strlen(ending(s)))
    }
}
if (To < 0) { print Subject.": no row has the figures for this chart"; exit status 2 }

Subject = subject_at(Sizes)
Top = Top + (Parts || (ShowFrame && !InText) ? LineHeight : 0)
Bottom = InText ? 2.5 * LineHeight : 40.0
Height = Top + (InText ? (Bars + 3) * LineHeight : Bottom + Bars * 30.0)
Left = CharWidth * (LongestName + (InText ? 2 : 4))
Right = CharWidth * (LongestEnding + 3)
Logarithmic = LogY; From = From / 2; MostTicks = InText ? 4 : 6
load Here."_ticks.gp"
load Here."_canvas.gp"

if (LogY) { set logscale x }
set xrange [From:To]
set yrange [Bars + 0.6:0.4]
unset ytics
set border 1
set xtics ()
do for [i = 1:Ticks] { set xtics add (literal(y_text(Tick[i])) Tick[i]) }
if (!InText) { set grid xtics linestyle 99 }
if (ShowFrame && !InText && FrameNs > From && FrameNs < To) {
    set arrow from first FrameNs, graph 0 to first FrameNs, graph 1 nohead dashtype (2, 4) linecolor rgb Alarm
    set label FrameText at first FrameNs, graph 1 offset 0, 0.4 center \
        font "sans-serif,11" textcolor rgb Alarm
}

# In text a bar is a row of characters, one kind for each part.
repeated(s, n) = n <= 0 ? "" : s.repeated(s, n - 1)
cells(v) = int(0.5 + PlotWidth / CharWidth * (LogY ? log(v / From) / log(To / From) : v / To))
mark(p) = "#=+o"[p:p]

taken = 20.0
do for [p = 1:Parts] {
    if (!(sum [i = 1:Bars] (has_bar(Drawn[i]) && part(p, row(Drawn[i], Sizes)) > 0))) { continue }
    y_at = InText ? text_line(3) : 1 - (Top - 12) / Height
    set label (InText ? mark(p) : "■")." ".PartName[p] at screen taken / Width, y_at textcolor rgb PartColour[p]
    taken = taken + CharWidth * (strlen(PartName[p]) + 4)
}

# Dots are labels with a point and no text.
do for [i = 1:Bars] {
    s = Drawn[i]; r = row(s, Sizes)
    level = InText ? text_line(Top / LineHeight + i) : 1 - (Top + PlotHeight * (i - 0.4) / (Bars + 0.2)) / Height
    set label caption(s) at graph 0, screen level right offset -1, 0 textcolor rgb Colour[s]
    bar = ""; start = From
    do for [p = 1:(has_bar(s) && !LogY ? max(Parts, 1) : 0)] {
        end = Parts ? start + part(p, r) : y(r)
        fill = Parts ? PartColour[p] : Colour[s]
        if (InText) { bar = bar.repeated(mark(p), cells(end) - strlen(bar)) }
        if (!InText && end > start) {
            set object rectangle from start, i - 0.33 to end, i + 0.33 back fillcolor rgb fill \
                fillstyle solid (Flawed[s] && !Parts ? 0.2 : 1) border linecolor rgb fill
        }
        start = end
    }
    has_dot = has_bar(s) && LogY
    if (InText) {
        set label (has_dot ? repeated(".", cells(y(r)) - 1)."o" : bar)." ".ending(s) at graph 0, screen level \
            textcolor rgb Colour[s]
        continue
    }
    if (has_dot) {
        start = y(r)
        set arrow from From, i to y(r), i nohead back dashtype (1, 4) linecolor rgb Faint
        set label "" at y(r), i front point pointtype 7 - Flawed[s] pointsize 1.1 linewidth 2 \
            linecolor rgb Colour[s]
    }
    if (has_dot && HasEcho && echo(r) > 0) {
        set arrow from echo(r), i to y(r), i nohead back linecolor rgb Colour[s]
        set label "" at echo(r), i front point pointtype 7 pointsize 0.55 linecolor rgb Colour[s]
        start = max(start, echo(r))
    }
    if (has_dot && low(r) > 0 && high(r) > 0) {
        set arrow from max(low(r), From), i to high(r), i nohead back linewidth 2 linecolor rgb Colour[s]
        start = high(r)
    }
    set label ending(s) at start, i offset (has_dot ? 1.4 : 0.8), 0 front textcolor rgb (has_bar(s) ? Ink : Faint)
}
plot "+" using (From):(1) with points pointtype -1
unset output

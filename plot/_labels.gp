# Writes LabelText[1..Labels] to the right of the points LabelX, LabelY (shares of the plot's width
# and height), moved up or down so that none covers another.
Gap = (InText ? 1.02 * LineHeight : 16.0) / PlotHeight
Lead = 18.0 / PlotWidth
reach(i) = LabelX[i] + Lead + strlen(LabelText[i]) * CharWidth / PlotWidth
in_line(i, j) = LabelX[i] < reach(j) && LabelX[j] < reach(i)

array Order[Labels]; array Raised[Labels]; array Placed[Labels]
do for [i = 1:Labels] {
    below = sum [j = 1:Labels] (LabelY[j] < LabelY[i] || (LabelY[j] == LabelY[i] && j > i))
    Order[int(below) + 1] = i
    Placed[i] = LabelY[i]
}

# Overlapping labels are pushed up, and separately down, and the average spreads them evenly. Two
# more pushes keep them within the plot.
do for [push = 1:4] {
    sign = push % 2 ? 1 : -1
    nth(n) = Order[sign > 0 ? n : Labels + 1 - n]
    do for [n = 1:Labels] {
        i = nth(n)
        if (push > 2) { Placed[i] = sign > 0 ? max(Placed[i], Gap / 2) : min(Placed[i], 1) }
        do for [m = 1:n - 1] {
            j = nth(m)
            if (in_line(i, j) && sign * (Placed[i] - Placed[j]) < Gap) { Placed[i] = Placed[j] + sign * Gap }
        }
    }
    do for [i = 1:Labels] {
        if (push == 1) { Raised[i] = Placed[i]; Placed[i] = LabelY[i] }
        if (push == 2) { Placed[i] = (Raised[i] + Placed[i]) / 2 }
    }
}

do for [i = 1:Labels] {
    set label 100 + i LabelText[i] at graph LabelX[i] + Lead, Placed[i] front textcolor rgb LabelColour[i]
    if (ClearBehindLabels && LabelX[i] < 1) { set label 100 + i boxed }
    if (!InText && abs(Placed[i] - LabelY[i]) > Gap / 4) {
        set arrow from graph LabelX[i] + Lead * 0.35, LabelY[i] to graph LabelX[i] + Lead * 0.9, Placed[i] \
            nohead linewidth 0.6 linecolor rgb LabelColour[i]
    }
}

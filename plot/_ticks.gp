# Widens From..To to round values, and fills Tick[1..Ticks], for an axis that is Logarithmic or not.
array Tick[200]
Ticks = 0
if (Logarithmic) {
    From = From / 1.25; To = To * 1.25
    Decades = log10(To / From)
    Multiples = Decades < 0.7 ? "1 1.5 2 3 4 5 7" : Decades < 2.5 ? "1 2 5" : "1"
    do for [decade = floor(log10(From)):ceil(log10(To)):ceil(Decades / MostTicks)] {
        do for [multiple in Multiples] {
            at = real(multiple) * 10.0 ** decade
            if (at >= From && at <= To) { Ticks = Ticks + 1; Tick[Ticks] = at }
        }
    }
} else {
    To = To > 0 ? To : 1
    Step = 10.0 ** floor(log10(To / 5.0))
    Step = Step * (To / Step > 30 ? 10 : To / Step > 14 ? 5 : To / Step > 7 ? 2 : 1)
    Ticks = ceil(To / Step) + 1
    do for [i = 1:Ticks] { Tick[i] = (i - 1) * Step }
    From = 0; To = Tick[Ticks]
}

# gnuplot reads a tick's text as a format.
literal(s) = strstrt(s, "%") ? before(s, "%")."%%".literal(after(s, "%")) : s

# Missed hits against the N of substep-N: a line for each size, or for each kind of fault.
#   gnuplot -e "csv='timings.csv'; scenario='tunnel/substeps'; out='substeps.png'" plot/substeps.gp
Here = ARG0[1:strlen(ARG0) - strlen("substeps.gp")]
load Here."_rows.gp"

# The table is transposed: counts of substeps take the place of sizes, and each cell gets a new row.
steps(s) = Name[s] eq "endpoint" && !series_index("substep-1") ? 1 : count_after("substep-", Name[s])
array Stepper[Series]
Steppers = 0
do for [s = 1:Series] {
    if (steps(s) > 0) {
        Stepper[int(sum [other = 1:Series] (steps(other) > 0 && steps(other) < steps(s))) + 1] = s
        Steppers = Steppers + 1
    }
}
if (Steppers < 2) { print Subject.": this chart needs two counts of substeps"; exit status 2 }

ByKind = Sizes == 1
Turned = ByKind ? 4 : Sizes
array KindName[4] = ["missed in all", "through a wall", "clipped a corner", "seen late"]
array KindColour[4] = [0x333333, 0xa82419, 0xe8833a, 0x5b7fa6]
array Share[Turned * Steppers]; array TurnedName[Turned]; array Steps[Steppers]
counted(t, r) = !ByKind || t == 1 ? Missed[r] : t == 2 ? Through[r] : t == 3 ? Clipped[r] : Late[r]
do for [t = 1:Turned] {
    TurnedName[t] = ByKind ? KindName[t] : size_phrase(t)
    do for [k = 1:Steppers] {
        r = row(Stepper[k], ByKind ? 1 : t)
        Share[(t - 1) * Steppers + k] = r ? share(counted(t, r), r) : NaN
        Steps[k] = steps(Stepper[k])
    }
}
if (ByKind) { Subject = subject_at(1) }

# The colour goes from orange through magenta to indigo as t goes from 0 to 1.
ramp(t) = hsv2rgb(1.1 - 0.42 * t - floor(1.1 - 0.42 * t), 0.8, 0.92 - 0.4 * t)
Series = Turned; Sizes = Steppers
array Xs[Sizes]; array Colour[Series]; array Flawed[Series]
do for [k = 1:Sizes] { Xs[k] = Steps[k] }
do for [t = 1:Series] { Colour[t] = ByKind ? KindColour[t] : ramp((t - 1.0) / (Series - 1)); Flawed[t] = 0 }
row(s, k) = (s - 1) * Sizes + k
caption(s) = TurnedName[s]
size_text(k) = number(Xs[k])

Title = "Missed hits by count of substeps"
Note = "As a share of the true hits".(ByKind ? ", on a log scale. A line ends where its faults do." : ".")
LogY = ByKind
XLabel = "N of substep-N".(Xs[1] == 1 ? " (1 is endpoint)" : "")
y(r) = LogY ? positive(Share[r]) : Share[r]
y_text(v) = percent(v)
load Here."_lines.gp"

# Missed hits against the varied key. kind='through', 'clipped', 'late' or 'false' picks a fault.
#   gnuplot -e "csv='timings.csv'; scenario='tunnel/thin-wall'; out='missed.png'" plot/missed.gp
Here = ARG0[1:strlen(ARG0) - strlen("missed.gp")]
load Here."_rows.gp"

if (!exists("kind")) { kind = "missed" }
if (!strstrt(" missed through clipped late false ", " ".kind." ")) {
    print "kind must be missed, through, clipped, late or false"; exit status 2
}
Title = kind eq "through" ? "Missed hits: passed clean through a wall" \
    : kind eq "clipped" ? "Missed hits: clipped a corner" \
    : kind eq "late" ? "Hits seen only after passing the first wall" \
    : kind eq "false" ? "Hits where there are none" : "Missed hits"
Note = "As a share of the true hits. Lower is better."
LogY = 0
y(r) = share(kind eq "through" ? Through[r] : kind eq "clipped" ? Clipped[r] \
    : kind eq "late" ? Late[r] : kind eq "false" ? False[r] : Missed[r], r)
y_text(v) = percent(v)
remark(s, r) = percent(y(r))
load Here.(Sizes > 1 ? "_lines.gp" : "_bars.gp")

# Reads one scenario's rows from `csv` into arrays. docs/charts.md lists the settings.
load Here."_style.gp"
if (!exists("csv")) { print "Name a timings file: gnuplot -e \"csv='timings.csv'\" SCRIPT"; exit status 2 }
if (!exists("scenario")) { scenario = "" }
if (!exists("size")) { size = "" }
if (!exists("where")) { where = "" }

# beltbench hands over a file of numbers alone, in which each text is an index into Texts.
text(name) = exists("Texts") ? Texts[int(column(name))] : strcol(name)
figure(name) = strcol(name) eq "" ? NaN : to_real(strcol(name))

before(s, mark) = s[1:strstrt(s.mark, mark) - 1]
after(s, mark) = strstrt(s, mark) ? s[strstrt(s, mark) + strlen(mark):] : ""
size_in(params) = before(after(";".params, ";".size."="), ";")
without_size(params) = (before(";".params, ";".size."=").";".after(after(";".params, ";".size."="), ";"))
trimmed(s) = s[1:1] eq ";" ? trimmed(s[2:]) : ends_with(s, ";") ? trimmed(s[1:strlen(s) - 1]) : s
others_in(params) = trimmed(without_size(params))

# A name that starts with < would be run as a command.
File = csv[1:1] eq "/" ? csv : "./".csv
set datafile separator tab
stats File every ::0::0 using (Header = ",".strcol(1).",", 0) nooutput
# Files from earlier releases lack the later columns.
HasFrames = strstrt(Header, ",ns_per_frame,") > 0
frame_figure(name) = HasFrames ? figure(name) : NaN
set datafile separator comma
set datafile columnheaders
stats File using (0) nooutput
Most = STATS_records
array Who[Most]; array Size[Most]; array Objects[Most]; array Checks[Most]
array Time[Most]; array Low[Most]; array High[Most]; array Read[Most]
array Bare[Most]; array Frame[Most]; array FrameLow[Most]; array FrameHigh[Most]
array Hits[Most]; array Missed[Most]; array Late[Most]; array False[Most]
array Through[Most]; array Clipped[Most]
array Algorithm[Most]; array Promise[Most]; array Verdict[Most]

# Settings that were not given are taken from the first row that matches the others.
Rows = 0
settle(params) = (scenario = text("scenario"), size = size eq "" ? before(params, "=") : size, \
    where = others_in(params), FirstSize = size_in(params), \
    FirstMethod = strstrt(" self process ", " ".text("method")." ") ? "clock" : text("method"), 1)
may_be_first(params) = (scenario eq "" || scenario eq text("scenario")) \
    && (where eq "" || strstrt(";".params.";", ";".where.";"))
is_alike(params) = scenario eq text("scenario") && others_in(params) eq where \
    && (size_in(params) eq FirstSize || (is_number(FirstSize) && is_number(size_in(params))))
is_wanted(params) = Rows == 0 ? may_be_first(params) && settle(params) : is_alike(params)
keep(r) = (Algorithm[r] = text("algorithm"), Promise[r] = text("promise"), Verdict[r] = text("verdict"), \
    Who[r] = Algorithm[r].(figure("threads") > 1 ? sprintf(", %d threads", figure("threads")) : "") \
        .(text("method") ne FirstMethod && text("method") ne "self" ? ", ".text("method") : ""), \
    Size[r] = is_number(FirstSize) ? to_real(size_in(text("params"))) : 0, \
    Objects[r] = figure("n"), Checks[r] = figure("checks_per_tick"), \
    Time[r] = figure("ns_per_tick"), Low[r] = figure("ns_low"), High[r] = figure("ns_high"), \
    Frame[r] = frame_figure("ns_per_frame"), FrameLow[r] = frame_figure("frame_low"), \
    FrameHigh[r] = frame_figure("frame_high"), TickRate = frame_figure("tick_rate"), \
    Read[r] = figure("read_screen_ns"), Hits[r] = figure("hits"), Missed[r] = figure("missed"), \
    Late[r] = figure("late_hits"), False[r] = figure("false_hits"), \
    Through[r] = figure("passed_through"), Clipped[r] = figure("clipped_corner"), r)
stats File using (is_wanted(text("params")) ? (Rows = keep(Rows + 1)) : 0) nooutput
unset datafile
if (Rows == 0) { print csv.": no row has that scenario and those parameters"; exit status 2 }

# Time holds the frames, unless some row has only a tick: no chart mixes the two.
ByFrame = HasFrames && !(sum [r = 1:Rows] (Time[r] > 0 && !(Frame[r] > 0)))
do for [r = 1:Rows] {
    Bare[r] = Time[r]
    if (ByFrame) { Time[r] = Frame[r]; Low[r] = FrameLow[r]; High[r] = FrameHigh[r] }
}
TickRate = TickRate > 0 ? TickRate : 60
FrameNs = 1e9 / TickRate
FrameText = sprintf("one frame at %g Hz: ", TickRate).duration(FrameNs)

if (!exists("SizeName")) { SizeName = size }
SizeHeading = SizeName; SizeUnit = ""
set datafile separator tab
stats Here."size_names.tsv" \
    using (strcol(1) eq SizeName ? (SizeHeading = strcol(2), SizeUnit = strcol(3), 1) : 0) nooutput
unset datafile

# Xs holds the sizes in order, and Name, Colour and Flawed describe each series.
array Xs[Rows]; array Name[Rows]; array Colour[Rows]; array Flawed[Rows]; array Failed[Rows]
bisect(x, from, to) = from > to ? 0 : Xs[(from + to) / 2] == x ? (from + to) / 2 \
    : Xs[(from + to) / 2] < x ? bisect(x, (from + to) / 2 + 1, to) : bisect(x, from, (from + to) / 2 - 1)
size_index(x) = bisect(x, 1, Sizes)
series_index(name) = int(sum [i = 1:Series] (Name[i] eq name ? i : 0))
Sizes = 0; Series = 0
do for [r = 1:Rows] {
    if (!size_index(Size[r])) {
        Sizes = Sizes + 1
        k = Sizes
        while (k > 1 && Xs[k - 1] > Size[r]) { Xs[k] = Xs[k - 1]; k = k - 1 }
        Xs[k] = Size[r]
    }
    if (!series_index(Who[r])) {
        Series = Series + 1
        Name[Series] = Who[r]; Colour[Series] = colour_of(Algorithm[r])
        Flawed[Series] = Promise[r] eq "flawed"; Failed[Series] = 0
    }
    if (Verdict[r] eq "fail") { Failed[series_index(Who[r])] = 1 }
}

# Returns the row of series s at size k, or 0.
array RowAt[Series * Sizes]
do for [i = 1:|RowAt|] { RowAt[i] = 0 }
array SizeOf[Rows]
do for [r = 1:Rows] {
    SizeOf[r] = size_index(Size[r])
    RowAt[(series_index(Who[r]) - 1) * Sizes + SizeOf[r]] = r
}
row(s, k) = RowAt[(s - 1) * Sizes + k]

caption(s) = shortened(Name[s], 32).(Failed[s] ? " (FAILED)" : Flawed[s] ? " (flawed)" : "")
positive(v) = v > 0 ? v : NaN
share(count, r) = Hits[r] > 0 ? 100.0 * count / Hits[r] : NaN
size_text(k) = is_number(FirstSize) ? (Xs[k] >= 1000 ? number(Xs[k]) : sprintf("%g", Xs[k])) : FirstSize

# These name the subject of a chart, which is every size or size k alone.
Subject = scenario.(where ne "" ? ", ".where : "")
size_phrase(k) = SizeUnit ne "" && is_number(FirstSize) ? size_text(k)." ".SizeUnit \
    : shortened(SizeName, 40)."=".size_text(k)
subject_at(k) = Subject.(FirstSize ne "" ? ", ".size_phrase(k) : "")

# Speed-ups at size k are over `baseline`, by default naive. Where that has no time, they are over
# the first that has, exact ones first.
has_time(s, k) = row(s, k) && Time[row(s, k)] > 0
Wanted = series_index(exists("baseline") ? baseline : "naive")
array Baseline[Sizes]
rank(s) = s == Wanted ? 0 : s + Flawed[s] * Series
do for [k = 1:Sizes] {
    Baseline[k] = 0
    do for [s = 1:Series] {
        if (has_time(s, k) && (!Baseline[k] || rank(s) < rank(Baseline[k]))) { Baseline[k] = s }
    }
}

# A chart's script changes what it needs of these, and then loads _lines.gp or _bars.gp.
Note = ""; LogY = 1; ShowFrame = 0; HasEcho = 0; ClearBehindLabels = 0; XLabel = SizeHeading
low(r) = NaN
high(r) = NaN
stretch(k) = 1

# What all charts share: colours, numbers as text, and the layout in pixels.
set encoding utf8
if (!exists("out")) { out = "" }
if (!exists("ansi")) { ansi = 0 }
Ink = 0x24292f; Faint = 0x6a737d; Rule = 0xe3e6ea; Alarm = 0xc0392b

min(a, b) = a < b ? a : b
max(a, b) = a > b ? a : b
known(v) = v == v
starts_with(s, prefix) = s[1:strlen(prefix)] eq prefix
ends_with(s, suffix) = strlen(s) >= strlen(suffix) && s[strlen(s) - strlen(suffix) + 1:] eq suffix
all_in(s, set) = s eq "" || (strstrt(set, s[1:1]) > 0 && all_in(s[2:], set))
is_digit(s) = s ne "" && strstrt("0123456789", s) > 0
is_whole(s) = s ne "" && strlen(s) < 10 && all_in(s, "0123456789")
is_number(s) = strlen(s) < 40 && all_in(s, "0123456789.-+eE") && (is_digit(s[1:1]) \
    || (all_in(s[1:1], ".-") && is_digit(s[2:2])))
# gnuplot reads an exponent only after a decimal point.
exponent_at(s) = strstrt(s, "e") + strstrt(s, "E")
to_real(s) = real(exponent_at(s) && !strstrt(s, ".") ? s[1:exponent_at(s) - 1].".".s[exponent_at(s):] : s)
shortened(s, most) = strlen(s) > most ? s[1:most - 3]."..." : s
InText = out eq "" || ends_with(out, ".txt")

# An algorithm has one colour on every chart. The tuned paths are all green.
Colours = " naive=333333 keyed-string=8e44ad keyed-grid=1f6fd0 keyed-best-first=00a0b8 dense-grid=e07b00 dense-simd=0b8a4b" \
    ." first-hit=c0392b unsnapped-key=d1569b top-left=8c6d31 four-quads=6b7f90" \
    ." sweep-prune=e07b00 aabb-tree=8e44ad sorted-grid=0b8a4b corner-test=c0392b" \
    ." chipmunk-hash=00a0b8 chipmunk-tree=8c6d31 chipmunk-sweep=8a9a00" \
    ." swept-bounds=1f6fd0 swept-walk=0b8a4b endpoint=c0392b axis-split=8c6d31 substep-auto=6b7f90" \
    ." bit-rows=0b8a4b bounding-box=c0392b bit-window=0b8a4b corner-probes=d1569b" \
    ." chain=8e44ad segment=e07b00 gap=00a0b8 event=0b8a4b unordered=c0392b segment-blind=d1569b"
Letters = "abcdefghijklmnopqrstuvwxyz0123456789-"
hex(s) = s eq "" ? 0 : 16 * hex(s[1:strlen(s) - 1]) + strstrt("123456789abcdef", s[strlen(s):])
hash(s) = s eq "" ? 7 : (hash(s[2:]) * 31 + strstrt(Letters, s[1:1])) % 9973
# Returns the N of a name such as substep-N, or 0.
count_after(prefix, name) = starts_with(name, prefix) && is_whole(name[strlen(prefix) + 1:]) \
    ? real(name[strlen(prefix) + 1:]) : 0
doublings(n) = min(1, max(0, (log(n) / log(2) - 1) / 5))
# These colours avoid red, which is endpoint's.
substep_colour(n) = n <= 2 ? 0xe07b00 : hsv2rgb(0.98 - 0.32 * doublings(n), 0.72, 0.95 - 0.45 * doublings(n))
listed_at(name) = strstrt(Colours, " ".name."=") + strlen(name) + 2
colour_of(name) = strstrt(Colours, " ".name."=") ? hex(Colours[listed_at(name):listed_at(name) + 5]) \
    : count_after("substep-", name) > 0 ? substep_colour(count_after("substep-", name)) \
    : count_after("axis-substep-", name) > 0 \
        ? hsv2rgb(0.15 + 0.15 * doublings(count_after("axis-substep-", name)), 0.9, 0.6) \
    : hsv2rgb(hash(name[1:40]) * 0.618 - floor(hash(name[1:40]) * 0.618), 0.8, 0.7)

with_commas(s) = strlen(s) <= 3 ? s : with_commas(s[1:strlen(s) - 3]).",".s[strlen(s) - 2:]
number(v) = v >= 999.5 ? with_commas(sprintf("%.0f", v)) : sprintf("%.3g", v)
duration(ns) = ns >= 999.5e6 ? number(ns / 1e9)." s" : ns >= 999.5e3 ? number(ns / 1e6)." ms" \
    : ns >= 999.5 ? number(ns / 1e3).(InText ? " us" : " µs") : number(ns)." ns"
times(v) = number(v).(InText ? "x" : "×")
percent(v) = number(v)."%"

# A character cell of a terminal counts as CharWidth by LineHeight pixels.
CharWidth = 7.6; LineHeight = 17.0
Width = InText ? 99 * CharWidth : 960.0
Top = InText ? 3 * LineHeight : 84.0
Bottom = InText ? 4 * LineHeight : 62.0

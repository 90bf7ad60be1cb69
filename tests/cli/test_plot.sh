#!/usr/bin/env bash
# shellcheck source=tests/cli/timings.sh
source "$(dirname "${BASH_SOURCE[0]}")/timings.sh"

test_saves_each_chart_that_suits_and_shows_one() {
    exits 0 beltbench plot "$RELEASED" -o made/charts --scenario lookup/scaling
    same "$(cd made/charts && echo *)" "$(echo lookup-scaling-{checks,speedup,time}.{png,svg})"
    same "$(head -c 4 made/charts/lookup-scaling-time.png | tail -c 3)" PNG
    has made/charts/lookup-scaling-time.svg "16.7 ms"
    has made/charts/lookup-scaling-time.svg "top-left (flawed)"
    has made/charts/lookup-scaling-checks.svg "1,000,000"
    same "$(grep -c ': lookup/scaling' out)" 1
}

test_draws_the_tunnelling_study_in_the_terminal() {
    exits 0 beltbench plot "$RELEASED" --scenario tunnel/speeds --terminal
    local title
    for title in "Missed hits: tunnel" "passed clean through" "clipped a corner" "count of substeps" \
        "Cost against error" "Wrong hits, by kind"; do
        has out "$title"
    done
    fits_the_page out
    lacks out $'\033'
}

test_shares_of_wrong_hits_are_of_the_true_hits() {
    cat >t.csv <<'END'
scenario,params,algorithm,promise,verdict,ns_per_tick,hits,missed,late_hits,false_hits,passed_through,clipped_corner
s,,swept-walk,exact,pass,10,200,0,0,0,0,0
s,,endpoint,flawed,flawed,5,200,50,20,4,30,20
END
    exits 0 beltbench plot t.csv --chart faults
    grep -Eq 'endpoint \(flawed\) #+=+\++o+ 37%' out || fail "no stack of 37%"
    grep -Eq 'swept-walk +none' out || fail "swept-walk is not clean"
}

test_one_size_gets_dots_with_speed_ups() {
    { header && row "" quick 250 && row "" naive 1000 && skipped "" slow; } >t.csv
    exits 0 beltbench plot t.csv
    grep -Eq 'quick \.+o 250 ns \(4x\)' out || fail "no dot for quick"
    grep -Eq 'slow +skipped' out || fail "slow is not listed"
}

test_sizes_have_plain_names() {
    { header && row generate.belts=8 naive 90 && row generate.belts=64 naive 900; } >t.csv
    exits 0 beltbench plot t.csv
    grep -Eq '^ +belts *$' out || fail "the axis does not say belts"
    lacks out generate.belts
}

test_says_who_stands_in_for_naive() {
    { header && row n=1 naive 90 && row n=1 grid 30 && skipped n=10 naive && row n=10 grid 300; } >t.csv
    exits 0 beltbench plot t.csv --chart speedup
    has out "naive was skipped from 10, where grid stands in"
}

test_a_read_is_added_to_the_step() {
    printf 'scenario,params,algorithm,promise,verdict,ns_per_tick,read_screen_ns\ns,,gap,exact,pass,100,300\n' >t.csv
    exits 0 beltbench plot t.csv --chart read
    has out "400 ns (step 100 ns)"
}

test_charts_go_by_the_frame_unless_a_row_has_none() {
    printf '%s\n' scenario,params,algorithm,promise,verdict,ns_per_tick,ns_per_frame,tick_rate \
        s,n=1,naive,exact,pass,800,900,30 s,n=1,gap,exact,pass,100,300,30 >t.csv
    exits 0 beltbench plot t.csv --chart time --chart read
    has out "Time per frame"
    has out "300 ns (3x)"
    has out "300 ns (step 100 ns)"
    echo s,n=1,old,exact,pass,200,, >mixed.csv
    exits 0 beltbench plot <(cat t.csv mixed.csv)
    has out "Time per tick"
    has out "100 ns (8x)"
    echo s,n=2,gap,exact,pass,200,600,30 >>t.csv
    exits 0 beltbench plot t.csv
    has out "one frame at 30 Hz: 33.3 ms"
}

test_very_large_and_small_numbers() {
    { header && row n=0.00001 a 5 && row n=1000 a 2000000000 1000000000000; } >t.csv
    exits 0 beltbench plot t.csv --chart checks
    has out 10,000,000,000
}

test_an_algorithm_keeps_its_colour() {
    { header && row "" a 5 && row "" mine 9 && row "" gap 7; } >1.csv
    { header && row "" gap 5 && row "" mine 9; } >2.csv
    beltbench plot 1.csv -o 1 --chart time >out 2>err
    beltbench plot 2.csv -o 2 --chart checks >out 2>err
    colour() { grep -B1 "<text>.*$2<" "$1" | grep -o 'fill="rgb[^"]*"'; }
    same "$(colour 1/s-time.svg mine)" "$(colour 2/s-checks.svg mine)"
    same "$(colour 1/s-time.svg gap)" "$(colour 2/s-checks.svg gap)"
    differ "$(colour 1/s-time.svg gap)" "$(colour 1/s-time.svg mine)"
}

test_shards_and_saved_forms_give_the_same_chart() {
    beltbench plot "$RELEASED" >whole
    mkdir shards
    grep -v 'belts=64\|speed=32' "$RELEASED" >shards/1.csv
    grep '^scenario\|belts=64\|speed=32' "$RELEASED" >shards/2.csv
    exits 0 beltbench plot shards
    same_file out whole
    cat shards/*.csv | exits 0 beltbench plot -
    same_file out whole
    { echo "My run" && sed '1y/abc/ABC/; s/$/\r/' "$RELEASED"; } | iconv -t UTF-16 >saved.csv
    exits 0 beltbench plot saved.csv
    same_file out whole
}

test_users_text_stays_text() {
    # shellcheck disable=SC2016 # the backticks are meant literally
    local name='`touch ran` <b>&#x;@x_1^2 %s\n'\'
    { header && row "$name=1;$name=x" "$name" 5 && row "$name=9;$name=x" "$name" 50; } |
        sed 's|^s,|../<touch ran,|' >'<touch ran'
    TMPDIR=$PWD exits 0 beltbench plot '<touch ran' -o '|charts' --chart time
    same "$(echo ./*)" './<touch ran ./err ./out ./|charts'
    has out "touch ran\` <b>"
    has '|charts'/*.svg '&lt;b>&amp; #x;@x_1^2'
}

test_scenarios_with_like_names_get_their_own_files() {
    { header && row "" a 5 | sed 's|^s|x/y|' && row "" a 5 | sed 's|^s|x-Y|'; } >t.csv
    exits 0 beltbench plot t.csv -o charts --chart time
    has charts/x-y-time.svg x/y
    has charts/x-Y-2-time.svg x-Y
}

test_the_scripts_work_by_hand() {
    local chart
    for chart in time checks speedup missed substeps faults cost; do
        exits 0 gnuplot -d -e "csv='$RELEASED'; scenario='tunnel/speeds'" "$ROOT/plot/$chart.gp"
        sed 's/ *$//; /^$/d' out >by-hand
        beltbench plot "$RELEASED" --scenario tunnel/speeds --chart $chart | sed '/^$/d' >drawn
        same_file drawn by-hand
    done
    exits 2 gnuplot -d -e "csv='$RELEASED'; scenario='other'" "$ROOT/plot/time.gp"
    has err "no row has that scenario"
}

test_refusals() {
    refuses "did you mean \`speedup\`" plot "$RELEASED" --chart speed-up
    refuses "no scenario \`lookup/scale\`" plot "$RELEASED" --scenario lookup/scale
    refuses "no scenario has the figures" plot "$RELEASED" --chart read
    refuses "names a directory" plot "$RELEASED" -o chart.png
    { header && skipped "" naive; } >t.csv
    refuses "no row has a time" plot t.csv
    exits 2 env PATH=/nowhere "$BELTBENCH" plot "$RELEASED"
    has err "need gnuplot"
}

test_a_log_axis_over_a_narrow_range_has_a_tick() {
    exits 0 beltbench run lookup/scaling --vary generate.belts=975,990 -a dense-grid --ticks 1 \
        --timeout 600 -o narrow.csv
    exits 0 beltbench plot narrow.csv --chart checks
    has out 4,000
}

run_tests

#!/usr/bin/env bash
# shellcheck source=tests/cli/timings.sh
source "$(dirname "${BASH_SOURCE[0]}")/timings.sh"

# pair OLD NEW: each is a command that writes rows.
pair() {
    { header && eval "$1"; } >old.csv
    { header && eval "$2"; } >new.csv
}

test_a_released_file_is_the_same_as_itself() {
    exits 0 beltbench compare "$RELEASED" "$RELEASED" --fail-above 0 -o changes.csv
    has out "24 rows by time: 24 same, 0 slower, 0 faster. The geometric mean of new/old is 1.000."
    has changes.csv scenario,params,algorithm,ratio,ratio_low,ratio_high,change,
    empty "$(cat err)"
    fits_the_page out
}

test_each_kind_of_change() {
    pair 'row "" a 100; row "" b 100; row "" c 100; row "" d 1; skipped "" f' \
        'row "" a 200; row "" b 25; row "" c 105; row "" e 1; row "" f 1'
    exits 0 beltbench compare old.csv new.csv --format csv
    same "$(cells out change | xargs)" "slower faster same added skipped removed"
    same "$(cells out ratio | xargs)" "2 0.25 1.05"
    has err "new/old is 0.807"
    exits 0 beltbench compare old.csv new.csv --format csv --least-effect 3
    same "$(cells out change algorithm=c)" slower
}

test_noise_is_no_change() {
    pair 'echo "s,,wide,exact,pass,100,,,60 70 90 110 200 300"; row "" hit 100' \
        'echo "s,,wide,exact,pass,150,,,80 90 140 160 250 400"; echo "s,,hit,exact,pass,150,,,102 149 150 150 151 152"'
    exits 0 beltbench compare old.csv new.csv --fail-above 10 --format csv
    same "$(cells out change | xargs)" "same same"
    has out "the fastest samples agree"
}

test_a_change_shows_through_one_busy_core() {
    pair 'echo "s,,a,exact,pass,102,,,100 150 101 151 102 152 100 153 101"' \
        'echo "s,,a,exact,pass,133,,,130 195 131 196 133 197 130 198 131"'
    exits 0 beltbench compare old.csv new.csv --format csv
    same "$(cells out change)" slower
    exits 0 beltbench compare new.csv old.csv --format csv
    same "$(cells out change)" faster
}

test_fail_above() {
    pair 'row "" a 100' 'row "" a 130'
    exits 0 beltbench compare old.csv new.csv --fail-above 35
    exits 0 beltbench compare new.csv old.csv --fail-above 1
    exits 1 beltbench compare old.csv new.csv --fail-above 25%
    has out "FAIL s, a: 30% slower, above the limit of 25%"
    pair 'row "" a 100' 'row "" a 107'
    exits 1 beltbench compare old.csv new.csv --fail-above 5
    pair 'row "" a 100; row "" b 1' 'skipped "" a; row "" b 1'
    exits 0 beltbench compare old.csv new.csv
    exits 1 beltbench compare old.csv new.csv --fail-above 500
    has out "it is now skipped"
}

test_fail_above_fails_for_a_figure_that_is_gone() {
    pair 'row "" a 100; row "" b 100; skipped "" c' 'row "" a 100'
    exits 0 beltbench compare old.csv new.csv
    exits 0 beltbench compare new.csv old.csv --fail-above 5
    exits 1 beltbench compare old.csv new.csv --fail-above 5
    has out "FAIL s, b: its row is gone"
    lacks out "FAIL s, c"
    pair 'row "" a 100' 'echo s,,a,exact,pass,,100,,'
    exits 1 beltbench compare old.csv new.csv --fail-above 5
    has out "it now has no \`ns_per_tick\`"
}

test_frames_and_instructions_are_metrics_and_the_default_is_the_tick() {
    local top=scenario,params,algorithm,promise,verdict,ns_per_tick,ns_per_frame,instructions_per_frame,waiting_share
    printf '%s\n' $top s,,a,exact,pass,100,200,1000,0 >old.csv
    printf '%s\n' $top s,,a,exact,pass,100,600,1030,0.5 >new.csv
    exits 0 beltbench compare old.csv new.csv --fail-above 2 --format csv
    same "$(cells out ratio metric=time) $(cells out note)" "1 the machine was busy"
    exits 1 beltbench compare old.csv new.csv --metric frame --fail-above 2 --format csv
    same "$(cells out ratio metric=frame)" 3
    exits 1 beltbench compare old.csv new.csv --metric instructions --fail-above 2
    has out "3% more instructions"
    refuses "no row has \`ns_per_frame\`" compare "$RELEASED" "$RELEASED" --metric frame
}

test_the_output_never_replaces_a_machine_file_or_standard_input() {
    cp "$RELEASED" new.csv
    cp "${RELEASED%.csv}.json" new.json
    ln new.json link.json
    refuses "an input" compare "$RELEASED" new.csv -o new.json
    refuses "an input" compare "$RELEASED" new.csv --metric checks -o link.json
    refuses "an input" report new.csv -o new.json
    # shellcheck disable=SC2094 # this is the mistake under test
    refuses "an input" compare "$RELEASED" - -o new.csv <new.csv
    same_file new.json "${RELEASED%.csv}.json"
    same_file new.csv "$RELEASED"
}

test_wrong_answers_always_fail() {
    pair 'row "" a 100 5 0xab; row "" b 100 5 0xab' 'row "" a 50 5 0xac; row "" b 100 5 0xAB'
    exits 1 beltbench compare old.csv new.csv --format csv
    same "$(cells out checksum | xargs)" "changed same"
    pair 'row "" a 100' 'echo s,,a,exact,fail,,,,'
    exits 1 beltbench compare old.csv new.csv
    has out "it now fails its check"
}

test_checks_are_compared_exactly() {
    pair 'row "" a 100 1000; row "" b 1 0' 'row "" a 50 1010; row "" b 9 0'
    exits 0 beltbench compare old.csv new.csv --metric checks --fail-above 1 --format csv
    same "$(cells out change | xargs)" "slower same"
    exits 1 beltbench compare old.csv new.csv --metric checks --fail-above 0
    has out "1% more checks"
}

test_real_shards_match_the_whole_run() {
    local run=(beltbench run lookup/scaling --vary "generate.belts=16,32,64" -a keyed-grid --samples 6)
    exits 0 "${run[@]}" -o whole.csv
    exits 0 "${run[@]}" --shard 1/2 -o parts/1.csv
    exits 0 "${run[@]}" --shard 2/2 -o parts/2.csv
    exits 0 beltbench compare whole.csv parts --metric checks --fail-above 0
    has out "3 rows by checks: 3 same"
    exits 0 beltbench compare parts/*.csv vs whole.csv --metric checks
    has out "3 rows by checks: 3 same"
    refuses "old-*.csv vs new-*.csv" compare parts/*.csv whole.csv
}

test_warns_when_machines_differ() {
    cp "$RELEASED" new.csv
    exits 0 beltbench compare "$RELEASED" new.csv
    has err "No machine file could be read beside new.csv"
    sed 's/"cpu": ".*"/"cpu": "Z80"/' "${RELEASED%.csv}.json" >new.json
    exits 0 beltbench compare "$RELEASED" new.csv
    has err "the machines differ in CPU (AMD EPYC against Z80)."
}

test_threads_pair_up_only_where_there_is_no_doubt() {
    local top=scenario,params,algorithm,promise,verdict,ns_per_tick,threads
    printf '%s\n' $top s,,a,exact,pass,100,1 s,,b,exact,pass,100,1 s,,b,exact,pass,50,2 >old.csv
    printf '%s\n' $top s,,a,exact,pass,50,2 s,,b,exact,pass,50,2 >new.csv
    exits 0 beltbench compare old.csv new.csv --format csv
    same "$(cells out change | xargs)" "faster same removed"
    has out "threads went from 1 to 2"
}

test_reads_a_spreadsheets_csv() {
    pair "row n=1 \"'=a\" 1234.5" true
    printf 'Verdict;Extra;Algorithm;Scenario;Params;NS per tick;Promise\r\nPASS;?;=a;s;n=1;2.469,0;Exact\r\n;;;;;;\r\n' >new.csv
    exits 0 beltbench compare old.csv new.csv --format csv
    same "$(cells out ratio "algorithm='=a")" 2
}

test_a_repeated_row_is_reported() {
    pair 'row "" a 100' 'row "" a 100; row "" a 300'
    exits 0 beltbench compare old.csv new.csv --format csv
    same "$(cells out ratio)" 3
    has err "the last of each is used"
}

test_refusals() {
    pair 'row "" a 100' 'row "" b 100'
    refuses "nothing to compare" compare old.csv new.csv
    refuses "an input" compare old.csv old.csv -o ./old.csv
    refuses "read from CSV" compare old.csv new.json
    pair 'row "" a 12.5' 'row "" a 12.5 | sed s/,12.5,/,125,/'
    refuses "new.csv:2:17: \`ns_per_tick\` is 125, but the median" compare old.csv new.csv
    pair 'row "" a 1' 'echo s,,a,exact,pass,fast,,,'
    refuses "new.csv:2:17: \`ns_per_tick\` must be a number" compare old.csv new.csv
    pair 'row "" a 1' 'echo s,,a,exact,passed,1,,,'
    refuses "did you mean \`pass\`" compare old.csv new.csv
    pair 'row "" a 1' true
    refuses "there are no rows" compare old.csv new.csv
    sed '2s/,64,64,20,/,64,64,40,/' "$RELEASED" >new.csv
    refuses "not the same n, m and ticks" compare old.csv new.csv
}

run_tests

#!/usr/bin/env bash
# shellcheck source=tests/cli/timings.sh
source "$(dirname "${BASH_SOURCE[0]}")/timings.sh"

# The rows of the opening tables, as plain words.
choices() {
    sed -n '/class="choices"/,/<h2/p' "$1" | grep '^<tr>' | sed -E 's/<[^>]*>/ /g; s/ +/ /g; s/^ | $//g'
}

# A quarter of a frame at 60 Hz is 4.17 ms, and dense-simd is within 3% of dense-grid at 100 belts.
test_opens_with_the_simplest_that_fits_and_the_fastest_at_each_size() {
    {
        header
        row generate.belts=100 dense-simd 990 && row generate.belts=100 dense-grid 1000
        row generate.belts=100 naive 4100000 && row generate.belts=100 top-left 10 | sed s/exact/flawed/
        row generate.belts=200 dense-simd 1000 && row generate.belts=200 dense-grid 2000
        row generate.belts=200 naive 4200000
        row generate.belts=400 dense-simd 5000000 && skipped generate.belts=400 naive
    } | sed '1s/^/problem,/; 2,$s/^/lookup,/' >t.csv
    exits 0 beltbench report t.csv -o -
    has out "<h3>Which belt is this object on?</h3>"
    has out '>belts</th>'
    same "$(choices out)" "100 naive 4.10 ms dense-grid 1.00 us
200 dense-grid 2.00 us dense-simd 1.00 us
400 none dense-simd 5.00 ms"
    same "$(grep -c 'alt="Time: ' out)" 1
}

test_holds_findings_charts_tables_and_the_machine() {
    exits 0 beltbench report "$RELEASED" -o site/page.html
    same "$(echo site/*)" site/page.html
    local wanted
    for wanted in "Fastest exact at generate.belts=1,024: dense-grid" "endpoint, misses" \
        'alt="Time: lookup/scaling" src="data:image/svg+xml,' 'data-order="11523.6">11.5 us' \
        "tick 1, body 0: expected" "<dd>AMD EPYC</dd>" "function sortBy"; do
        has site/page.html "$wanted"
    done
    empty "$(grep -oE '(src|href)="[^"]{0,5}' site/page.html | sed -E '/"(data:|#)/d')"
}

test_a_failed_algorithm_is_named_and_never_chosen() {
    { header && row "" slow 90 && row "" quick 10 | sed s/pass/fail/; } >t.csv
    exits 0 beltbench report t.csv -o -
    has out '<p class="warning">quick failed on s</p>'
    has out "Fastest exact: slow"
    same "$(choices out)" "slow 90.0 ns slow 90.0 ns"
    has out "No machine file could be read beside t.csv"
}

test_shards_from_different_machines_are_flagged() {
    { header && row n=1 a 1; } >1.csv
    { header && row n=4 a 16; } >2.csv
    echo '{"cpu": "one"}' >1.json
    echo '{"cpu": "two"}' >2.json
    exits 0 beltbench report 1.csv 2.csv
    has report.html "to the power of 2.00 for a"
    has report.html "CPU (one against two): the machines differ"
}

test_users_text_stays_text() {
    { header && row '<i>=1' '<i>a' 5 && row '<i>=2' '<i>a' 9 | sed s/pass/fail/; } | sed 's/^s,/<i>,/' >'<i>.csv'
    echo '{"cpu": "<i>"}' >'<i>.json'
    exits 0 beltbench report '<i>.csv' -o -
    lacks out '<i>'
    has out '<dd>&lt;i&gt;</dd>'
}

test_a_failure_leaves_files_as_they_were() {
    cp "$RELEASED" t.csv
    refuses "an input" report t.csv -o t.csv
    same_file t.csv "$RELEASED"
    echo before >report.html
    exits 2 env PATH=/nowhere "$BELTBENCH" report t.csv
    has err "need gnuplot"
    same "$(cat report.html)" before
}

test_run_ends_a_sweep_with_its_findings() {
    exits 0 beltbench run lookup/scaling --vary generate.belts=16,64 -a naive,keyed-grid --samples 6
    grep -Eq '^naive +[-0-9.]+ +2\.00 +16 +64' out || fail "naive's checks do not grow as n squared"
    has out "The winner"
    has out "Fastest exact at generate.belts=64: "
    fits_the_page out
}

run_tests

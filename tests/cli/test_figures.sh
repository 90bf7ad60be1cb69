#!/usr/bin/env bash
# The figures in README.md and docs/results.md are those of the committed reference run.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

copy_pages() {
    mkdir docs results
    cp "$ROOT/README.md" .
    cp "$ROOT/docs/results.md" docs
    find "$ROOT/results" -mindepth 1 -maxdepth 1 ! -name local ! -name charts -exec cp -r {} results \;
}

test_the_pages_agree_with_the_timings() {
    exits 0 "$ROOT/results/write_figures.py" --check
}

test_no_time_is_typed_by_hand() {
    sed '/<!-- figures: /,/<!-- end -->/d' "$ROOT/README.md" "$ROOT/docs/results.md" >prose
    has prose "## Lookup"
    empty "$(sed -nE '/[0-9] (ns|us|µs|ms|times)\b/p' prose)"
}

test_a_changed_page_is_noticed_and_mended() {
    copy_pages
    sed -i.old 's/dense-simd`: /&9/' README.md
    exits 1 results/write_figures.py --check
    has err "README.md differs"
    exits 0 results/write_figures.py
    same_file README.md "$ROOT/README.md"
    sed -i.old '/figures: answers/d' README.md
    exits 1 results/write_figures.py --check
    has err answers
}

test_a_changed_or_failed_row_of_the_second_run_is_noticed() {
    copy_pages
    sed -i.old '/^lookup.thousand/s/,naive,exact/,x,exact/; /^lookup.thousand/s/,dense-grid,/,naive,/' \
        results/rerun/timings.csv
    exits 1 results/write_figures.py --check
    has err "results.md differs"
    sed -i.old '2s/,pass,/,fail,/' results/rerun/timings.csv
    exits 1 results/write_figures.py
    has err "failed its check"
}

# prints EXPRESSION TEXT
prints() {
    same "$(PYTHONPATH=$ROOT/results PYTHONUTF8=1 python3 -B -c "from reference import *; print($1)")" "$2"
}

test_a_ratio_has_the_digits_that_both_runs_give() {
    prints 'agreed(31.6, 32.4), agreed(1868, 1921), agreed(0.996, 1.04)' "32 1,900 1.0"
    prints 'agreed(310, 290), agreed(26, 17), agreed(13, 14)' "about 300 17–26 13–14"
}

test_the_last_crossing_is_interpolated() {
    prints 'crossing([(4, 1), (16, -1), (64, 3), (256, 9)])' 28.0
    prints 'crossing([(4, 1), (16, 2)]), crossing([(4, 1), (16, -2)])' "0 inf"
}

run_tests

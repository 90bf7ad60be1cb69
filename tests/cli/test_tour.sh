#!/usr/bin/env bash
# The first run: `tour`, the suites, and the quiet set-up before them.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

SMALL=(--timeout 120 --ticks 2)

test_it_ends_in_one_screen_and_three_files() {
    exits 0 beltbench tour lookup/scaling --vary generate.belts=16,64 -a dense-simd,naive,top-left "${SMALL[@]}"
    has out "Which belt is this object on? (lookup/scaling, 64 belts)"
    same "$(awk '/ pass / { print $1 }' out | xargs)" "naive dense-simd"
    grep -Eq '^  naive .* 1x  pass +64 belts in ' out || fail "naive's line is wrong"
    has out "Report:  beltbench-tour/report.html"
    lacks out checks/tick
    fits_the_page out
    same "$(cd beltbench-tour && echo *)" "report.html timings.csv timings.json"
    same "$(cells beltbench-tour/timings.csv verdict algorithm=top-left | uniq)" flawed

    exits 0 beltbench tour lookup/pico8-screen -a naive --full "${SMALL[@]}"
    has out checks/tick
    same "$(cells beltbench-tour/timings.csv scenario)" lookup/pico8-screen
}

# Steps of 64 pixels miss three in four hits on this wall, and steps of 16 miss none.
test_it_says_what_the_tunnelling_checks_found() {
    exits 0 beltbench tour tunnel/thin-wall --vary bodies.speed=16,64 -a swept-walk,endpoint "${SMALL[@]}"
    has out "64 pixels a tick: endpoint 75% (none up to 16); none by swept-walk."
}

test_a_wrong_program_is_named_and_fits_nowhere() {
    exits 1 beltbench tour pairs/uniform --vary generate.bodies=50 -a naive --name idle \
        --exec 'cat >/dev/null; echo tick,a,b' "${SMALL[@]}"
    grep -Eq '^  idle.* fail +none$' out || fail "idle is recommended"
    has out "failed on pairs/uniform"
}

test_the_screen_is_shown_without_gnuplot() {
    exits 2 env PATH=/nowhere "$BELTBENCH" tour lookup/pico8-screen -a naive "${SMALL[@]}"
    has err "need gnuplot"
    has out "Timings: beltbench-tour/timings.csv"
    lacks out Report:
}

test_the_output_is_a_directory() {
    refuses "names a directory" tour -o timings.csv
    refuses "names a directory" tour -o -
}

# Every line of a suite is loaded, though only its first parameter set is run.
test_a_suite_applies_its_settings_and_then_the_users() {
    mkdir tour
    exits 0 beltbench tour --shard 1/1000 --timeout 120 -o .
    same "$(cells timings.csv algorithm params=generate.belts=32 ticks=6 | xargs)" "naive keyed-grid dense-simd"
    exits 0 beltbench run quick --shard 1/1000 --ticks 3 -a naive --format csv
    same "$(cells out ticks)" 3
}

test_hyperfine_times_the_world_that_the_suite_set() {
    exits 0 beltbench run tour --shard 1/1000 -a naive --hyperfine --samples 6 --format csv
    same "$(cells out verdict ticks=6)" pass
}

test_the_set_up_shows_its_log_only_on_failure() {
    # shellcheck source=bench/setup.sh
    source "$ROOT/bench/setup.sh"
    exits 0 quietly log Building echo chatter
    empty "$(cat out err)"
    has log chatter
    exits 2 quietly log Building sh -c 'echo the cause; exit 1'
    has err "the cause"
}

run_tests

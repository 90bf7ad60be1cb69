#!/usr/bin/env bash
# The key `calls`, by which the program does the work of a game's own inserters.
# shellcheck source=tests/cli/plugins.sh
source "$(dirname "${BASH_SOURCE[0]}")/plugins.sh"

build_test_plugin wrong_calls
SMALL=(transport/calls --set items.count=400 --set generate.length=10 --set calls=30 --ticks 24)
PLUGIN=(--plugin "$PLUGINS/wrong_calls.so" --timeout 120 --format csv)

test_every_exact_algorithm_agrees() {
    exits 0 beltbench validate "${SMALL[@]}" -a naive,keyed-grid,chain,segment,gap,event,sound "${PLUGIN[@]}"
    same "$(cells out verdict | sort -u)" pass
}

test_wrong_answers_fail_both_judging_and_timing() {
    exits 1 beltbench validate "${SMALL[@]}" -a blind,shut,wrong_lane,short_reach "${PLUGIN[@]}"
    same "$(cells out verdict | xargs)" "fail fail fail fail"
    exits 1 beltbench run "${SMALL[@]}" -a blind "${PLUGIN[@]}"
}

test_an_answer_that_changes_no_item_is_checked_too() {
    exits 1 beltbench validate "${SMALL[@]}" -a wrong_peek "${PLUGIN[@]}"
    has out "not given by bb_take_near"
    exits 1 beltbench validate "${SMALL[@]}" -a wrong_place "${PLUGIN[@]}"
    has out "is not where bb_insert said"
}

test_random_worlds_have_calls_for_code_that_takes_them() {
    exits 1 beltbench validate --random 200 --problem transport -a blind "${PLUGIN[@]}"
    has "$(cells out saved_as)" "calls: 3"
    exits 0 beltbench validate --random 20 --problem transport -a no_calls "${PLUGIN[@]}"
    same "$(cells out worlds)" 20
}

test_calls_are_timed() {
    exits 0 beltbench run "${SMALL[@]}" -a gap --timeout 120 --format csv
    [ -n "$(cells out edit_ns)" ] || fail "edit_ns is empty"
    local with
    with=$(cells out checksum)
    exits 0 beltbench run "${SMALL[@]}" --set calls=0 -a gap --timeout 120 --format csv
    [ "$(cells out checksum)" != "$with" ] || fail "the calls changed nothing"
}

test_what_cannot_take_calls_is_not_judged() {
    exits 1 beltbench validate "${SMALL[@]}" -a no_calls "${PLUGIN[@]}"
    same "$(cells out verdict algorithm=no_calls)" skipped
    has out "does not support \`calls\`"
    exits 1 beltbench validate "${SMALL[@]}" --exec 'echo tick,x,y,lane,offset,kind' --format csv
    same "$(cells out verdict)" skipped
    exits 1 beltbench validate "${SMALL[@]}" -a blind --laws "${PLUGIN[@]}"
    same "$(cells out verdict)" skipped
    exits 2 beltbench export "${SMALL[@]}"
    has err "cannot hold \`calls\`"
    exits 2 beltbench validate "${SMALL[@]}" --set calls=-1
}

run_tests

#!/usr/bin/env bash
# --plugin: the example, libraries that are no plug-ins, and code that misbehaves.
# shellcheck source=tests/cli/plugins.sh
source "$(dirname "${BASH_SOURCE[0]}")/plugins.sh"

EXAMPLE=$ROOT/docs/examples/plugin/my-lookup.c
build_plugin mine "$EXAMPLE" -std=c17 -Wall -Wextra -Wpedantic -Werror || exit 1
build_test_plugin unruly || exit 1
MINE=$PLUGINS/mine.so
UNRULY=$PLUGINS/unruly.so
SMALL=(lookup/pico8-screen --ticks 5)

# variant NAME SED_SCRIPT: the example with a change.
variant() {
    sed "$2" "$EXAMPLE" >"$1.c"
    ! cmp -s "$1.c" "$EXAMPLE" || fail "the example has nothing that $2 changes"
    build_plugin "$1" "$1.c"
    mv "$PLUGINS/$1.so" .
}

test_the_example_joins_every_command() {
    cp "$MINE" "it's mine.so"
    local plugin=(--plugin "it's mine.so")
    exits 0 beltbench list "${plugin[@]}" --format csv
    same "$(cells out problem algorithm=my-lookup promise=exact)" lookup
    exits 0 beltbench validate "${SMALL[@]}" --set 'algorithms=[naive]' "${plugin[@]}" --format csv
    same "$(cells out algorithm verdict=pass | xargs)" "naive my-lookup"
    exits 0 beltbench validate --random 300 "${plugin[@]}" --format csv
    same $(($(cells out worlds verdict=pass) + $(cells out skipped_worlds))) 300
    local command
    for command in once trace; do
        exits 0 beltbench $command "${SMALL[@]}"
        mv out oracle
        exits 0 beltbench $command "${SMALL[@]}" "${plugin[@]}"
        same_file out oracle
    done
    exits 0 beltbench run "${SMALL[@]}" "${plugin[@]}" -a naive,my-lookup --samples 6 \
        --timeout 600 --format csv
    same "$(cells out checksum algorithm=my-lookup verdict=pass)" "$(cells out checksum algorithm=naive)"
    [ "$(cells out peak_bytes algorithm=my-lookup)" -gt 0 ] || fail "its memory is not counted"
    exits 0 beltbench run "${SMALL[@]}" "${plugin[@]}" -a my-lookup --samples 6 --hyperfine \
        --timeout 120 --format csv
    same "$(cells out method verdict=pass)" hyperfine
}

test_a_lone_algorithm_defaults_to_the_plug_in() {
    variant backwards 's/at->x += /at->x -= /'
    exits 0 beltbench once "${SMALL[@]}" --plugin backwards.so
    differ "$(cat out)" "$(beltbench once "${SMALL[@]}")"
    refuses "choose with -a" once "${SMALL[@]}" --plugin "$UNRULY"
}

test_unsupported_features_are_skipped_with_the_reason() {
    exits 1 beltbench validate "${SMALL[@]}" --set 'bodies=[{x: -1, y: 0, w: 3}]' \
        --plugin "$UNRULY" -a plain --format csv
    same "$(cells out note verdict=skipped)" "does not support negative-coordinates, any-body-size"
    exits 0 beltbench validate --random 200 --plugin "$UNRULY" -a plain --format csv
    same $(($(cells out worlds verdict=pass) + $(cells out skipped_worlds))) 200
    [ "$(cells out skipped_worlds)" -gt 0 ] || fail "no world was skipped"
}

test_a_crash_or_hang_fails_its_row_and_the_run_goes_on() {
    local command
    for command in validate run; do
        exits 1 beltbench $command "${SMALL[@]}" --plugin "$UNRULY" --timeout 3 \
            -a hangs,keyed-grid --format csv
        same "$(cells out algorithm | xargs)" "hangs keyed-grid"
        has out "hung: no answer"
        exits 1 beltbench $command "${SMALL[@]}" --plugin "$UNRULY" --timeout 600 \
            -a crashes,exits,prints,keyed-grid --format csv
        same "$(cells out verdict | xargs)" "fail fail pass pass"
        has out "crashed: Abort"
        has out "exited before it was done"
        lacks out chatter
    done
    exits 1 beltbench trace "${SMALL[@]}" --plugin "$UNRULY" -a crashes -o trace.csv
    has err "the plug-in crashed"
    empty "$(find . -name 'trace.csv*')"
}

test_slow_is_not_hung() {
    exits 1 beltbench validate lookup/pico8-screen --ticks 2000 --plugin "$UNRULY" -a slow \
        --set bodies.count=1 --timeout 1.5 --format csv
    same "$(cells out verdict)" skipped
}

test_a_late_endless_loop_is_a_hang() {
    exits 1 beltbench validate lookup/pico8-screen --ticks 800 --plugin "$UNRULY" -a spins \
        --set bodies.count=1 --timeout 0.6 --format csv
    has out "hung: no answer"
}

test_code_that_is_judged_on_nothing_does_not_pass() {
    local command greedy=(--plugin "$UNRULY" -a "naive,greedy" --format csv)
    for command in validate run; do
        exits 1 beltbench $command "${SMALL[@]}" "${greedy[@]}"
        same "$(cells out verdict | xargs)" "pass skipped"
        has err "greedy was judged on nothing, so it has not passed: gave up"
        exits 0 beltbench $command "${SMALL[@]}" "${greedy[@]}" --vary bodies.count=1,2
        exits 1 beltbench $command "${SMALL[@]}" "${greedy[@]}" --vary bodies.count=1,2 --strict
        has err "greedy ran out of time or memory in 1 row"
    done
    exits 0 beltbench validate --random 50 "${greedy[@]}"
    exits 1 beltbench validate --random 50 "${greedy[@]}" --strict
    exits 1 beltbench validate --random 5 --plugin "$UNRULY" -a plain --set bodies.w=0.5
    has err "plain was judged on nothing"
    # A missing feature is no lack of time or memory.
    exits 0 beltbench validate --random 200 --plugin "$UNRULY" -a plain --strict
}

test_random_worlds_shrink_a_crash_and_a_hang() {
    local name
    local -A seconds=([crashes]=120 [hangs]=1) outcome=([crashes]=crashed [hangs]=hung)
    for name in crashes hangs; do
        exits 1 beltbench validate --random 50 --plugin "$UNRULY" -a $name,naive \
            --timeout "${seconds[$name]}" -o rows.csv
        has rows.csv "${outcome[$name]}"
        same "$(cells rows.csv worlds algorithm=naive verdict=pass | head -1)" 50
        shrank_to_at_most 1 2
        has "$(cells rows.csv saved_as algorithm=$name)" "ticks: 3"
        replays 1
        has out "${outcome[$name]}"
    done
}

test_a_failure_that_needs_earlier_worlds_is_still_one() {
    exits 1 beltbench validate --random 50 --plugin "$UNRULY" -a wears
    has out "not when that world ran alone"
}

test_a_crash_or_hang_while_loading() {
    variant boom 's/^BB_PLUGIN.*/&\n__attribute__((constructor)) static void f(void) { __builtin_abort(); }/'
    variant stuck 's/^BB_PLUGIN.*/&\n__attribute__((constructor)) static void f(void) { for (;;) {} }/'
    exits 1 beltbench validate "${SMALL[@]}" --plugin boom.so --plugin stuck.so \
        -a naive,my-lookup --timeout 3 --format csv
    same "$(cells out verdict | xargs)" "pass fail fail"
    has out "while loading, it crashed"
    has out "while loading, it hung"
    exits 1 beltbench validate --random 5 --problem lookup --plugin boom.so
    has err "boom.so: while loading"
    exits 1 beltbench list --plugin boom.so
    has out keyed-grid
    exits 1 beltbench once "${SMALL[@]}" --plugin boom.so
    has err "while loading"
}

test_what_is_no_plug_in_is_refused() {
    refuses "there is no plug-in file" list --plugin absent.so
    refuses "a plug-in is a shared library" list --plugin "$EXAMPLE"
    variant mute '/^BB_PLUGIN/d'
    refuses "add BB_PLUGIN" list --plugin mute.so
    variant future 's/^BB_PLUGIN/#undef BB_PLUGIN_VERSION\n#define BB_PLUGIN_VERSION 999\n&/'
    refuses "version 999" list --plugin future.so
    variant unsized '/.struct_size/d'
    refuses "struct_size" list --plugin unsized.so
    variant idle '/.step = /d'
    refuses "it needs \`create\`, \`step\`" list --plugin idle.so
    variant slash 's|"my-lookup"|"../up"|'
    refuses "\`name\` must be" list --plugin slash.so
    variant clash 's/"my-lookup"/"naive"/'
    refuses "already has an algorithm \`naive\`" list --plugin clash.so
    variant unlinked 's/(void)area;/bb_sort_tiles(NULL, 0);/'
    refuses "link it with libbeltbench.a" list --plugin unlinked.so
    refuses "is for lookup" validate tunnel/scatter --plugin "$MINE"
}

test_the_judge_sees_a_fault_only_in_an_unread_batch() {
    exits 1 beltbench validate "${SMALL[@]}" --plugin "$UNRULY" -a lazy --format csv
    has out "only when ticks go unread"
    exits 1 beltbench validate "${SMALL[@]}" --plugin "$UNRULY" -a lazy --laws --faults faults.csv
    has faults.csv "other answers than one batch"
}

test_the_judge_sees_a_fault_only_in_unread_single_steps() {
    exits 1 beltbench validate "${SMALL[@]}" --plugin "$UNRULY" -a waits --format csv
    has out "other answers than one batch"
}

test_a_failing_world_can_be_saved_without_shrinking() {
    exits 1 beltbench validate --random 50 --plugin "$UNRULY" -a lazy --no-shrink
    has out "lazy went wrong in world"
    lacks out "shrinks to"
    lacks out "ran alone"
    replays 1
    refuses "goes with \`--random N\`" validate "${SMALL[@]}" --no-shrink
}

test_the_judge_sees_a_fault_at_one_tick_only() {
    exits 1 beltbench validate "${SMALL[@]}" --plugin "$UNRULY" -a blinks-1,blinks-3,blinks-5,blinks-6 \
        --format csv
    same "$(cells out verdict | xargs)" "fail fail fail pass"
    same "$(cells out first_fault verdict=fail | cut -d, -f1 | xargs)" "tick 1 tick 3 tick 5"
    # Far beyond the ticks that are watched one by one.
    exits 1 beltbench validate lookup/pico8-screen --set bodies.count=1 --ticks 100002 --timeout 120 \
        --plugin "$UNRULY" -a blinks-100002 --format csv
    has out "tick 100002, body 0"
}

test_the_judge_sees_a_fault_only_in_the_totals() {
    printf 'problem: pairs\nticks: 1\nbodies: [{x: 0, y: 0}, {x: 1, y: 1}]\n' >two.yaml
    exits 1 beltbench validate two.yaml --plugin "$UNRULY" -a miscounts --format csv
    has out "total \`found\`: expected 1, got 2"
}

test_the_judge_sees_a_broken_fact_whoever_takes_part() {
    printf 'problem: lookup\nticks: 1\nmap: |\n  >\nbodies: [{x: 0, y: 0}]\n' >one.yaml
    validates one.yaml --set 'expect=[{body: 0, x: 0.25}]' -a naive,top-left
    exits 1 beltbench validate one.yaml --set 'expect=[{body: 0, x: 0.5}]' -a naive,top-left --format csv
    same "$(cells out verdict | xargs)" "fail fail"
    has out "expected x=0.5"
}

run_tests

#!/usr/bin/env bash
# Frames: their columns, the check on what they read, and counts of their instructions.
# shellcheck source=tests/cli/plugins.sh
source "$(dirname "$0")/plugins.sh"

build_test_plugin timed
build_test_plugin slowed

write_lookup() {
    printf '%s\n' "problem: lookup" "ticks: ${1:-2}" "generate: {kind: circuits, belts: 32}" \
        "bodies: {count: 50, on_belts: true}" >lookup.yaml
}

# The belt is full and blocked, so every frame has the same answers.
write_belt() {
    printf '%s\n' "problem: transport" "ticks: 5" "map: '>>>>'" "items: {fill: 1}" "warmup: 20" >belt.yaml
}

# at_least GOT LEAST
at_least() {
    awk -v got="$1" -v least="$2" 'BEGIN { exit !(got != "" && got >= least) }' ||
        fail "got '$1', which is less than $2"
}

test_a_row_has_a_frame_and_the_table_goes_by_it() {
    write_lookup
    exits 0 beltbench run lookup.yaml -a naive,keyed-grid --samples 6 --set tick_rate=30 -o t.csv
    has out "per frame"
    has out " a frame"
    fits_the_page out
    has t.csv ,note,ns_per_frame,frame_low,frame_high,frame_sample_ns,worst_frame_ns,instructions_per_frame,
    same "$(cells t.csv frame_sample_ns algorithm=naive | wc -w)" 6
    same "$(cells t.csv frame_low algorithm=naive)" \
        "$(cells t.csv frame_sample_ns algorithm=naive | tr ' ' '\n' | sort -g | head -n 1)"
    at_least "$(cells t.csv worst_frame_ns algorithm=naive)" 1
    same "$(cells t.csv tick_rate | xargs)" "30 30"
    empty "$(cells t.csv instructions_per_frame | xargs)"
}

test_a_frame_that_skips_its_read_fails() {
    write_belt
    local others
    for others in honest honest,naive; do
        exits 1 beltbench run belt.yaml --plugin "$PLUGINS/timed.so" -a "stale,no-screen,$others" \
            --samples 6 -o t.csv
        same "$(cells t.csv algorithm verdict=fail | sort | xargs)" "no-screen stale"
        same "$(cells t.csv verdict algorithm=honest)" pass
        has out "its timed frames read other answers than those of naive"
    done
    exits 1 beltbench run belt.yaml --plugin "$PLUGINS/timed.so" -a no-screen,honest --tolerance 1 \
        --samples 6 -o t.csv
    same "$(cells t.csv algorithm verdict=fail)" no-screen
    exits 1 beltbench budget belt.yaml --vary ticks=1 --checks 1 --plugin "$PLUGINS/timed.so" -a no-screen
    has out "its timed frames"
}

# These bounds are what the plug-ins spend at the least, so no load can break them.
test_sleeping_and_other_threads_are_on_the_clock() {
    write_lookup
    exits 0 beltbench run lookup.yaml --plugin "$PLUGINS/timed.so" -a sleeper,spawner --samples 6 -o t.csv
    local column
    for column in ns_per_tick ns_per_frame; do
        at_least "$(cells t.csv $column algorithm=sleeper)" 1900000
        at_least "$(cells t.csv $column algorithm=spawner)" 3500000
    done
}

test_once_runs_frames_to_the_same_checksum() {
    write_belt
    same "$(beltbench once belt.yaml --frames -a event)" "$(beltbench once belt.yaml)"
    same "$(beltbench once belt.yaml --setup-only)" "$(beltbench once belt.yaml --ticks 0)"
    local checked
    checked=$(beltbench once belt.yaml --check-frames)
    exits 0 beltbench once belt.yaml --check-frames -a event --checksum "$checked"
    exits 1 beltbench once belt.yaml --check-frames --plugin "$PLUGINS/timed.so" -a no-screen \
        --checksum "$checked"
}

test_instructions_show_five_percent_more_work_and_leave_out_the_warm_up() {
    # Valgrind cannot run a program that has a sanitizer.
    if [ -n "$SANITIZE" ] || [ "$(uname)" != Linux ]; then
        return
    fi
    write_lookup 100
    local count=(beltbench run lookup.yaml --plugin "$PLUGINS/slowed.so" -a slowed --samples 6 --instructions)
    exits 0 "${count[@]}" -o old.csv
    has out instructions
    exits 0 "${count[@]}" --set warmup=500 -o warm.csv
    at_least "$(cells old.csv instructions_per_frame | awk '{ print $1 * 1.1 }')" \
        "$(cells warm.csv instructions_per_frame)"
    exits 0 "${count[@]}" -o same.csv
    exits 0 beltbench compare old.csv same.csv --metric instructions --fail-above 0.1
    MORE_WORK_PERCENT=5 exits 0 "${count[@]}" -o more.csv
    exits 1 beltbench compare old.csv more.csv --metric instructions --fail-above 2
    has out "more instructions"
}

test_a_missing_valgrind_is_named() {
    write_lookup
    exits 2 env PATH=/nowhere "$BELTBENCH" run lookup.yaml --instructions
    has err "--instructions needs it"
}

test_the_output_never_replaces_a_plug_in() {
    write_lookup
    cp "$PLUGINS/timed.so" mine.so
    refuses "an input" run lookup.yaml --plugin mine.so -o mine.so
    cmp mine.so "$PLUGINS/timed.so"
}

test_the_tick_rate_sets_what_a_second_is() {
    printf '%s\n' "problem: transport" "tick_rate: 30" "map: 'S>>>X'" >line.yaml
    exits 0 beltbench flow line.yaml
    has out 3.75
    exits 0 beltbench balance line.yaml --set 'map="S>>>X\n\nS>>>X"'
    has out 3.75
    exits 0 beltbench validate line.yaml -a naive --set 'expect=[{sink: [3, 0], items_per_s: 3.75}]'
    exits 1 beltbench validate line.yaml -a naive --set 'expect=[{sink: [3, 0], items_per_s: 7.5}]'
    refuses "from 1 to" flow line.yaml --set tick_rate=0
}

run_tests

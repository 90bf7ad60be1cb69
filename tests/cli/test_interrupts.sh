#!/usr/bin/env bash
# Ctrl-C and time limits keep finished rows, and leave no file or process behind.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

# interrupt_when CONDITION ARGUMENT...: runs the program, and presses Ctrl-C once the condition holds.
interrupt_when() {
    local condition=$1 status=0 tries
    shift
    rm -f out err # or an earlier command's output could meet the condition
    set -m # or the shell would make a background command ignore Ctrl-C
    beltbench "$@" >out 2>err &
    set +m
    for ((tries = 0; tries < 2000; tries++)); do
        ! eval "$condition" >/dev/null 2>&1 || break
        sleep 0.03
    done
    kill -INT $!
    wait $! || status=$?
    same $status 130
    ((tries < 2000)) || fail "this never held: $condition"
}

# The second parameter set is steady only after an edit at the last possible tick.
write_endless_layout() {
    printf '%s\n' 'problem: transport' 'map: |' '  S>>X' 'vary: {edits.0.tick: [1, 1000000000]}' \
        'edits: [{tick: 1, at: [9, 9], type: belt, facing: east}]' >belt.yaml
}

test_ctrl_c_keeps_the_finished_rows_of_flow_and_balance() {
    local command
    write_endless_layout
    for command in flow balance; do
        interrupt_when 'grep -q tick=1: out' $command belt.yaml -o $command.csv
        same "$(cells $command.csv params | uniq)" edits.0.tick=1
    done
}

test_flow_and_balance_keep_to_a_timeout() {
    local command
    write_endless_layout
    for command in flow balance; do
        exits 1 beltbench $command belt.yaml --timeout 1.5 --format csv
        same "$(cells out params | uniq)" edits.0.tick=1
        has err "over the time limit of 1.5 s"
        exits 0 beltbench $command belt.yaml --set edits.0.tick=2000000 --set timeout=0.001
    done
}

test_ctrl_c_leaves_no_temporary_file() {
    echo old >t.csv
    interrupt_when 'ls t.csv.part-*' trace lookup/pico8-screen --ticks 1000000000 -o t.csv
    same "$(echo t.*)" t.csv
    same "$(cat t.csv)" old
}

test_ctrl_c_ends_all_that_a_program_started() {
    # shellcheck disable=SC2016 # the program's shell expands it
    interrupt_when '[ -s pid ]' validate --random 1 --problem tunnel --timeout 600 \
        --exec 'sleep 600 & echo $! >pid; wait'
    local tries
    for ((tries = 0; tries < 200; tries++)); do
        [[ $(ps -o stat= -p "$(cat pid)" || true) == [^Z]* ]] || return 0
        sleep 0.05
    done
    kill "$(cat pid)"
    fail "the program's child was left running"
}

run_tests

#!/usr/bin/env bash
# The judge saves midway under one algorithm, loads under another, and compares the futures.
# shellcheck source=tests/cli/plugins.sh
source "$(dirname "$0")/plugins.sh"

build_test_plugin forgetful

# At tick 100, the source's timer is running and the splitter's turn is the right side's.
write_world() {
    cat >world.yaml <<'YAML'
problem: transport
ticks: 200
map: |
  >.>X
  ..>X
tiles: [{at: [1, 0], type: splitter, facing: east}]
sources: [{at: [0, 0], every: 70}]
YAML
}

fault_of() {
    cells out first_fault algorithm="$1" verdict=fail
}

test_each_way_to_get_a_save_wrong_is_caught() {
    write_world
    exits 1 beltbench validate world.yaml --plugin "$PLUGINS/forgetful.so" --format csv
    same "$(cells out verdict algorithm=sound)" pass
    same "$(cells out verdict algorithm=never-saves)" pass
    has <(fault_of unsaved-timer) "tick 101,"
    has <(fault_of unsaved-timer) "loads what unsaved-timer saved at tick 100)"
    has <(fault_of unloaded-turns) "(when unloaded-turns loads what naive saved at tick 100)"
    has <(fault_of no-resume) "(when no-resume loads what naive saved at tick 100)"
    has <(fault_of wild-timer) "the source at [0, 0] has a timer that it cannot have set"
    has <(fault_of wrong-standing) "saves other bytes than naive"
    has <(fault_of disturbed) "(only after it has saved)"
    has <(fault_of no-timers) "lacks a call that saving needs"
}

test_random_worlds_find_a_forgotten_timer_and_shrink_it() {
    local random=(beltbench validate --random 30 --problem transport --plugin "$PLUGINS/forgetful.so")
    exits 1 "${random[@]}" -a sound,unsaved-timer --format csv
    same "$(cells out verdict algorithm=sound)" pass
    has <(fault_of unsaved-timer) " save"
    has failures/transport-unsaved-timer.yaml sources
}

test_timing_does_not_wait_for_saves() {
    write_world
    exits 0 beltbench run world.yaml --plugin "$PLUGINS/forgetful.so" -a unsaved-timer --format csv
    same "$(cells out verdict algorithm=unsaved-timer)" pass
}

run_tests

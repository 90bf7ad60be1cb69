#!/usr/bin/env bash
# Faults planted through the plug-in interface are each caught by random worlds, and shrunk.
# shellcheck source=tests/cli/plugins.sh
source "$(dirname "${BASH_SOURCE[0]}")/plugins.sh"

build_test_plugin planted || exit 1
PLANTED=(--plugin "$PLUGINS/planted.so")

# catches NAME MOST_TILES MOST_OBJECTS [OPTION...]
catches() {
    exits 1 beltbench validate --random 2000 "${PLANTED[@]}" -a "$1" -o rows.csv "${@:4}"
    # A crash or a hang would be shrunk and replayed too, but is not the fault that was planted.
    lacks rows.csv crashed
    lacks rows.csv hung
    shrank_to_at_most "$2" "$3"
    replays 1
    has out " fail "
    # It is the fault, and not the world or the code around it, that fails.
    exits 0 beltbench validate "$(cells rows.csv saved_as)" "${PLANTED[@]}" -a sound --format csv
    same "$(cells out verdict)" pass
}

# is_lawful NAME OPTION...
is_lawful() {
    exits 0 beltbench validate --random 150 "${PLANTED[@]}" -a "$@" --format csv
    same "$(cells out verdict)" pass
}

test_the_same_code_without_a_fault_passes() {
    exits 0 beltbench validate --random 50 "${PLANTED[@]}" -a sound --format csv
    same "$(cells out problem verdict=pass | xargs)" "lookup pairs tunnel transport"
}

test_lookup() {
    catches truncates 2 1
    catches last-tie-wins 2 1
    catches narrow-area 2 1
}

test_pairs() {
    catches touch-counts 0 2
    catches one-width 0 2
    catches one-way-mask 0 2
    catches late-bounce 0 2
}

test_tunnel() {
    catches ignores-last 2 1
    catches short-move 1 1
}

test_transport() {
    catches tight-spacing 3 2
    catches frozen-loop 6 24
    catches lost-at-edit 3 2
    catches never-pushes 4 3
}

test_the_laws_allow_other_designs() {
    is_lawful last-tie-wins --laws
    is_lawful touch-counts --laws
    is_lawful short-move --laws --tolerance 0.004
    is_lawful never-pushes --laws
}

test_the_laws_catch_what_no_design_may_do() {
    catches truncates 2 1 --laws
    catches one-width 0 2 --laws
    catches ignores-last 2 1 --laws
    catches tight-spacing 3 2 --laws
    has rows.csv "breaks \`spacing\`"
}

test_a_tolerance_forgives_only_what_is_within_it() {
    is_lawful short-move --tolerance 0.001
    catches ignores-last 2 1 --tolerance 0.5
}

run_tests

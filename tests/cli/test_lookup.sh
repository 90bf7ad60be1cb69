#!/usr/bin/env bash
# shellcheck source=tests/cli/lib.sh
source "$(dirname "$0")/lib.sh"

test_trace_names_the_belt_that_moved_each_body() {
    exits 0 beltbench trace lookup/sliver
    same "$(head -n 4 out | tr -d '\r' | xargs)" "tick,body,x,y,belt_x,belt_y 1,0,-9,1,-1,0 1,1,-11,0,-2,0 1,2,0,0,,"
}

test_every_flawed_method_is_caught_with_its_first_fault() {
    exits 0 beltbench validate lookup/sliver --format csv
    same "$(cells out verdict promise=exact | sort -u)" pass
    same "$(cells out algorithm verdict=flawed | xargs)" "first-hit unsnapped-key top-left four-quads"
    same "$(cells out first_fault algorithm=first-hit)" \
        "tick 1, body 0: expected x=-9 y=1 belt_x=-1 belt_y=0, got x=-8 y=0 belt_x=-2 belt_y=0"
}

test_four_quads_is_right_only_for_tile_sized_bodies() {
    exits 0 beltbench validate lookup/body-sizes -a four-quads --ticks 3 --set bodies.count=100 --format csv
    same "$(cells out params verdict=pass)" "$(cells out params | grep 'bodies.size=8')"
}

test_cursors_on_cells_are_answered_rightly_by_all() {
    validates lookup/placement --strict --set generate.belts=128 --set bodies.count=500
    exits 0 beltbench trace lookup/placement --set generate.belts=128 --set bodies.count=500
    local taken
    taken=$(cells out belt_x | grep -c .)
    ((taken > 200 && taken < 300)) || fail "$taken of 500 cells are taken"
}

test_a_thousand_by_a_thousand_counts_its_checks_and_keeps_moving() {
    exits 0 beltbench run lookup/thousand --ticks 1 --timeout 60 -a naive,keyed-grid --format csv
    same "$(cells out checks_per_tick algorithm=naive)" 1000000
    local checks
    checks=$(cells out checks_per_tick algorithm=keyed-grid)
    ((${checks%.*} > 3900 && ${checks%.*} <= 4000)) || fail "$checks checks a tick"
    exits 0 beltbench trace lookup/thousand -a dense-simd --set bodies.count=100
    same "$(cells out belt_x tick=100 | grep -c .)" 100
}

test_the_example_in_the_manual_holds() {
    awk '/^```/ { inside = /yaml/; next } inside' "$ROOT/docs/problems/lookup.md" >example.yaml
    validates example.yaml
}

test_a_scenario_without_belts_or_with_moves_is_refused() {
    printf 'problem: lookup\nbodies: [{x: 0, y: 0}]\n' >bare.yaml
    refuses "no belts" validate bare.yaml
    refuses "speed" validate lookup/thousand --set bodies.speed=3
}

run_tests

#!/usr/bin/env bash
# shellcheck source=tests/cli/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

# scenario LINE...: writes s.yaml, whose line 2 is the first LINE.
scenario() {
    printf '%s\n' "problem: pairs" "$@" >s.yaml
}

TWO="bodies: [{x: 0, y: 0}, {x: 4, y: 4}]"

test_trace_lists_sorted_pairs_after_each_move() {
    scenario "ticks: 2" "bodies: [{x: 20, y: 0}, {x: 0, y: 0}, {x: 0, y: 0, dx: 7}, {x: 1, y: 1}]"
    exits 0 beltbench trace s.yaml -a sorted-grid
    same "$(tr -d '\r' <out | xargs)" "tick,a,b 1,1,2 1,1,3 1,2,3 2,0,2 2,1,3"
}

test_every_bundled_fact_holds() {
    exits 0 beltbench validate --format csv \
        pairs/{touching,seam,crossing,large-body,negative,out-of-bounds,layers,bounce}
    same "$(cells out verdict promise=exact | sort -u)" pass
    same "$(cells out scenario verdict=flawed | xargs)" "pairs/crossing pairs/large-body"
    same "$(cells out missed scenario=pairs/crossing algorithm=corner-test)" 2
}

test_exact_algorithms_agree_on_every_scene() {
    exits 0 beltbench validate --format csv --set generate.bodies=600 --ticks 15 --timeout 600 \
        pairs/{uniform,clustered,mixed-sizes,mostly-still,corridor,bullets,far-apart,fast}
    same "$(cells out verdict promise=exact | sort -u)" pass
    empty "$(cells out checked | sed '/^[1-9]/d')"
}

test_a_wrong_fact_fails() {
    local fact
    for fact in "pairs: 2" "a: 0, b: 1, hit: false"; do
        scenario "$TWO" "expect: [{tick: 3, $fact}]"
        exits 1 beltbench validate s.yaml -a naive --format csv
        has out "on line 3: tick 3"
    done
}

test_a_field_keeps_its_density_as_it_grows() {
    local bodies pairs
    for bodies in 2000 20000; do
        exits 0 beltbench trace pairs/uniform -a sorted-grid --ticks 1 \
            --set generate.bodies=$bodies
        # At 25% cover a box overlaps one other on average: half a pair a body.
        pairs=$(wc -l <out)
        ((pairs * 100 / bodies >= 45 && pairs * 100 / bodies <= 55)) || fail "$pairs pairs"
    done
}

test_a_mix_is_shared_out_in_order_with_its_layers() {
    scenario "ticks: 1" "generate: {kind: field, bodies: 4, cover: 1000, mix: [" \
        "  {share: 1, layer: 0x1, mask: 0b10}, {share: 3, layer: 2, mask: 1}]}"
    exits 0 beltbench trace s.yaml
    same "$(tr -d '\r' <out | xargs)" "tick,a,b 1,0,1 1,0,2 1,0,3"
}

test_a_swept_world_counts_what_sampling_misses() {
    exits 0 beltbench validate pairs/oncoming --format csv
    same "$(cells out verdict algorithm=sorted-grid)" pass
    same "$(cells out missed algorithm=endpoint)" 1
    has out "the boxes meet on the way: x=9 y=3 w=2 h=2 dx=9 dy=0"
    lacks out corner-test
    exits 1 beltbench validate pairs/oncoming --set swept=false --format csv
    lacks out endpoint
    exits 0 beltbench export pairs/oncoming
    has out '"swept": true'
}

test_the_laws_of_a_swept_world_leave_only_touching_open() {
    # Body 0 passes through body 1, slides along body 2, and clears body 3 by a pixel.
    scenario "swept: true" "ticks: 1" \
        "bodies: [{x: 0, y: 0, dx: 90}, {x: 20, y: 0}, {x: 40, y: 8}, {x: 60, y: 9}]"
    printf '%s\n' tick,a,b 1,0,1 1,0,2 >touching.csv
    printf '%s\n' tick,a,b 1,0,1 1,0,3 >apart.csv
    echo tick,a,b >nothing.csv
    exits 0 beltbench validate s.yaml --laws --trace touching.csv
    exits 1 beltbench validate s.yaml --trace touching.csv
    exits 1 beltbench validate s.yaml --laws --trace apart.csv
    exits 0 beltbench validate s.yaml --tolerance 1 --trace apart.csv
    exits 1 beltbench validate s.yaml --laws --trace nothing.csv
}

test_bad_input_is_refused_with_its_place() {
    scenario "world: [10, 10]" "$TWO"
    refuses "s.yaml:3:24: body 1 does not start wholly inside" validate s.yaml
    scenario "bodies: [{x: 0, y: 0}]"
    refuses "one body makes no pair" validate s.yaml
    scenario "bodies: {count: 5, area: [0, 0, 9, 9], mask: 0x1FFFFFFFF}"
    refuses "s.yaml:2:46: \`mask\` needs up to 32 bits" validate s.yaml
    scenario "world: [9, 9]" "generate: {kind: field, bodies: 9}"
    refuses "sizes the world itself" validate s.yaml
    scenario "generate: {kind: field, bodies: 9, height: 4}"
    refuses "less than the tallest body" validate s.yaml
    scenario "generate: {kind: clusters, bodies: 99, size: 900000}"
    refuses "over 1,000,000 pixels across" validate s.yaml
    scenario "$TWO" "expect: [{a: 1, b: 0, hit: true}]"
    refuses "\`a\` must be less than \`b\`" validate s.yaml
    scenario "$TWO" "expect: [{pairs: 1, a: 0}]"
    refuses "make this two facts" validate s.yaml
}

run_tests

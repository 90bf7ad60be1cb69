#!/usr/bin/env bash
# shellcheck source=tests/cli/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

# scenario LINE...: writes s.yaml, whose line 2 is the first LINE.
scenario() {
    printf '%s\n' "problem: shapes" "$@" >s.yaml
}

# traces ROWS: the trace of s.yaml, after its header.
traces() {
    exits 0 beltbench trace s.yaml
    same "$(tr -d '\r' <out | xargs)" "tick,body,pixels,x,y $1"
}

GROUND="terrain: {box: [4, 4]}"
DOT="sprites: {dot: {box: [1, 1]}}"
BODY="bodies: [{x: 0, y: 0}]"

test_slopes_are_solid_on_and_under_their_diagonal() {
    scenario "ticks: 1" "terrain:" "  x: -4" "  scale: 4" "  art: |" "    /\\" \
        "sprites: {big: {box: [4, 4]}}" "bodies: [{x: -4, y: 0}, {x: 0, y: 0}, {x: 2, y: -2}]"
    traces "1,0,10,-1,0 1,1,10,0,0"
}

test_walls_of_a_map_become_terrain() {
    scenario "ticks: 1" "origin: [-1, -1]" "map: |" "  #." "  .#" "sprites: {ball: {circle: 4}}" \
        "bodies: [{x: -2, y: -2}]"
    traces "1,0,6,-1,-2"
}

test_edits_repeat_along_a_line_and_apply_in_order() {
    scenario "ticks: 3" "$GROUND" "sprites: {dot: {box: [1, 1]}, row: {box: [4, 1]}}" \
        "bodies: [{sprite: row, x: 0, y: 0}]" "edits:" \
        "  - {tick: 1, erase: dot, x: 0, y: 0, dx: 1.5, times: 3}" \
        "  - {tick: 2, draw: dot, x: 1, y: 0}"
    traces "1,0,3,1,0 2,0,3,1,0 3,0,2,1,0"
}

test_bodies_bounce_off_the_worlds_edges() {
    scenario "ticks: 3" "world: [4, 4]" "$GROUND" "$DOT" "bodies: [{x: 1, y: 0, dx: 3}]"
    traces "1,0,1,2,0 2,0,1,1,0 3,0,1,2,0"
}

test_bundled_scenarios_hold_and_catch_the_bounding_box() {
    exits 0 beltbench validate shapes --ticks 16 --timeout 600 --format csv
    same "$(cells out verdict promise=exact | sort -u)" pass
    # Only where every sprite and the terrain are boxes is the bounding box right.
    same "$(cells out scenario promise=flawed verdict=pass)" shapes/new-sprite
    same "$(cells out false_hits scenario=shapes/slope algorithm=bounding-box)" 2
    same "$(cells out missed algorithm=bounding-box | sort -u)" 0
}

test_a_wrong_fact_fails() {
    local fact
    for fact in "hits: 0" "body: 0, hit: false" "body: 0, pixels: 2"; do
        scenario "$GROUND" "$DOT" "$BODY" "expect: [{$fact}]"
        exits 1 beltbench validate s.yaml -a naive --format csv
        has out "on line 5: tick 60"
    done
}

test_bad_art_is_refused_with_its_place() {
    scenario "terrain: |" "  ##" "  #x" "$DOT" "$BODY"
    refuses "s.yaml:4:4: \`x\` has no meaning here" validate s.yaml
    scenario "terrain: |" "  ##" "  #" "$DOT" "$BODY"
    refuses "s.yaml:4:3: this row is 1 wide, and the first is 2" validate s.yaml
    scenario "terrain:" "  ##" "$DOT" "$BODY"
    refuses "write \`terrain: |\`" validate s.yaml
    scenario "terrain: |" "  .." "$DOT" "$BODY"
    refuses "no solid pixel" validate s.yaml
    scenario "terrain: {circle: 1000000}" "$DOT" "$BODY"
    refuses "a bitmap of 1000000 by 1000000" validate s.yaml
    scenario "terrain: {circle: 4, box: [1, 1]}" "$DOT" "$BODY"
    refuses "exactly one of" validate s.yaml
}

test_bad_references_are_refused() {
    scenario "$DOT" "$BODY"
    refuses "exactly one kind of terrain" validate s.yaml
    scenario "$GROUND" "$DOT" "bodies: [{sprite: dit, x: 0, y: 0}]"
    refuses "did you mean \`dot\`" validate s.yaml
    scenario "$GROUND" "$DOT" "bodies: {count: 3, size: 4}"
    refuses "takes its size from its sprite" validate s.yaml
    scenario "$GROUND" "sprites: {a: {circle: 1}, a: {circle: 2}}" "$BODY"
    refuses "s.yaml:3:27" validate s.yaml
    scenario "$GROUND" "$DOT" "$BODY" "edits: [{tick: 1, x: 0, y: 0}]"
    refuses "either \`draw\` or \`erase\`" validate s.yaml
    scenario "$GROUND" "$DOT" "$BODY" "edits: [{tick: 1, draw: dot, x: 0, y: 0, every: 2}]"
    refuses "add \`times\`" validate s.yaml
    scenario "$GROUND" "$DOT" "$BODY" "edits: [{tick: 1, draw: dot, x: 0, y: 0, dx: 9e5, times: 3}]"
    refuses "repeats beyond" validate s.yaml
}

run_tests

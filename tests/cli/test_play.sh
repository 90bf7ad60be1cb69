#!/usr/bin/env bash
# shellcheck source=tests/cli/plugins.sh
source "$(dirname "${BASH_SOURCE[0]}")/plugins.sh"

# scenario LINE...: writes s.yaml, whose line 2 is the first LINE.
scenario() {
    printf '%s\n' "problem: play" "$@" >s.yaml
}

# traces ROWS: the trace of s.yaml, after its header.
traces() {
    exits 0 beltbench trace s.yaml
    same "$(tr -d '\r' <out | xargs)" "tick,body,x,y,dx,dy,ground $1"
}

BODY="bodies: [{x: 0, y: 0}]"
WALL="tiles: [{at: [0, 1], type: wall}]"

# shape_is KEYS ROWS: a 4-pixel wall with these keys is exported with these rows.
shape_is() {
    scenario "tile: 4" "tiles: [{at: [0, 0], type: wall, $1}]" "$BODY"
    exits 0 beltbench export s.yaml
    local shape
    shape=$(sed -n 's/.*"shape": \([0-9]*\),.*/\1/p' out)
    same "$(grep -oE '"[.#=]{4}"' out | tail -n +$((shape * 4 + 1)) | head -n 4 | xargs)" "$2"
}

test_a_body_walks_up_a_slope_and_jumps() {
    scenario "ticks: 5" "map: |" "  ../##" "  #####" "bodies: [{x: 4, y: 4, w: 4, h: 4, dx: 5}]" \
        "changes: [{tick: 5, body: 0, dy: -3.25}]"
    traces "1,0,9,4,5,0,1 2,0,14,2,5,0,1 3,0,19,-3,5,1,1 4,0,24,-4,5,0,1 5,0,29,-6,5,-2,0"
}

test_each_way_to_write_a_shape() {
    shape_is "ledge: false" "#### #### #### ####"
    shape_is "ledge: true" "==== .... .... ...."
    shape_is "heights: [0, 4]" "...# ..## .### ####"
    shape_is "heights: [2, 0]" ".... .... #... ###."
    shape_is "rect: [1, 2, 2, 1]" ".... .... .##. ...."
    shape_is "heights: [0, 4], ledge: true" "...= ..=. .=.. =..."
    shape_is 'art: "#..=\n....\n.#=.\n####"' "#..= .... .#=. ####"
    shape_is 'art: "=.\n/#"' "==.. .... .### ####"
}

test_bad_input_is_refused_with_its_place() {
    local case
    for case in "heights: [0, 9]|from 0 to 8" "rect: [4, 0, 5, 1]|from 1 to 4" \
        "heights: [1]|[left, right]" "rect: [0, 0, 1, 1], heights: [1, 1]|only one of" \
        'art: "###\n###\n###"|must be square' 'art: "#x\n##"|= for a ledge'; do
        scenario "tiles: [{at: [0, 0], type: wall, ${case%|*}}]" "$BODY"
        refuses "${case#*|}" validate s.yaml
        has err "s.yaml:2:"
    done
    scenario "tiles: [{at: [0, 0], type: empty, ledge: true}]" "$BODY"
    refuses "has no \`ledge\`" validate s.yaml
    scenario "map: |" "  #?" "$BODY"
    refuses "s.yaml:3:4: the map has \`?\`, which is not one of # / \\ = ." validate s.yaml
    scenario "$WALL" "bodies: [{x: 0.5, y: 0}]"
    refuses "s.yaml:3:10: body 0 needs a position and a size in whole pixels" validate s.yaml
    scenario "$WALL" "bodies: {count: 1, size: 2.5}"
    refuses "s.yaml:3:" validate s.yaml
    scenario "$WALL" "$BODY" "changes: [{tick: 2, body: 0, dy: -2000}]"
    refuses "s.yaml:4:11: on tick 2, body 0 has a size or a speed beyond 1,024" validate s.yaml
    scenario "$WALL" "$BODY" "gravity: -1"
    refuses "s.yaml:4:10:" validate s.yaml
    scenario "$BODY"
    refuses "there are no walls" validate s.yaml
}

test_other_problems_take_no_shapes() {
    printf '%s\n' "problem: tunnel" "map: |" "  #=" "$BODY" >s.yaml
    refuses "the map has \`=\`" validate s.yaml
    printf '%s\n' "problem: tunnel" "tiles: [{at: [0, 0], type: wall, ledge: true}]" "$BODY" >s.yaml
    refuses "ledge" validate s.yaml
}

test_groups_and_churn_place_bodies_clear_of_solid_pixels() {
    scenario "ticks: 4" "gravity: 0" "tiles: [{at: [0, 0], type: wall, rect: [0, 2, 8, 6]}]" \
        "bodies: {count: 30, size: [7, 2]}" "churn: 0.5"
    exits 0 beltbench trace s.yaml
    same "$(cells out y | sort -u | xargs) / $(cells out x | sort -u | xargs)" "0 / 0 1"
}

test_steered_bodies_run_turn_and_jump() {
    scenario "ticks: 600" "generate: {kind: platforms, width: 16}" "steer: 10" \
        "bodies: {count: 1, size: 6, speed: {min: 1, max: 2}}"
    exits 0 beltbench trace s.yaml
    same "$(cells out dx | sort -nu | xargs)" "-2 -1 1 2"
    same "$(cells out dy | sort -n | sed -n 1p)" -4
    same "$(cells out ground | sort -u | xargs)" "0 1"
    validates s.yaml -a naive,keyed-grid,bit-window
}

test_bundled_scenarios_hold() {
    local file
    for file in "$ROOT"/scenarios/play/*.yaml; do
        grep -q '^slow' "$file" || validates "$file"
    done
    validates play/scaling --set generate.width=32 --set bodies.count=200
}

# reaches SCENARIO ALGORITHM TICK BODY X,Y
reaches() {
    exits 0 beltbench trace "play/$1" -a "$2"
    same "$(cells out x "tick=$3" "body=$4"),$(cells out y "tick=$3" "body=$4")" "$5"
}

test_the_flawed_algorithms_have_the_faults_that_the_scenarios_name() {
    reaches long-fall axis-split 40 0 4,196
    reaches ledge-fast-fall axis-split 36 0 12,66
    reaches slope-foot axis-split 24 0 12,12
    reaches slope-crest axis-split 16 0 12,6
    reaches slope-crest corner-probes 8 0 20,5
    reaches slope-descent axis-split 8 0 20,13
    reaches stops-short axis-split 10 0 30,2
    reaches spike corner-probes 20 0 12,18
}

test_a_wrong_fact_fails() {
    local fact
    for fact in "y: 1" "ground: false" "tick: 3, dy: 0"; do
        scenario "$WALL" "$BODY" "expect: [{body: 0, $fact}]"
        exits 1 beltbench validate s.yaml -a naive --format csv
        has out "on line 4"
    done
}

# judged CODE ROW OPTION...
judged() {
    printf '%s\n' tick,body,x,y,dx,dy,ground "$2" >trace.csv
    exits "$1" beltbench validate s.yaml --trace trace.csv "${@:3}"
}

test_tolerance() {
    scenario "ticks: 1" "$WALL" "bodies: [{x: 0, y: 0, dx: 1.5}]"
    judged 0 1,0,1,0,1,0,1
    judged 1 1,0,1.5,0,1.5,0.25,1
    judged 0 1,0,1.5,0,1.5,0.25,1 --tolerance 0.5
    judged 1 1,0,1.6,0,1.5,0.25,1 --tolerance 0.5
    judged 1 1,0,1,0,1,0,0 --tolerance 0.5
    judged 2 1,0,1,0,16777217,0,1 --tolerance 0.5
}

test_random_worlds_pass_the_exact_and_shrink_the_flawed() {
    validates --random 300 --problem play -a keyed-grid,bit-window
    exits 0 beltbench validate --random 50 --problem play -a corner-probes --timeout 120
    shrank_to_at_most 2 1
}

test_plugins_on_the_lone_mover() {
    build_test_plugin lone_mover
    validates --random 100 --problem play --plugin "$PLUGINS/lone_mover.so" -a own-map
    validates play/ledge-from-below --plugin "$PLUGINS/lone_mover.so" -a own-map
    exits 1 beltbench validate play/ledge-from-below --plugin "$PLUGINS/lone_mover.so" -a solid-ledges
    has out "body 0"
}

test_a_program_gets_slopes_and_ledges_unasked() {
    exits 1 beltbench validate play --exec false --format csv
    same "$(cells out verdict algorithm=exec | sort -u)" fail
}

test_show_draws_ledges_and_who_stands() {
    exits 0 beltbench show play/ledge-fast-fall -a naive,axis-split --tick 7
    has out "= ledge"
    has out "@ body that stands"
    has out "! wrong"
}

run_tests

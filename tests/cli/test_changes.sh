#!/usr/bin/env bash
# Bodies and tiles that change: export, programs, plug-ins, tolerances, pictures and shrinking.
# shellcheck source=tests/cli/plugins.sh
source "$(dirname "${BASH_SOURCE[0]}")/plugins.sh"

build_test_plugin ignoring || exit 1
IGNORING=(--plugin "$PLUGINS/ignoring.so")
PROGRAM="lua5.4 '$ROOT/tests/cli/pairs.lua'"
SMALL=(--set generate.bodies=60 --set churn=0.1)

test_export_lists_every_change() {
    exits 0 beltbench export pairs/reused-number
    has out '"body-changes"'
    has out '{"tick": 2, "body": 1, "remove": true}'
    has out '{"tick": 3, "body": 1, "x": 8, "y": 0, "w": 8, "h": 8, "dx": 0, "dy": 0, "layer": 1,'
    exits 0 beltbench export shapes/new-sprite
    has out '{"tick": 2, "body": 0, "w": 2, "h": 5, "sprite": 1}'
    exits 0 beltbench export lookup/rebuilt
    has out '{"tick": 3, "x": -4, "y": 5, "type": "belt", "facing": "north", "speed": 32}'
    has out '"negative-coordinates"'
    exits 0 beltbench export pairs/bounce
    lacks out changes
}

test_exported_changes_give_the_same_run_as_steer_and_churn() {
    beltbench export pairs/steering "${SMALL[@]}" >world.json
    local listed
    listed=$(sed -n '/"changes"/,$p' world.json | tr -d ' \n' | sed 's/^"changes"://; s/}$//; s/:/: /g')
    printf '%s\nchanges: %s\n' "$(cat "$ROOT/scenarios/pairs/steering.yaml")" "$listed" >listed.yaml
    same "$(beltbench once listed.yaml "${SMALL[@]}" --set steer=0 --set churn=0)" \
        "$(beltbench once pairs/steering "${SMALL[@]}")"
    differ "$(beltbench once pairs/steering "${SMALL[@]}" --set steer=0)" \
        "$(beltbench once pairs/steering "${SMALL[@]}")"
}

test_a_program_that_follows_the_export_passes() {
    validates pairs/steering "${SMALL[@]}" --exec "$PROGRAM"
    validates pairs/reused-number pairs/spawn-on-top pairs/grow-at-edge --exec "$PROGRAM"
}

test_an_older_program_gets_changes_only_when_they_are_asked_for() {
    local old=(--exec "$PROGRAM ignore" --without bounce)
    exits 0 beltbench validate --random 30 --problem pairs "${old[@]}" -o rows.csv
    same "$(cells rows.csv verdict)" pass
    exits 0 beltbench validate --random 30 --problem pairs --exec "$PROGRAM" --without bounce \
        --with body-changes -o with.csv
    differ "$(cells with.csv checked)" "$(cells rows.csv checked)"
    exits 1 beltbench validate pairs/reused-number "${old[@]}" --format csv
    has out "--without body-changes"
    exits 1 beltbench validate shapes --exec 'exit 1' --set vary=null --ticks 1 --format csv
    same "$(cells out verdict scenario=shapes/new-sprite)" skipped
    has out "runs only with --with body-changes"
    refuses "goes with \`--exec\`" validate pairs/bounce --with body-changes
}

test_an_older_plugin_is_skipped_with_the_reason() {
    build_test_plugin planted
    exits 0 beltbench validate pairs/bounce pairs/reused-number --plugin "$PLUGINS/planted.so" \
        -a sound --format csv
    same "$(cells out verdict | xargs)" "pass skipped"
    has out "does not support body-changes"
}

test_a_tunnel_trace_has_ticks_only_with_edits() {
    exits 0 beltbench trace tunnel/door -o door.csv
    same "$(cells door.csv hit | xargs)" "1 0 1"
    validates tunnel/door --trace door.csv
    sed 's/^2,0,0,,,48/2,0,0,,,47/' door.csv >wrong.csv
    exits 1 beltbench validate tunnel/door --trace wrong.csv
    has out "tick 2"
    exits 0 beltbench trace tunnel/door --set edits=null --set expect=null
    same "$(head -n 1 out)" body,hit,t,face,x,y
}

test_tolerances_and_laws_follow_the_changes() {
    local option
    for option in --laws --tolerance=0.25; do
        exits 0 beltbench validate --random 60 "${IGNORING[@]}" -a sound "$option" --format csv
        same "$(cells out problem verdict=pass | xargs)" "lookup pairs tunnel shapes"
        exits 1 beltbench validate lookup/rebuilt pairs/grow-at-edge shapes/new-sprite tunnel/door \
            "${IGNORING[@]}" -a no-sets,no-edits "$option" --set expect=null --format csv
        same "$(cells out verdict | sort -u)" fail
    done
}

# The two boxes only touch on tick 3, which they did not with the first body 1.
test_a_touch_is_lawful_only_between_the_bodies_of_that_tick() {
    beltbench trace pairs/reused-number >right.csv
    { cat right.csv && echo 3,0,1; } >touch.csv
    validates pairs/reused-number --set expect=null --trace touch.csv --laws
    { cat right.csv && echo 2,0,1; } >removed.csv
    exits 1 beltbench validate pairs/reused-number --set expect=null --trace removed.csv --laws
}

# catches PROBLEM NAME MOST_CHANGES TEXT
catches() {
    exits 1 beltbench validate --random 500 --problem "$1" "${IGNORING[@]}" -a "$2" -o rows.csv
    lacks rows.csv crashed
    shrank_to_at_most 2 2
    local saved
    saved=$(cells rows.csv saved_as)
    has "$saved" "$4"
    (($(awk -F '[{]tick:' '{ n += NF - 1 } END { print n }' "$saved") <= $3)) || fail "too many changes: $(cat "$saved")"
    ! grep -E 'body: ([3-9]|[0-9]{2})' "$saved" || fail "numbers were not lowered"
    validates "$saved" "${IGNORING[@]}" -a sound
}

test_each_ignored_kind_of_change_is_caught_and_shrunk() {
    local problem
    for problem in lookup pairs shapes; do
        catches $problem no-removals 3 "remove: true"
        catches $problem no-adds 3 "changes"
        catches $problem no-sets 3 "changes"
    done
    catches pairs no-steering 2 "steer: 1"
    catches lookup no-edits 2 "edits"
    catches tunnel no-edits 2 "edits"
}

test_pictures_show_the_bodies_and_tiles_of_their_tick() {
    exits 0 beltbench show tunnel/door --tick 1
    has out wall
    exits 0 beltbench show tunnel/door --tick 2
    lacks out "# wall"
    exits 0 beltbench show pairs/spawn-on-top --tick 1
    lacks out body
    exits 0 beltbench show pairs/spawn-on-top --tick 2
    has out body
    exits 0 beltbench show pairs/steering "${SMALL[@]}" --tick 25
    has out "end at tick 24"
}

test_every_timed_pairs_scene_can_steer() {
    local name
    for name in uniform clustered mixed-sizes mostly-still corridor bullets far-apart fast; do
        validates pairs/$name --set steer=1 --set churn=0.02 --set generate.bodies=200 --ticks 5 \
            -a naive,sorted-grid
    done
}

run_tests

#!/usr/bin/env bash
# shellcheck source=tests/cli/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

# count FILE PATTERN: how often the extended expression matches.
count() {
    has_content "$1"
    { LC_ALL=C grep -aoE -- "$2" "$1" || true; } | wc -l | tr -d ' '
}

# A GIF has one graphic control block a frame; this is its start, with a delay of 5.
frames_in() {
    od -An -v -tx1 "$1" | tr -d '\n' | tr -s ' ' >bytes
    count bytes '21 f9 04 .. 05 00'
}

write_base() {
    cat >base.yaml <<'YAML'
problem: transport
ticks: 400
map: |
  S>d..u>...>
  ...........
  >v...#.....
  ^<.........
legend:
  d: {type: underground-in, facing: east}
  u: {type: underground-out, facing: east}
tiles: [{at: [7, 0], type: splitter, facing: east}]
sinks: [{at: [7, 1]}]
buildings:
  - {at: [8, 0], size: [2, 1], outputs: [[10, 0]], recipe: {out: {gear: 1}, ticks: 30}}
edits: [{tick: 500, at: [1, 3], type: empty}]
YAML
}

test_every_part_of_a_factory_is_drawn() {
    write_base
    exits 0 beltbench show base.yaml
    has out "base.yaml, tick 400"
    for part in "# wall" ": hidden item" "= loop" "U underground" "% splitter" "B building" \
        "e edit to come" "S source" "X sink" "o item" "g gear"; do
        has out "$part"
    done
}

test_an_edit_changes_the_chains() {
    write_base
    exits 0 beltbench show base.yaml --tick 500
    has out "E edit made"
    lacks out "= loop"
}

test_every_item_is_drawn_once() {
    exits 0 beltbench trace transport/full-loop --ticks 9
    cp out trace.csv
    exits 0 beltbench show transport/full-loop --tick 9 -o loop.svg
    # The legend has a sample of each of the two kinds.
    same "$(count loop.svg '<circle')" "$(($(cells trace.csv x tick=9 | wc -l) + 2))"
}

test_an_arm_carries_its_item_along_its_line() {
    cat >arm.yaml <<'YAML'
problem: transport
map: |
  >...>
items: [{at: [0, 0], offset: 120, kind: iron}]
arms: [{from: [0, 0], to: [4, 0], every: 100}, {from: [4, 0], every: 1, kind: coal}]
YAML
    exits 0 beltbench show arm.yaml --tick 0
    has out "+ arm"
    has out "A arm that consumes"
    same "$(count out '\+i\+')" 0
    exits 0 beltbench show arm.yaml --tick 21
    same "$(count out '[^+]\+{3,7}i\+{15,}>')" 1
    exits 0 beltbench show arm.yaml --tick 81
    same "$(count out '\+{15,}i\+{2,7}>')" 1
    exits 0 beltbench show arm.yaml --tick 110
    same "$(count out '\+i\+')" 0
    has out "i iron"
}

test_the_wiggle_shows_as_uneven_gaps() {
    exits 0 beltbench show transport/wiggle -a gap --tick 16
    same "$(count out '[o!]--[o!]')" 0
    exits 0 beltbench show transport/wiggle -a gap,unordered --tick 16
    has out "!--!"
    has out "First fault of unordered: tick 1,"
}

test_the_bullet_is_beyond_the_wall_on_one_side_only() {
    exits 0 beltbench show tunnel/bullet -a endpoint,naive
    same "$(count out 'naive +endpoint')" 1
    same "$(count out '\[@0\]\.+ +< +> .*\[\?\?\]-+!0')" 1
}

test_the_picture_is_of_the_first_fault_unless_a_tick_is_named() {
    exits 0 beltbench show pairs/crossing -a naive,corner-test
    has out "pairs/crossing, tick 3"
    has out "[] first fault"
    exits 0 beltbench show pairs/crossing -a naive,corner-test --tick 2
    has out "First fault of corner-test: tick 3"
    lacks out "[] first fault"
    exits 0 beltbench show pairs/crossing -a naive,sweep-prune
    has out "The two agree"
}

test_terrain_is_drawn_as_it_is_at_the_tick() {
    exits 0 beltbench show shapes/digging --tick 0 --window 0,8,16,8
    local before
    before=$(count out '#')
    exits 0 beltbench show shapes/digging --window 0,8,16,8
    [ "$before" -gt 0 ] || fail "there was no terrain to dig"
    same "$(count out '#')" 0
}

test_a_sparse_world_gets_a_window_on_its_fault() {
    cat >sparse.yaml <<'YAML'
problem: tunnel
tiles: [{at: [-100000, -100000], type: wall}, {at: [100000, 100000], type: wall}]
bodies: [{x: -799960, y: -800000, dx: 1}, {x: 799980, y: 800000, dx: 40}]
YAML
    exits 0 beltbench show sparse.yaml -a naive,endpoint
    has out "[] first fault"
    has out "# wall"
    has out "This is --window 9999"
    exits 0 beltbench show sparse.yaml --window=-100002,-100002,12,4
    has out "# wall"
    has out "o0"
}

test_any_window_fits_the_page() {
    local window
    for window in 0,0,2000000000,2000000000 -2000000000,-2000000000,2000000000,1 1,0,1,1; do
        for scenario in transport/wiggle shapes/ring lookup/sliver; do
            exits 0 beltbench show $scenario --window $window
            same "$(count out '^.{101}')" 0
        done
    done
}

test_a_million_items_need_no_oracle() {
    exits 0 beltbench show transport/lines --tick 1 --timeout 600
    has out "o item"
    has out "This is --window"
    refuses "took over 0.2 s" show transport/lines -a naive --timeout 0.2
    refuses "choose a smaller --window" show transport/lines --tick 0 --window 0,0,100,400 --timeout 600
}

test_colour_is_only_for_a_terminal_that_wants_it() {
    TERM=xterm exits 0 beltbench show tunnel/bullet
    lacks out $'\033'
    script --version 2>/dev/null | grep -q util-linux || return 0
    TERM=xterm NO_COLOR='' exits 0 script -qec "beltbench show tunnel/bullet" /dev/null </dev/null
    has out $'\033[0;1;33m@'
    TERM=xterm NO_COLOR=1 exits 0 script -qec "beltbench show tunnel/bullet 2>err" /dev/null </dev/null
    has out "tunnel/bullet"
    lacks out $'\033'
}

test_a_gif_has_its_frames() {
    exits 0 beltbench show transport/wiggle -a gap,unordered --frames 5 --every 2 -o wiggle.gif
    same "$(head -c 6 wiggle.gif)" GIF89a
    same "$(frames_in wiggle.gif)" 5
    empty "$(cat out err)"
}

test_names_stay_text() {
    # shellcheck disable=SC2016 # the backticks are part of the name
    local name='<b>&"`touch ran`'
    printf '%s\n' "problem: transport" "map: |" "  >>" "items: {fill: 1, kind: '$name'}" >"$name.yaml"
    exits 0 beltbench show "$name.yaml" -o named.svg
    lacks named.svg "<b>"
    same "$(count named.svg '&lt;b&gt;&amp;&quot;')" 3
    exits 0 beltbench show "$name.yaml" --frames 1 -o named.gif
    [ ! -e ran ] || fail "gnuplot ran a name"
}

test_a_failure_keeps_the_old_file() {
    echo old >kept.gif
    exits 2 env PATH=/nonexistent "$BELTBENCH" show tunnel/bullet -o kept.gif
    has err "a GIF needs gnuplot"
    same "$(cat kept.gif)" old
    same "$(echo kept* .kept*)" "kept.gif .kept*"
}

test_bad_usage_is_explained() {
    refuses "one or two algorithms" show tunnel/bullet -a naive,endpoint,substep-2
    refuses ".svg, .gif or .txt" show tunnel/bullet -o bullet.png
    refuses "needs X,Y,W,H" show tunnel/bullet --window 1,2,3
    refuses "needs X,Y,W,H" show tunnel/bullet --window 1,2,3,4,5
    refuses "W of --window" show tunnel/bullet --window 1,2,0,4
    refuses "add -o FILE.gif" show tunnel/bullet --frames 3
    refuses "--tick" show tunnel/bullet --tick -1
}

run_tests

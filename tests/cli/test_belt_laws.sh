#!/usr/bin/env bash
# The belt laws: on traces small enough to work out on paper, and on the gallery of designs in
# plugins/belt_designs.c. WORLDS=2000 in the environment gives the sound designs the long run.
# shellcheck source=tests/cli/plugins.sh
source "$(dirname "${BASH_SOURCE[0]}")/plugins.sh"

build_plugin belt_designs "$ROOT/tests/cli/plugins/belt_designs.c" -I "$ROOT/core" \
    "$BUILD_DIR/core/libbeltbench.a" -pthread -lm
GALLERY=(--plugin "$PLUGINS/belt_designs.so" --laws --format csv)
HEADER=tick,x,y,lane,offset,kind

# splitter_world SETTINGS: one iron item, a tile before a splitter.
splitter_world() {
    cat >world.yaml <<END
problem: transport
ticks: 120
legend: {s: {type: splitter, facing: east$1}}
map: |
  >s>
  ..>
items: [{at: [0, 0], offset: 0, kind: iron}]
END
}

# rides STOP [WAIT]: the item goes along the top row at 8 a tick, as far as position STOP. It waits
# for WAIT ticks in the splitter's way in.
rides() {
    awk -v header=$HEADER -v stop="$1" -v wait="${2-0}" 'BEGIN {
        print header
        for (tick = 1; tick <= 120; tick++) {
            if (at != 376 || wait-- <= 0) at = at + 8 > stop ? stop : at + 8
            x = at < 768 ? int(at / 256) : 2
            print tick "," x ",0,center," at - x * 256 ",iron"
        }
    }' >trace.csv
}

# judged pass|LAW OPTION...
judged() {
    local code=1 wanted="fail$1=1"
    [ "$1" != pass ] || code=0 wanted=pass
    exits $code beltbench validate world.yaml --trace trace.csv --laws --format csv "${@:2}"
    same "$(cells out verdict)$(cells out faults_by_law)" "$wanted"
}

test_a_splitter_may_wait_for_less_than_a_second() {
    splitter_world ''
    rides 383
    judged idle
    has out "the splitter at [1, 0]"
    judged pass --allow idle
    rides 767 59
    judged pass
    judged idle --set tick_rate=30
    rides 767 60
    judged idle
}

test_an_item_may_stop_at_the_offset_just_past_its_tile() {
    splitter_world ''
    rides 768
    judged pass
    rides 769
    exits 1 beltbench validate world.yaml --trace trace.csv --laws
    has out "is on no lane"
}

test_no_tolerance_lets_a_belt_run_slowly_or_stand_still() {
    local options=(validate world.yaml --trace trace.csv --laws --format csv)
    printf '%s\n' 'problem: transport' 'ticks: 20' 'map: ">>>"' 'items: [{at: [0, 0]}]' >world.yaml
    beltbench trace world.yaml --set speed=6 >trace.csv
    exits 0 beltbench "${options[@]}" --tolerance 0.25
    beltbench trace world.yaml --set speed=5 >trace.csv
    exits 1 beltbench "${options[@]}" --tolerance 0.25
    same "$(cells out faults_by_law)" stalled=20
    { echo $HEADER && seq -f %g,0,0,center,0,item 20; } >trace.csv
    exits 1 beltbench "${options[@]}" --tolerance 100
    same "$(cells out faults_by_law)" stalled=20
}

test_a_shrunk_world_breaks_the_same_law() {
    exits 1 beltbench validate --random 200 --problem transport "${GALLERY[@]}" -a dead_sink
    has err "which shrinks to"
    exits 1 beltbench validate "$(cells out saved_as)" "${GALLERY[@]}" -a dead_sink
    has out "breaks \`idle\`"
}

test_a_filter_is_obeyed() {
    rides 767
    splitter_world ', filter: iron, output_priority: left'
    judged pass
    splitter_world ', filter: iron, output_priority: right'
    judged wrong-kind
    has out "the wrong way at a filter"
}

test_a_program_that_prints_only_a_header_is_idle() {
    exits 1 beltbench validate transport/rate --exec "echo $HEADER" --laws --format csv
    same "$(cells out verdict | uniq)" fail
    same "$(cells out first_fault | cut -d: -f1 | uniq)" "breaks \`idle\`"
}

# The program prints a sound design's trace, with a fraction added to each offset.
test_a_sound_program_passes() {
    beltbench trace transport/workshop --plugin "$PLUGINS/belt_designs.so" -a reversed >whole.csv
    validates transport/workshop --set speed=8 --laws --exec "sed -E '2,\$s/(,[a-z]+)\$/.25\\1/' whole.csv"
    exits 1 beltbench validate transport/workshop --set speed=8 --trace whole.csv
}

test_the_heading_counts_only_the_facts_held_against_the_design() {
    exits 0 beltbench validate transport/wiggle -a gap
    has out "2 of \`expect\`"
    exits 0 beltbench validate transport/wiggle -a gap --laws
    has out "1 of \`expect\`"
    exits 0 beltbench validate transport/wiggle -a gap --laws --ticks 8
    lacks out "of \`expect\`"
    exits 0 beltbench validate transport/wiggle -a gap --tolerance 1
    lacks out "of \`expect\`"
}

test_the_flawed_built_ins_break_a_law() {
    exits 0 beltbench validate transport/wiggle transport/full-loop -a unordered --laws --format csv
    same "$(cells out verdict | uniq)" flawed
    same "$(cells out first_fault | cut -d: -f1 | uniq)" "breaks \`stalled\`"
    exits 0 beltbench validate transport/joint -a segment-blind --laws --format csv
    same "$(cells out first_fault | cut -d: -f1 | uniq)" "breaks \`spacing\`"
}

test_sound_designs_pass_random_worlds() {
    local worlds=(--random "${WORLDS:-40}" --problem transport)
    validates "${worlds[@]}" "${GALLERY[@]}" -a floats,reversed,plain,stops_short
    same "$(cells out verdict | xargs)" "pass pass pass pass"
}

test_sound_designs_pass_the_bundled_scenarios() {
    local scenarios=(transport/{pace,workshop,t-merge,splitter-drain,full-loop,jam-clears,remove-end,arm-pace,arm-filter,arm-workshop})
    validates "${scenarios[@]}" --set speed=8 "${GALLERY[@]}" -a floats,reversed,plain,stops_short
    same "$(cells out verdict | uniq)" pass
}

# It is sound, but it does not reach the rate that this scenario asks for.
test_plain_insertion_misses_a_rate_that_needs_a_window() {
    exits 1 beltbench validate transport/rate "${GALLERY[@]}" -a plain
    same "$(cells out verdict | xargs)" "pass pass fail pass"
    has out "passed 20 items/s on ticks 151 to 300"
}

# breaks LAW DESIGN SCENARIO [PATTERN]: in random worlds it may break any law of the pattern first.
breaks() {
    exits 1 beltbench validate "transport/$3" --set speed=8 "${GALLERY[@]}" -a "$2"
    same "$2 $(cells out first_fault | cut -d: -f1 | uniq)" "$2 breaks \`$1\`"
    exits 1 beltbench validate --random 200 --problem transport "${GALLERY[@]}" -a "$2" --no-shrink
    [[ $(cells out first_fault) =~ ^breaks\ .(${4-$1}).: ]] || fail "$2 should break ${4-$1}"
}

test_designs_that_stall() {
    breaks stalled stands_still full-loop 'stalled|idle'
    breaks stalled moves_rear_first wiggle
    breaks stalled freezes_full_loops full-loop
    breaks stalled slows_on_curves rate
}

test_designs_that_idle() {
    breaks idle shows_nothing rate 'idle|motion'
    breaks idle dead_source rate
    breaks idle dead_sink rate
    breaks idle dead_side_load t-merge
    breaks idle dead_splitter splitter-drain
    breaks idle dead_building workshop
}

test_designs_that_act_too_often() {
    breaks too-often eager_source pace
    breaks too-often eager_sink pace
    breaks too-often instant_recipe workshop
    breaks too-often free_recipe workshop
    breaks over-rate forgets_leavers pace
}

test_designs_that_mix_up_kinds() {
    breaks wrong-kind ignores_filters splitter-settings
    breaks wrong-kind ignores_source_kind pace
    breaks wrong-kind wrong_product workshop
}

test_designs_that_fall_short_of_a_rate() {
    breaks under-rate slow_source rate
    breaks under-rate slow_sink rate
    # Turns are a design's own choice, until a scenario expects the rates that fair turns give.
    exits 1 beltbench validate transport/t-merge "${GALLERY[@]}" -a unfair_merge
    same "$(cells out faults_by_law | uniq)" under-rate=1
}

test_designs_that_lose_or_crowd_items() {
    breaks conservation copying_splitter balancer
    breaks conservation leaking_side_load t-merge
    breaks spacing packs_too_tight joint
    breaks motion too_fast rate
}

test_arms_that_never_work() {
    breaks idle dead_arm arm-pace
    breaks idle stuck_arm arm-pace
    exits 1 beltbench validate transport/arm-workshop "${GALLERY[@]}" -a dead_arm,stuck_arm
    same "$(cells out verdict | xargs)" "fail fail"
}

test_arms_that_break_their_pace() {
    breaks too-often eager_arm arm-pace
    exits 1 beltbench validate transport/arm-pace "${GALLERY[@]}" -a slow_arm
    same "$(cells out first_fault | cut -d: -f1 | uniq)" "breaks \`under-rate\`"
}

test_arms_that_take_what_they_may_not() {
    breaks motion long_arm arm-pace
    breaks motion digging_arm arm-filter
    breaks wrong-kind careless_arm arm-filter
}

test_arms_that_lose_or_copy_their_item() {
    breaks conservation dropping_arm arm-pace
    breaks conservation copying_arm arm-pace 'conservation|idle'
}

test_a_world_with_arms_shrinks_to_one_arm_near_the_origin() {
    exits 1 beltbench validate --random 200 --problem transport "${GALLERY[@]}" -a dropping_arm
    local saved
    saved=$(cells out saved_as)
    same "$(grep -o 'from: \[-\?[0-9], -\?[0-9]\]' "$saved" | wc -l)" 1
    exits 1 beltbench validate "$saved" "${GALLERY[@]}" -a dropping_arm
    has out "breaks \`conservation\`"
}

run_tests

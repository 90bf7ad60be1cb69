#!/usr/bin/env bash
# Arms in scenarios, exports, `flow`, `balance` and blueprints. test_belt_laws.sh has their laws.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "$0")/lib.sh"

# world ARMS [KEYS]: a fed belt that ends at [2, 0], and a drained one below it. Arms are on line 7.
world() {
    printf '%s\n' 'problem: transport' 'lanes: 2' 'map: |' '  S>>' '  ...' '  ..>>X' "arms: [$1]" "${2-}" >s.yaml
}

refused() {
    world "$1" "${3-}"
    exits 2 beltbench validate s.yaml
    has err "$2"
}

test_a_bad_arm_is_refused_with_its_place() {
    refused '{to: [2, 2]}' "\`from\`"
    has err s.yaml:7:
    refused '{from: [2, 1]}' "the arm from [2, 1]"
    has err s.yaml:7:
    refused '{from: [2, 0], to: [9, 9]}' "the arm from [2, 0]"
    refused '{from: [2, 0], to: [2, 0]}' "the arm from [2, 0]"
    refused '{from: [2, 0], every: 0}' every
    refused '{from: [2, 0], lane: left}' "\`lane\`"
    refused '{from: [2, 0], from_lane: center}' "\`left\` or \`right\`"
    refused '{from: [2, 0], to_lane: left}' "\`to_lane\` needs a \`to\`"
    refused '{from: [2, 0]}' "there is no arm at [1, 0]" 'expect: [{arm: [1, 0], items_per_s: 1}]'
    exits 2 beltbench validate transport/arms --set items.count=600 --set generate.arms.per_item=1
    has err "600 arms do not fit"
}

test_a_fact_about_an_arm_can_hold_and_fail() {
    world '{from: [2, 0], to: [2, 2], every: 30}' 'expect: [{arm: [2, 0], items_per_s: 2}]'
    exits 0 beltbench validate s.yaml -a gap
    world '{from: [2, 0], to: [2, 2], every: 31}' 'expect: [{arm: [2, 0], items_per_s: 2}]'
    exits 1 beltbench validate s.yaml -a gap
    has out "the arm at [2, 0]: expected 2"
}

test_the_benchmark_has_its_arms_and_agrees_when_small() {
    local small=(transport/arms --set items.count=2000 --set generate.arms.per_item=0.05)
    same "$(beltbench export "${small[@]}" | grep -c '"from"')" 100
    exits 0 beltbench validate "${small[@]}" --set warmup=60 --ticks 40 --timeout 120 --format csv
    same "$(cells out verdict | sort -u)" pass
}

test_an_export_has_every_field() {
    world '{from: [2, 0], to: [2, 2], every: 26, kind: iron, from_lane: left, to_lane: right}, {from: [1, 0]}'
    exits 0 beltbench export s.yaml
    has out '{"from": {"x": 2, "y": 0, "lanes": ["left"]}, "to": {"x": 2, "y": 2, "lane": "right"}, "every": 26, "kind": "iron"}'
    has out '{"from": {"x": 1, "y": 0, "lanes": ["left", "right"]}, "every": 1}'
    has out '    "arms"'
}

test_a_program_that_ignores_arms_never_passes() {
    world ''
    beltbench trace s.yaml >without.csv
    world '{from: [2, 0], to: [2, 2], every: 26}'
    exits 1 beltbench validate s.yaml --exec 'cat without.csv' --format csv
    has out "--without arms"
    exits 1 beltbench validate s.yaml --exec 'cat without.csv' --laws --format csv
    has out "the arm at [2, 0] could have acted"
    exits 1 beltbench validate s.yaml --exec "echo '# lacks: arms'" --format csv
    same "$(cells out verdict)" skipped
}

test_random_worlds_have_arms_only_for_a_program_that_asks() {
    local program="grep -q '\"from\"' && touch seen; echo tick"
    local options=(validate --problem transport --random 1 --no-shrink --exec "$program") seed
    for seed in 1 2 3 4 5; do
        beltbench "${options[@]}" --seed $seed >out 2>err || true
    done
    [ ! -e seen ] || fail "it was given arms"
    for seed in 1 2 3 4 5; do
        beltbench "${options[@]}" --seed $seed --with arms >out 2>err || true
    done
    [ -e seen ] || fail "it was given no arms"
}

test_flow_measures_arms_and_finds_them_at_the_head_of_a_queue() {
    world '{from: [2, 0], to: [2, 2], every: 30}, {from: [2, 0], every: 60}, {from: [1, 0], kind: coal}'
    exits 0 beltbench flow s.yaml --format csv
    same "$(cells out items_per_s role=arm | xargs) $(cells out capacity_per_s role=arm x=2 | uniq)" "0 2 1 3"
    same "$(cells out items_per_s role=sink | xargs)" "0 2"
    same "$(cells out bottleneck role=source | uniq) $(cells out bottleneck_x role=source | uniq)" "arm 2"
    exits 0 beltbench flow s.yaml
    has out "Arms take 3.00."
}

test_flow_counts_the_arms_of_a_program() {
    world '{from: [2, 0], to: [2, 2], every: 30}'
    beltbench trace s.yaml --ticks 2101 >trace.csv
    exits 0 beltbench flow s.yaml --exec 'cat trace.csv' --warmup 300 --ticks 600 --format csv
    same "$(cells out items_per_s role=arm)" 2
}

# The arm has the same number as the first input, whose rate must not include the arm's.
test_balance_runs_the_arms() {
    printf '%s\n' 'problem: transport' 'map: |' '  >>>' '  ...' '  >>>' >s.yaml
    exits 0 beltbench balance s.yaml --format csv
    same "$(cells out inputs) $(cells out outputs)" "2 2"
    echo 'arms: [{from: [1, 0], to: [0, 2], every: 16}]' >>s.yaml
    exits 0 beltbench balance s.yaml --format csv
    same "$(cells out inputs) $(cells out outputs) $(cells out output_balanced) $(cells out full_throughput)" "1 2 yes yes"
}

# blueprint VERSION INSERTER_FIELDS: belts at y = 0, 2 and 4 run east, and the inserter is at x = 0.
blueprint() {
    local east=$(($1 * 2)) belts="" x y
    for y in 0 2 4; do
        for x in 0 1; do
            belts+=", {\"name\": \"transport-belt\", \"direction\": $east, \"position\": {\"x\": $x.5, \"y\": $y.5}}"
        done
    done
    echo "{\"blueprint\": {\"version\": $(($1 << 48)), \"entities\": [{$2}$belts]}}" >b.json
    exits 0 beltbench export b.json
}

at() {
    echo "\"position\": {\"x\": 0.5, \"y\": $1.5}"
}

arm_is() {
    same "$(grep '"from"' out | sed 's/, "lanes": [^]]*]//' | tr -d '"{} ')" "$1"
}

test_an_inserter_takes_from_where_it_points() {
    blueprint 1 "\"name\": \"inserter\", $(at 1)"
    arm_is from:x:0,y:0,to:x:0,y:2,every:72
    blueprint 1 "\"name\": \"fast-inserter\", \"direction\": 4, $(at 1)"
    arm_is from:x:0,y:2,to:x:0,y:0,every:26
    blueprint 2 "\"name\": \"burner-inserter\", \"direction\": 8, $(at 3)"
    arm_is from:x:0,y:4,to:x:0,y:2,every:78
    blueprint 2 "\"name\": \"long-handed-inserter\", $(at 2)"
    arm_is from:x:0,y:0,to:x:0,y:4,every:50
}

test_an_inserter_keeps_its_filter() {
    local filters='"filters": [{"index": 1, "name": "coal"}]'
    blueprint 1 "\"name\": \"filter-inserter\", $filters, $(at 1)"
    arm_is from:x:0,y:0,to:x:0,y:2,every:26,kind:coal
    blueprint 2 "\"name\": \"inserter\", \"use_filters\": true, $filters, $(at 1)"
    arm_is from:x:0,y:0,to:x:0,y:2,every:72,kind:coal
    blueprint 2 "\"name\": \"inserter\", $filters, $(at 1)"
    arm_is from:x:0,y:0,to:x:0,y:2,every:72
    blueprint 1 "\"name\": \"filter-inserter\", \"filter_mode\": \"blacklist\", $filters, $(at 1)"
    arm_is from:x:0,y:0,to:x:0,y:2,every:26
    has err "blacklist is ignored"
}

test_only_an_inserter_between_belts_is_kept() {
    blueprint 1 "\"name\": \"fast-inserter\", $(at 1)"
    exits 0 beltbench flow b.json
    has out "In all, 30.00 items/s come from sources and 30.00 reach sinks. Arms take 2.3"
    lacks out "belts alone"
    local fields
    for fields in "$(at 5)" "\"direction\": 1, $(at 1)" "\"drop_position\": [0, 3], $(at 1)" '"position": {"x": 1e9, "y": 0}'; do
        blueprint 1 "\"name\": \"inserter\", $fields"
        lacks out '"from"'
        has err "left out, as they are not modelled: inserter (1)"
    done
    exits 0 beltbench flow b.json
    has out "belts alone"
}

test_competing_filter_arms_go_by_the_name_of_their_kind() {
    local iron='{from: [1, 0], to: [1, 2], every: 20, kind: iron}'
    local coal='{from: [1, 4], to: [1, 2], every: 20, kind: coal}'
    local arms
    printf '%s\n' 'problem: transport' 'ticks: 21' 'insertion: exact' 'map: |' '  >>>' '  ...' '  >>>' '  ...' '  >>>' \
        'items: [{at: [1, 0], offset: 100, kind: iron}, {at: [1, 4], offset: 100, kind: coal}]' \
        'tiles: [{at: [5, 0], type: splitter, facing: east, filter: iron}]' >s.yaml
    for arms in "$iron, $coal" "$coal, $iron"; do
        exits 0 beltbench trace s.yaml --set "arms=[$arms]"
        same "$(grep '^21,' out)" 21,1,2,center,128,coal
    done
}

run_tests

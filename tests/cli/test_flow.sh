#!/usr/bin/env bash
# The flow command.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "$0")/lib.sh"

# flow_of KEYS ROW...: measures a map, with one line of further keys.
flow_of() {
    printf 'problem: transport\n%s\nmap: |\n' "$1" >s.yaml
    printf '  %s\n' "${@:2}" >>s.yaml
    exits 0 beltbench flow s.yaml --format csv
}

# held_at "CAUSE X Y" [COLUMN=VALUE...]
held_at() {
    local column found=()
    for column in bottleneck bottleneck_x bottleneck_y; do
        found+=("$(cells out $column role=source "${@:2}")")
    done
    same "${found[*]}" "$1"
}

test_rates_of_the_oracle_at_four_speeds() {
    exits 0 beltbench flow transport/spill -a naive --warmup 200 --ticks 480 --format csv
    has out "scenario,params,role,x,y,lane,kind,items_per_s,"
    same "$(cells out items_per_s role=sink | xargs)" "7.5 7.5 15 15 20 22.5 30 30"
    same "$(cells out warmup | sort -u) $(cells out ticks | sort -u)" "200 480"
}

test_lanes_and_kinds_have_their_own_rows() {
    flow_of 'lanes: 2
sources: [{at: [0, 0], lane: left, kind: a, every: 20}, {at: [0, 0], lane: left, kind: b, every: 40}]' '>>X'
    same "$(cells out items_per_s role=sink | xargs)" "3 1.5 0"
    same "$(cells out share role=sink kind=a)" 0.4
    same "$(cells out lane role=sink items_per_s=0)" right
    empty "$(cells out bottleneck | sort -u)"
}

test_it_waits_for_a_long_belt_to_back_up() {
    printf '%s\n' 'problem: transport' 'generate: {kind: lines, lines: 1, length: 60, feed: none, drain: false}' \
        'sinks: [{at: [59, 0], every: 10}]' 'sources: [{at: [0, 0], every: 9}]' >s.yaml
    exits 0 beltbench flow s.yaml --format csv
    same "$(cells out items_per_s | xargs)" "6 6"
    held_at "sink 59 0"
}

test_each_kind_of_bottleneck_is_placed() {
    flow_of 'speed: 16
legend: {b: {type: belt, facing: east, speed: 8}}' 'S>>>b>>X'
    held_at "slower-belt 4 0"
    flow_of '' 'S>>v' '..>>>'
    held_at "dead-end 4 1"
    flow_of '' 'S>>>X' '..^' '..S'
    held_at "no-gap 2 0" y=1
    flow_of 'legend: {s: {type: splitter, facing: east}}' 'S>s>X' 'S>'
    held_at "splitter 2 0" y=1
    flow_of 'legend: {s: {type: splitter, facing: east}}
sinks: [{at: [4, 1], every: 60}]' 'S>s' '...>>'
    held_at "sink 4 1"
    flow_of '' 'S>>>v' '..^<<'
    held_at "ring 2 1"
    exits 0 beltbench flow transport/workshop --set speed=8
    has out "Bottleneck at [2, 0], for the source at [0, 0]: the building"
}

test_a_source_that_loses_its_belt_has_no_capacity() {
    flow_of 'edits: [{tick: 5000, at: [1, 0], type: empty}]' 'S>>X'
    same "$(cells out items_per_s | xargs)" "0 0"
    empty "$(cells out capacity_per_s role=source)"
}

# ends BLUEPRINT ROLE: the tiles of its sources or sinks.
ends() {
    exits 0 beltbench flow "$ROOT/tests/levels/$1.txt" --format csv
    paste -d, <(cells out x "role=$2" lane=left) <(cells out y "role=$2" lane=left) | xargs
}

test_a_blueprint_is_fed_and_drained_where_its_author_meant() {
    same "$(ends stub-belt source)" "0,0 3,2"
    same "$(ends loader-sideload source)" "0,0 1,2"
    local name
    for name in unpaired-exit-input unpaired-entry-output; do
        exits 0 beltbench flow "$ROOT/tests/levels/$name.txt"
        has out "30.00 reach sinks"
        lacks out "belts alone"
    done
}

test_what_a_blueprint_leaves_unsaid_or_unmodelled_is_said() {
    exits 0 beltbench flow "$ROOT/tests/levels/no-version.txt"
    has err "directions are read as before 2.0"
    local belt='{"name": "transport-belt", "position": {"x": 0, "y": 0}, "control_behavior": {}}'
    echo "{\"blueprint\": {\"entities\": [$belt, {\"name\": \"inserter\"}]}}" >machine.json
    exits 0 beltbench flow machine.json
    has out "these rates are for its belts alone"
    lacks err circuit
}

test_refusals() {
    refuses "is a lookup scenario" flow lookup/sliver
    refuses "has no source, sink or arm" flow transport/full-loop
    refuses "takes one algorithm" flow transport/wiggle -a gap,event
    refuses "--warmup" flow transport/wiggle --warmup -1
    refuses "no ticks" flow transport/wiggle --ticks 0
}

run_tests

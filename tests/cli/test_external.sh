#!/usr/bin/env bash
# export, validate --trace and validate --exec.
# shellcheck source=tests/cli/shrinking.sh
source "$(dirname "${BASH_SOURCE[0]}")/shrinking.sh"

LUA=$ROOT/docs/examples/lua
SMALL=(lookup/pico8-screen --ticks 3)

one_body() {
    printf 'problem: lookup\nticks: 2\nmap: |\n  >\nbodies: [{x: 0, y: 0}]\n' >one.yaml
}

# rejects MESSAGE ROW...: as a trace of one.yaml.
rejects() {
    printf '%s\n' tick,body,x,y,belt_x,belt_y "${@:2}" >bad.csv
    refuses "$1" validate one.yaml --trace bad.csv
}

test_a_trace_of_each_problem_passes_in_any_order_and_a_flawed_one_fails() {
    local case name world
    for case in lookup/top-left pairs/corner-test tunnel/endpoint shapes/bounding-box \
        transport/segment-blind play/corner-probes; do
        name=${case#*/}
        exits 0 beltbench validate --random 200 --problem "${case%/*}" -a "$name" -o rows.csv
        world=$(cells rows.csv saved_as)
        beltbench trace "$world" | { read -r header && echo "$header" && sort -r; } >right.csv
        exits 0 beltbench validate "$world" --trace right.csv --format csv
        same "$(cells out algorithm verdict=pass)" trace
        beltbench trace "$world" -a "$name" | exits 1 beltbench validate "$world" --trace - --format csv
        same "$(cells out first_fault)" "$(cells rows.csv first_fault)"
    done
}

test_rows_that_are_missing_or_repeated_are_faults() {
    beltbench trace "${SMALL[@]}" -o right.csv
    sed '$d' right.csv >short.csv
    exits 1 beltbench validate "${SMALL[@]}" --trace short.csv --format csv
    same "$(cells out faults)" 1
    has out "tick 3, body 49"
    sed '2p' right.csv >long.csv
    exits 1 beltbench validate "${SMALL[@]}" --trace long.csv --format csv
    same "$(cells out faults verdict=fail)" 1
    exits 1 beltbench validate "${SMALL[@]}" --trace long.csv --laws
    has out "answered twice"
}

test_a_trace_as_a_spreadsheet_saves_it() {
    one_body
    printf '\xef\xbb\xbfBody;Tick;X;Y;Belt X;Belt Y;remark\r\n0;1;0,25;0;0;0;ok\r\n\r\n0;2;0,5;0;0;0;\r\n' >t.csv
    validates one.yaml --trace t.csv
}

test_a_malformed_trace_is_refused_with_its_place() {
    one_body
    rejects "bad.csv:2:5: \`x\` must be a number" 1,0,nan,0,0,0
    rejects "\`x\` needs a value" 1,0,,0,0,0
    rejects "\`belt_y\` needs a value" 1,0,0.25,0,0,
    rejects "\`belt_y\` must be empty" 1,0,0.25,0,,0
    rejects "\`body\` cannot be \`-1\`" 1,-1,0.25,0,0,0
    rejects "ticks count from 1" 0,0,0,0,,
    rejects "ends at tick 2" 3,0,0,0,,
    echo tick,body,x,y >bad.csv
    refuses belt_x validate one.yaml --trace bad.csv
    refuses absent.csv validate one.yaml --trace absent.csv
}

test_a_trace_is_of_the_first_parameter_set() {
    beltbench trace "${SMALL[@]}" --vary speed=16,8 -o first.csv 2>err
    exits 0 beltbench validate "${SMALL[@]}" --vary speed=16,8 --trace first.csv --format csv
    same "$(cells out params)" speed=16
    exits 1 beltbench validate "${SMALL[@]}" --set speed=8 --trace first.csv
    has out "tick 1, body"
}

test_export_works_everything_out() {
    printf '%s\n' 'problem: tunnel' 'origin: [-1, 2]' 'map: |' '  .#' \
        'bodies: [{x: -0.00390625, y: 1000000, h: 2.5, dx: 3}]' >wall.yaml
    exits 0 beltbench export wall.yaml
    has out '{"x": 0, "y": 2, "type": "wall"}'
    has out '{"x": -0.00390625, "y": 1000000, "w": 8, "h": 2.5, "dx": 3, "dy": 0}'
    printf '%s\n' 'problem: transport' 'lanes: 2' 'ticks: 5' 'warmup: 2' 'map: |' '  S>X' \
        'items: [{at: [1, 0], lane: left, offset: 9, kind: "a\"b"}]' >belt.yaml
    exits 0 beltbench export belt.yaml
    has out '"ticks": 7'
    has out '{"x": 1, "y": 0, "lanes": ["left", "right"], "every": 1}'
    has out '"lane": "left", "offset": 9, "kind": "a\"b"}'
}

test_the_lua_example() {
    local method
    for method in naive keyed; do
        exits 0 beltbench validate "${SMALL[@]}" --exec "lua5.4 '$LUA/lookup.lua' $method" --format csv
        same "$(cells out checked algorithm=exec verdict=pass)" 150
        exits 0 beltbench validate --random 40 --problem lookup --timeout 60 \
            --exec "lua5.4 '$LUA/lookup.lua' $method" --format csv
        same "$(cells out verdict)" pass
    done
    RUNS=2 exits 0 "$LUA/time.sh" "${SMALL[@]}"
    has out "times faster than"
}

test_a_fault_in_a_program_is_shrunk() {
    sed 's/area > best_area/area > 0 and area >= best_area/' "$LUA/lookup.lua" >"it's.lua"
    local command="lua5.4 \"it's.lua\" naive"
    exits 1 beltbench validate --random 100 --problem lookup --exec "$command"
    shrank_to_at_most 2 1
    has out "First fault of exec"
    replays 1
    validates --random 30 --problem lookup --exec "$command" --laws
}

test_a_program_can_do_without_features() {
    exits 0 beltbench validate --random 30 --problem lookup --without any-body-size --format csv \
        --exec "! grep -q any-body-size \"\$BELTBENCH_WORLD\" && lua5.4 '$LUA/lookup.lua' keyed"
    same "$(cells out verdict)" pass
    refuses "did you mean \`splitters\`" validate "${SMALL[@]}" --exec true --without splitter
}

test_a_program_that_fails_gets_a_failed_row_and_leaves_nothing_behind() {
    one_body
    mkdir scratch
    export TMPDIR=$PWD/scratch
    exits 1 beltbench validate one.yaml --exec 'echo oops >&2; exit 3' --format csv
    has out "exited with code 3"
    has err oops
    exits 1 beltbench validate one.yaml --exec no-such-program
    has out "could not be started"
    exits 1 beltbench validate one.yaml --exec 'echo hello'
    has out "its output"
    exits 1 beltbench validate one.yaml --exec 'sleep 600' --timeout 0.3 --format csv
    same "$(cells out verdict)" skipped
    exits 1 beltbench validate --random 1 --problem tunnel --exec 'sleep 600 | cat' --timeout 0.3
    has out "hung"
    empty "$(ls scratch)"
}

test_names_never_reach_the_shell() {
    one_body
    local name="\$(touch hit)\`touch hit\`;'\".yaml"
    mv one.yaml "$name"
    validates "$name" --set "description=\$(touch hit)" \
        --exec "lua5.4 '$LUA/lookup.lua' keyed"
    [ ! -e hit ] || fail "a name was run"
}

test_bad_usage() {
    refuses "keep one" validate "${SMALL[@]}" --trace t.csv --exec true
    refuses "needs a command" validate "${SMALL[@]}" --exec ' '
    refuses "a trace is of one scenario" validate --random 5 --trace t.csv
    refuses "a trace is of one scenario" validate lookup/thousand tunnel/scatter --trace t.csv
    refuses "goes with \`--exec\`" validate "${SMALL[@]}" --without layers
}

run_tests

#!/usr/bin/env bash
# --exec in run, budget, flow, trace and show; --baseline; --format markdown.
# shellcheck source=tests/cli/shrinking.sh
source "$(dirname "$0")/shrinking.sh"

LUA=$ROOT/core/ports/lua
SCAN="luajit '$LUA/driver.lua' '$LUA/lookup/naive.lua'"
BELTS="luajit '$LUA/driver.lua' '$LUA/transport/segment.lua'"
SMALL=(lookup/pico8-screen --ticks 20)
IS_TIMED="grep -q '\"mode\": \"time\"' \"\$BELTBENCH_WORLD\""

# Prints a command that is the scan, with its line of seconds replaced by this text.
reporting() {
    echo "$SCAN | sed 's/^# seconds.*/$1/'"
}

# fails_with NOTE COMMAND [ARGUMENT...]: its row fails and has no time, and the run goes on.
fails_with() {
    exits 1 beltbench run "${SMALL[@]}" --samples 6 -a naive --format csv --exec "${@:2}"
    cells out note algorithm=exec verdict=fail ns_per_frame= >said
    has said "$1"
    same "$(cells out verdict algorithm=naive)" pass
}

test_programs_stand_beside_the_built_ins() {
    exits 0 beltbench run "${SMALL[@]}" --set warmup=5 --samples 6 -a naive -o t.csv \
        --exec "$(reporting '# seconds: 0,0002\r')" --name 'my scan' \
        --exec "lua5.4 '$ROOT/docs/examples/lua/lookup.lua' keyed"
    same "$(cells t.csv method | xargs)" "clock self process"
    same "$(cells t.csv ns_per_frame 'algorithm=my scan' ns_per_tick=10000 peak_bytes=)" 10000
    cells t.csv note algorithm=exec-2 verdict=pass >said
    has said "printing is included"
    exits 0 beltbench plot t.csv --baseline 'my scan'
    has out "over my scan"
    lacks out ", self"
    exits 0 beltbench report t.csv -o -
    has out "my scan"
    exits 0 beltbench compare t.csv t.csv
    has out "my scan"
    refuses "no algorithm \`nave\`" plot t.csv --baseline nave
}

test_the_built_ins_take_part_unless_programs_are_chosen() {
    exits 0 beltbench run "${SMALL[@]}" --samples 6 --exec "$SCAN" --format csv
    same "$(cells out algorithm | grep -c -x -e naive -e keyed-grid -e exec)" 3
    validates "${SMALL[@]}" --exec false --exec "$SCAN" --name wrong --name right -a right
    same "$(cells out algorithm)" right
}

test_a_wrong_program_is_caught_when_it_is_timed() {
    fails_with "its whole process took" "$(reporting '# seconds: 1000')"
    fails_with "needs a time" "$(reporting '# seconds: -1')"
    fails_with "needs a time" "$(reporting '# seconds: nan')"
    fails_with "twice" "$SCAN; echo '# seconds: 0'"
    fails_with "exited with code 1" "! $IS_TIMED && $SCAN"
    fails_with "wrong rows" "if $IS_TIMED; then
        sed 's/\"ticks\": 20/\"ticks\": 19/' | $SCAN | sed 's/^19,/20,/'; else $SCAN; fi"
    fails_with "wrong rows" "echo >>runs; $SCAN | if [ \$(wc -l <runs) = 6 ]; then sed 2d; else cat; fi"
    fails_with "only some" "echo >>more; $SCAN | if [ \$(wc -l <more) = 3 ]; then grep -v '#'; else cat; fi"
    fails_with "hung" "if $IS_TIMED; then sleep 600; fi; $SCAN" --timeout 3
}

test_a_clock_that_misses_the_work_is_not_believed() {
    local work="grep -q '\"ticks\": 1,' \"\$BELTBENCH_WORLD\" || luajit -e 'repeat until os.clock() > 0.5'"
    fails_with "on those ticks" "$work; $(reporting '# seconds: 0.000001')"
}

test_another_design_is_timed_under_the_laws() {
    sed 's/belt.y < best.y/belt.y > best.y/; s/belt.x < best.x/belt.x > best.x/' \
        "$LUA/lookup/naive.lua" >ties.lua
    printf '%s\n' 'problem: lookup' 'ticks: 1' 'map: "^v"' 'bodies: [{x: 4, y: 0}]' >tie.yaml
    local other=(tie.yaml --exec "luajit '$LUA/driver.lua' ties.lua" -a exec --format csv)
    exits 1 beltbench run "${other[@]}" --samples 6
    exits 0 beltbench run "${other[@]}" --samples 6 --laws
    same "$(cells out checked_against verdict=pass)" laws
}

test_a_program_that_lacks_a_feature_is_not_started_for_it_again() {
    exits 0 beltbench validate --random 30 --problem lookup --format csv --exec \
        "if grep -q any-body-size \"\$BELTBENCH_WORLD\"; then
             echo declined >>declined; echo '# lacks: any-body-size'; else $SCAN; fi"
    same "$(cat declined)" declined
    (($(cells out skipped_worlds verdict=pass) > 1)) || fail "too few worlds were skipped"
    fails_with "no such entry" "echo '# lacks: splitters'"
    refuses "does not support splitters" trace transport/balancer --exec "echo '# lacks: splitters'"
}

# This program claims a microsecond a frame for each belt, and is wrong once it has 200 bodies.
test_budgets() {
    cat >costly.sh <<END
bodies=\$(grep -c '"dx"' "\$BELTBENCH_WORLD")
$SCAN | sed "s/^# seconds.*/# seconds: \${bodies}e-6/" | sed "\$((bodies < 200 ? 999999 : 2))d"
END
    local search=(beltbench budget lookup/scaling --ticks 1 --exec "sh costly.sh" -a exec --format csv)
    exits 0 "${search[@]}" --hz 10000
    (($(cells out n hz=10000) > 90 && $(cells out n) <= 100)) || fail "100 bodies fit"
    exits 1 "${search[@]}" --hz 1000,2000
    same "$(cells out verdict n= | xargs)" "fail fail"
    has out "wrong rows"
    refuses "keep one" budget lookup/scaling --hz 60 --ms 1
}

test_flow_counts_what_the_trace_shows() {
    printf '%s\n' 'problem: transport' 'map: ">>"' 'sources: [{at: [0, 0]}]' \
        'sinks: [{at: [1, 0], every: 20}]' >slow-sink.yaml
    local column layout=(slow-sink.yaml --warmup 200 --ticks 300 --format csv)
    exits 0 beltbench flow "${layout[@]}" -a gap --exec "$BELTS"
    for column in items_per_s bottleneck; do
        same "$(cells out $column algorithm=exec)" "$(cells out $column algorithm=gap)"
    done
    same "$(cells out items_per_s algorithm=exec role=sink | sort -u)" 3
    exits 1 beltbench flow "${layout[@]}" --exec "echo tick,x,y,lane,offset,kind"
    has err "breaks the laws"
    same "$(cells out items_per_s | sort -u)" 0
    exits 1 beltbench flow "${layout[@]}" --exec false
    has err "is left out"
}

test_trace_and_show() {
    beltbench trace "${SMALL[@]}" >expected
    exits 0 beltbench trace "${SMALL[@]}" --exec "$SCAN"
    same_file out expected
    exits 0 beltbench show "${SMALL[@]}" --exec "$SCAN" --exec "$SCAN | sed 2d" --name one --name two \
        -a one,two
    has out "First fault of two"
}

test_a_name_is_only_text() {
    local name='../a|b *c* <i>'
    exits 0 beltbench run "${SMALL[@]}" --samples 6 -a naive --format markdown --baseline "$name" \
        --exec "$(reporting '# seconds: 0.0002')" --name "$name"
    has out '| algorithm | per frame |'
    has out '|---|---:|'
    grep -F '| ../a\|b \*c\* \<i\> | 10.0 ' out >row
    has row '| 1x |'
    exits 1 beltbench validate --random 3 --problem lookup --exec false --name "$name" --save saved
    same "$(ls saved)" lookup-.._a_b__c___i_.yaml
    replays 1
}

test_bad_usage() {
    refuses "one too many" run "${SMALL[@]}" --exec true --name a --name b
    refuses "goes with \`--exec\`" run "${SMALL[@]}" --name a
    refuses "already an algorithm \`naive\`" run "${SMALL[@]}" --exec true --name naive
    refuses "already an algorithm \`a\`" run "${SMALL[@]}" --exec true --exec true --name a --name a
    refuses "on one line" run "${SMALL[@]}" --exec true --name $'a\nb'
    refuses "to be the baseline" run "${SMALL[@]}" --baseline nothing
}

run_tests

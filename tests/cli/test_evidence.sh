#!/usr/bin/env bash
# No pass without evidence, and faults that name their cause.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

# with_facts KEYS FACT...: writes when.yaml, in which the body is never at x = 999.
with_facts() {
    printf '%s\n' 'problem: lookup' 'ticks: 5' 'map: |' '  >>v' 'bodies: [{x: 0, y: 0}]' "$1" \
        'expect:' "${@:2}" >when.yaml
}

test_when_compares_values_and_not_spellings() {
    with_facts 'vary: {speed: [basic, fast]}' '- {body: 0, x: 999, when: {speed: 16}}'
    exits 1 beltbench validate when.yaml -a naive --format csv
    same "$(cells out verdict | xargs)" "pass fail"
    with_facts 'vary: {bodies: [{count: 1, aligned: true}, {count: 1, aligned: false}]}' \
        '- {body: 0, x: 999, when: {bodies: {aligned: no, count: 1.0}}}'
    exits 1 beltbench validate when.yaml -a naive --format csv
    same "$(cells out verdict | xargs)" "pass fail"
    with_facts 'vary: {bodies.x: [0, 0.00390625]}' '- {body: 0, x: 999, when: {bodies.x: 390625e-8}}'
    exits 1 beltbench validate when.yaml -a naive --format csv
    same "$(cells out verdict | xargs)" "pass fail"
}

test_a_when_that_can_match_nothing_is_refused() {
    local value
    for value in fats 24; do
        with_facts 'vary: {speed: [basic, fast]}' "- {body: 0, x: 999, when: {speed: $value}}"
        refuses "when.yaml:8:35: the \`when\` value \`$value\` can match nothing" validate when.yaml
        has err "[basic, fast]"
    done
    exits 1 beltbench validate when.yaml --vary speed=8,express
    with_facts 'speed: 8' '- {body: 0, x: 999, when: {speed: fats}}'
    refuses "can match nothing" validate when.yaml
    has err "did you mean \`fast\`"
}

test_no_setting_makes_a_valid_when_an_error() {
    local setting
    with_facts 'vary: {speed: [basic, fast]}' '- {body: 0, x: 999, when: {speed: 16}}'
    for setting in --set=speed=8 --vary=speed=3,4 --set=vary=null --set=speed=null; do
        validates when.yaml -a naive "${setting%%=*}" "${setting#*=}"
    done
    with_facts 'speed: 8' '- {body: 0, x: 999, when: {speed: fast}}'
    validates when.yaml -a naive
    validates when.yaml -a naive --vary speed=3,4
    exits 1 beltbench validate when.yaml -a naive --set speed=16
}

# time_is CODE T: the exit code for a trace with this `t`, where the right one is 3/7.
time_is() {
    printf 'body,hit,t,face,x,y\n0,1,%s,x,8,0\n' "$2" >t.csv
    exits "$1" beltbench validate wall.yaml --trace t.csv --format csv
}

test_a_decimal_time_passes_if_it_is_right_to_all_its_digits() {
    local t
    printf 'problem: tunnel\nmap: |\n  ..#\nbodies: [{x: 2, y: 0, dx: 14}]\n' >wall.yaml
    for t in 0.42857142857142855 0.42857142857143 0.428571 4.285714e-01 0.4286 0.4285714328289032; do
        time_is 0 $t
    done
    for t in 0 0.4 0.429 0.4287 0.428581 0.42885; do
        time_is 1 $t
        has out "only \`t\` differs"
    done
    has out "enough digits"
    time_is 1 1
    lacks out "enough digits"
    validates wall.yaml -a naive --set 'expect=[{body: 0, t: 0.428571}]'
    exits 1 beltbench validate wall.yaml -a naive --set 'expect=[{body: 0, t: 0.43}]'
}

# pairs_fault TEXT ROW...
pairs_fault() {
    printf '%s\n' tick,a,b "${@:2}" >t.csv
    exits 1 beltbench validate boxes.yaml --trace t.csv --format csv
    has out "$1"
}

test_a_wrong_pair_is_given_its_cause() {
    printf '%s\n' 'problem: pairs' 'ticks: 1' 'bodies: [{x: 0, y: 0}, {x: 0, y: 2},' \
        '  {x: 9.5, y: 0, dx: -1.5}, {x: 50, y: 0}, {x: 50, y: 0, mask: 0}]' >boxes.yaml
    pairs_fault "a 0 b 1: it is given twice" 1,0,1 1,0,1
    pairs_fault "with the lower number as \`a\`" 1,0,1 1,1,0
    pairs_fault "only touch, which is no overlap: x=0 y=0 w=8 h=8 and x=8 y=0 w=8 h=8" 1,0,1 1,0,2
    pairs_fault "are apart" 1,0,1 1,0,3
    pairs_fault "layers and masks" 1,0,1 1,3,4
    pairs_fault "does not exist" 1,0,1 1,0,5
    pairs_fault "the boxes overlap: x=0 y=0 w=8 h=8 and x=0 y=2 w=8 h=8"
}

test_a_program_that_sleeps_has_hung_however_long_the_oracle_takes() {
    exits 1 beltbench validate lookup/thousand --ticks 5 --exec 'sleep 99 | cat' --timeout 1 --format csv
    has out "hung: no answer"
    exits 1 beltbench validate lookup/pico8-screen --exec 'sleep 99' --timeout 0.2 --strict
}

test_a_program_that_keeps_printing_is_only_slow_and_still_does_not_pass() {
    exits 1 beltbench validate lookup/thousand --ticks 5 --timeout 1 --format csv \
        --exec 'while sleep 0.05; do echo; done'
    same "$(cells out verdict)" skipped
    has err "exec was judged on nothing"
}

test_options_cannot_turn_silence_into_a_pass() {
    local silent=(--exec 'echo tick,a,b' --format csv)
    printf '%s\n' 'problem: pairs' 'ticks: 2' 'bodies: [{x: 0, y: 0}, {x: 4, y: 0}]' >two.yaml
    exits 1 beltbench validate two.yaml "${silent[@]}" --laws --allow missing
    has err "judged on nothing, so it has not passed: it gave no answer"
    exits 0 beltbench validate two.yaml --exec 'printf "tick,a,b\n1,0,1\n"' --laws --allow missing
    exits 1 beltbench validate two.yaml --exec 'printf "tick,a,b\n1,0,1\n"' --laws --allow missing,surplus
    has err "waives every law"
    exits 1 beltbench validate --random 6 --problem pairs "${silent[@]}" --laws --allow missing
    same "$(cells out verdict)" skipped
    exits 1 beltbench validate --random 2 --problem pairs "${silent[@]}" --tolerance 1024
    has err "it gave no answer in any world"
}

test_a_pass_without_answers_says_so() {
    printf '%s\n' 'problem: pairs' 'ticks: 2' 'bodies: [{x: 0, y: 0}, {x: 4, y: 0}]' >two.yaml
    exits 0 beltbench validate two.yaml --exec 'echo tick,a,b' --tolerance 5
    has out "it gave no answer, which --laws or --tolerance permits"
    sed -i 's/x: 4/x: 40/' two.yaml
    exits 0 beltbench validate two.yaml --exec 'echo tick,a,b'
    has out "it gave no answer, and this world has none"
}

test_every_row_of_a_long_trace_is_compared() {
    local option
    printf 'problem: lookup\nticks: 100010\nmap: |\n  >\nbodies: [{x: 20, y: 0}]\n' >long.yaml
    beltbench trace long.yaml -o right.csv
    sed 's/^100005,0,20,/100005,0,29,/' right.csv >wrong.csv
    validates long.yaml --trace right.csv
    same "$(cells out checked),$(cells out watched_ticks)" 100010,100010
    for option in --strict --laws --tolerance=1; do
        exits 1 beltbench validate long.yaml --trace wrong.csv $option
        has out "tick 100005, body 0"
    done
}

test_every_row_of_a_trace_of_a_large_world_is_compared() {
    printf '%s\n' 'problem: lookup' 'ticks: 900' 'generate: {kind: circuits, belts: 20000}' \
        'bodies: [{x: -99, y: 0}]' >large.yaml
    beltbench trace large.yaml -a keyed-grid | sed '/^890,/d' >short.csv
    exits 1 beltbench validate large.yaml --trace short.csv
    has out "tick 890, body 0"
}

run_tests

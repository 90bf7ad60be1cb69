#!/usr/bin/env bash
# --tolerance and --laws, on traces small enough to work out on paper.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

# world HEADER YAML_LINE...
world() {
    header=$1
    printf '%s\n' "${@:2}" >world.yaml
}

# judged pass|fail 'ROW ROW' OPTION...
judged() {
    tr ' ' '\n' <<<"$header $2" >trace.csv
    exits "$([ "$1" = pass ] && echo 0 || echo 1)" \
        beltbench validate world.yaml --trace trace.csv --format csv "${@:3}"
    same "$(cells out verdict)" "$1"
}

test_lookup() {
    world tick,body,x,y,belt_x,belt_y 'problem: lookup' 'ticks: 2' 'map: |' '  <>' 'bodies: [{x: 4, y: 0}]'
    judged fail '1,0,3.75,0.1,0,0 2,0,3.5,0,0,0'
    judged pass '1,0,3.75,0.1,0,0 2,0,3.5,0,0,0' --tolerance 0.1
    judged fail '1,0,3.75,0.11,0,0 2,0,3.5,0,0,0' --tolerance 0.1
    judged fail '1,0,4.25,0,1,0 2,0,4.5,0,1,0' --tolerance 1
    judged pass '1,0,4.25,0,1,0 2,0,4.5,0,1,0' --laws
    same "$(cells out checked_against)" laws
    judged fail '1,0,4.25,0,1,0 2,0,4,0,0,0' --laws
    has out "tick 2, body 0: it overlaps another belt by more"
    judged pass '1,0,4.25,0,1,0 2,0,4,0,0,0' --laws --tolerance 0.25
    judged fail '1,0,4.5,0,1,0 2,0,4.75,0,1,0' --laws
    has out "did not move as its belt does"
    judged fail '1,0,4,0,, 2,0,4,0,,' --laws
    judged fail '1,0,4.25,0,2,0 2,0,4.5,0,1,0' --laws
    # A step is 0.25, so a body that stands still is within this tolerance for one tick only.
    judged fail '1,0,4,0,1,0 2,0,4,0,1,0' --laws --tolerance 0.3
    same "$(cells out faults_by_law)" not-carried=1
    judged pass '1,0,4,0,1,0 2,0,4,0,1,0' --laws --allow not-carried
}

test_pairs() {
    # 0 and 1 touch, 1 and 2 overlap by a quarter, 2 and 3 are a half apart, and 4 meets nothing.
    world tick,a,b 'problem: pairs' 'ticks: 1' \
        'bodies: [{x: 0, y: 0}, {x: 8, y: 0}, {x: 15.75, y: 0}, {x: 24.25, y: 0}, {x: -8, y: 0, mask: 2}]'
    judged fail '1,0,1 1,1,2'
    judged pass '1,0,1 1,1,2' --laws
    judged fail '1,0,1' --laws
    judged fail '1,1,2 1,0,4' --laws
    judged fail '1,1,2 1,1,9' --laws
    judged pass '1,0,1' --tolerance 0.25
    judged fail '1,2,3' --tolerance 0.25
    judged pass '1,2,3' --tolerance 0.5
}

test_tunnel_with_a_tolerance() {
    world body,hit,t,face,x,y 'problem: tunnel' 'map: |' '  ..#' 'bodies: [{x: 0, y: 0, dx: 24}]'
    judged pass 0.0,1.0,2/6,x,8.0,0.0
    judged fail 0,1,0.3335,x,8,0
    judged pass 0,1,0.3333,x,7.99,0 --tolerance 0.02
    judged fail 0,1,0.33,x,8,0 --tolerance 0.02
    judged fail 0,1,1/3,y,8,0 --tolerance 0.02
}

test_shapes() {
    world tick,body,pixels,x,y \
        'problem: shapes' 'ticks: 1' 'terrain:' '  art: |' '    ..##' 'sprites:' '  bar: |' '    ##' \
        'bodies: [{x: 0.9, y: 0.5}, {x: 2.5, y: 0.5}]'
    judged pass 1,1,2,2,0
    judged fail 1,1,7,3,0
    judged pass 1,1,7,3,0 --laws
    judged fail '1,0,1,2,0 1,1,2,2,0' --laws
    judged pass '1,0,1,2,0 1,1,2,2,0' --tolerance 0.15
    judged fail '1,0,1,2,0 1,1,2,2,0' --tolerance 0.05
    judged fail '' --tolerance 0.15
}

test_transport() {
    world tick,x,y,lane,offset,kind 'problem: transport' 'ticks: 3' 'map: |' '  >>>' \
        'items: [{at: [0, 0], offset: 240}]'
    local early='1,0,0,center,248.4,item 2,0,0,center,255,item 3,1,0,center,8,item'
    judged pass "$early" --tolerance 0.03
    judged fail "${early/255/254}" --tolerance 0.03
    judged pass '1,0,0,center,248,item 2,1,0,center,0,item 3,1,0,center,8,item' --laws
    judged fail '1,0,0,center,244,item 2,0,0,center,248,item 3,0,0,center,252,item' --laws
    same "$(cells out faults_by_law)" stalled=3
    judged fail '1,0,0,center,248,item 2,1,0,center,0,item' --laws
    judged fail '1,0,0,center,248,item 2,1,0,center,0,item 3,1,0,center,40,item' --laws
}

test_a_program_that_does_nothing_fails_every_problem() {
    local problem header law
    while read -r problem header law; do
        exits 1 beltbench validate --random 20 --problem "$problem" --exec "echo $header" --laws \
            --format csv </dev/null
        [[ $(cells out first_fault) =~ $law ]] || fail "$problem should fail with: $law"
    done <<'END'
lookup tick,body,x,y,belt_x,belt_y breaks .missing
pairs tick,a,b breaks .missing
shapes tick,body,pixels,x,y breaks .missing
tunnel body,x,y got nothing|breaks
play tick,body,x,y,dx,dy,ground got nothing|breaks
transport tick,x,y,lane,offset,kind breaks .(idle|motion)
END
}

test_every_exact_algorithm_keeps_the_laws_and_any_tolerance() {
    exits 0 beltbench validate --random 100 -a naive --laws --format csv
    same "$(cells out verdict | uniq)" pass
    exits 0 beltbench validate --random 50 -a naive --tolerance 2 --format csv
    same "$(cells out verdict | uniq)" pass
}

test_a_run_takes_leeway_too() {
    exits 0 beltbench run tunnel/scatter --set bodies.count=50 --set bodies.speed=1 --samples 6 \
        -a substep-auto --laws --allow short --strict --format csv
    same "$(cells out verdict | uniq)" pass
}

run_tests

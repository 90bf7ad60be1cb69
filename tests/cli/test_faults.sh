#!/usr/bin/env bash
# Where does it fail? --faults, --shrink, and `show` with --fault and --map.
# shellcheck source=tests/cli/shrinking.sh
source "$(dirname "${BASH_SOURCE[0]}")/shrinking.sh"

CART=(tunnel/pico8-cart --set bodies.speed=32 --set bodies.count=100)

# says TEXT: the output has it, however the lines are wrapped.
says() {
    tr -s ' \n' ' ' <out >joined
    has joined "$1"
}

# agrees ALGORITHM SCENARIO...: the list has the verdict's faults, and `show` numbers them alike.
agrees() {
    exits 0 beltbench validate "${@:2}" -a "$1" --faults faults.csv --format csv
    local count
    count=$(cells out faults)
    same "$(cells faults.csv fault | tail -n 1)" "$count"
    cells faults.csv x fault="$count" | grep -q '[0-9]' || fail "the fault has no place"
    exits 0 beltbench show "${@:2}" -a "$1" --fault "$count"
    says "$(cells faults.csv description fault="$count")"
    exits 0 beltbench show "${@:2}" -a "$1" --map
    tr -d , <out >plain
    has plain "$count fault"
    fits_the_page out
}

test_the_list_and_the_pictures_agree_in_every_problem() {
    agrees top-left lookup/pico8-screen --ticks 5
    agrees axis-split "${CART[@]}"
    agrees axis-split "${CART[@]}" --laws
    agrees unordered transport/full-loop --ticks 5 --set speed=8
    printf '%s\n' 'problem: pairs' 'ticks: 2' \
        'bodies: [{x: 0, y: 8, w: 24, h: 4}, {x: 8, y: 0, w: 4, h: 24}]' >cross.yaml
    agrees corner-test cross.yaml
    printf '%s\n' 'problem: shapes' 'ticks: 2' "terrain: {art: '#.'}" "sprites: {dot: '.#'}" \
        'bodies: [{x: 0, y: 0}]' >dot.yaml
    agrees bounding-box dot.yaml
}

test_a_crash_and_a_broken_fact_are_listed_and_a_pass_is_not() {
    exits 1 beltbench validate tunnel/bullet --exec 'exit 3' --faults faults.csv
    same "$(cells faults.csv description)" "exited with code 3"
    exits 1 beltbench validate tunnel/bullet -a naive --set expect.1.x=1 --faults faults.csv
    has faults.csv "\`expect\`"
    exits 0 beltbench validate tunnel/bullet -a naive --faults faults.csv
    same "$(wc -l <faults.csv | xargs)" 1
}

test_show_takes_the_worst_kind_unless_one_is_chosen() {
    exits 0 beltbench show "${CART[@]}" -a naive,axis-split
    says "the first of the worst kind (through)"
    exits 0 beltbench show "${CART[@]}" -a axis-split --fault 'false hits'
    says "expected hit=0"
    refuses "needs a number" show "${CART[@]}" -a axis-split --fault bad
    refuses "name what to find faults in" show "${CART[@]}" --map
    exits 0 beltbench show "${CART[@]}" -a swept-walk --laws --map
    has out "No fault of swept-walk"
}

test_traces_and_programs_are_drawn() {
    beltbench trace transport/full-loop --ticks 5 --set speed=8 -a unordered >mine.csv
    exits 0 beltbench show transport/full-loop --ticks 5 --set speed=8 --trace mine.csv
    has out "First fault of trace"
    exits 0 beltbench show transport/full-loop --ticks 5 --set speed=8 --exec 'cat mine.csv' --map
    has out "faults of exec"
    refuses "exited with code 3" show tunnel/bullet --exec 'exit 3'
    exits 1 beltbench validate --random 20 --problem transport --exec 'head -n 1 mine.csv'
    has out "fault of exec"
    lacks err "cannot be drawn"
}

test_show_keeps_to_its_timeout_whatever_is_slow() {
    refuses "within --timeout" show tunnel/bullet --exec 'sleep 60' --timeout 1 -o never.svg
    mkfifo unwritten.yaml
    refuses "loading took over 0.1 s" show unwritten.yaml --timeout 0.1 -o never.svg
    empty "$(find . -name '*never*')"
}

test_a_failure_on_a_real_level_shrinks() {
    exits 0 beltbench validate "${CART[@]}" -a endpoint --laws --shrink --save small
    shrank_to_at_most 1 1
    has_content small/tunnel-endpoint.yaml
    replays 0
    has out "breaks \`through\`"
    exits 0 beltbench validate lookup/pico8-screen --ticks 20 -a top-left --shrink
    shrank_to_at_most 2 1
    refuses "needs --exec or --plugin" validate tunnel/bullet --trace x.csv --shrink
}

run_tests

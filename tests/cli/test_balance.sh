#!/usr/bin/env bash
# The balance command.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "$0")/lib.sh"

# layout ROW...: a bare map that runs east, without sources or sinks.
layout() {
    cat >s.yaml <<'END'
problem: transport
lanes: 2
legend:
  s: {type: splitter, facing: east}
  i: {type: splitter, facing: east, input_priority: left}
  o: {type: splitter, facing: east, output_priority: left}
  b: {type: belt, facing: east, speed: 4}
  d: {type: underground-in, facing: east}
  u: {type: underground-out, facing: east}
map: |
END
    printf '  %s\n' "$@" >>s.yaml
}

# judged "INPUTS,OUTPUTS,FOUR VERDICTS" [OPTION...]
judged() {
    exits 0 beltbench balance s.yaml --format csv "${@:2}"
    same "$(tail -n +2 out | cut -d, -f2-7)" "$1"
}

test_one_splitter() {
    layout s
    judged 2,2,yes,yes,yes,yes
    has out blueprint,inputs,outputs,output_balanced,input_balanced,full_throughput,throughput_unlimited
    exits 0 beltbench balance s.yaml --strict
    layout o
    judged 2,2,no,yes,yes,yes
    has out "only input [0, 0] fed and every output drained, items/s at the outputs are 15.00 at [0, 0], 0.00 at [0, 1]"
    exits 1 beltbench balance s.yaml --strict
    layout i
    judged 2,2,yes,no,yes,yes
}

test_a_slow_belt_within_limits_throughput() {
    layout 'sbs' '.b.'
    judged 2,2,yes,yes,no,no
    has out "15.00 of a possible 30.00"
}

test_belts_that_never_meet() {
    layout '>>' '>>'
    judged 2,2,no,no,yes,no
}

test_two_into_four_is_limited() {
    exits 0 beltbench balance transport/balancer
    has out "2 belts in, 4 out"
    has out "throughput unlimited  no"
    has out "only outputs [5, 0] and [5, 1]"
}

test_lanes_are_tested_on_request() {
    layout '>>'
    judged 1,1,yes,yes,yes,yes
    judged 2,2,no,no,yes,no --lanes
    # Both halves of a splitter side-load onto one belt, each onto its own lane.
    layout '>s>v.' '..v>>' '..>^.'
    judged 2,2,yes,no,yes,yes --lanes
}

test_a_stub_that_makes_a_side_load_is_no_input() {
    layout '>>v.' '.>>>'
    judged 1,1,yes,yes,no,no
    judged 2,2,no,no,no,no --lanes
    has err "not taken as inputs"
}

test_a_low_load_shows_an_uneven_split() {
    # The priority output is slow, so at full load it backs up and the rest goes the other way.
    layout '>ob' '..b'
    judged 1,2,yes,yes,yes,yes
    judged 1,2,no,yes,yes,yes --load 0.1
    has out "1.50 at [2, 0], 0.00 at [2, 1]"
    same "$(cells out load)" 0.1
    refuses "--load" balance s.yaml --load 0
}

test_shards_share_a_book_between_them() {
    exits 0 beltbench balance "$ROOT/tests/levels/book.blueprint" --format csv
    has err "2 of 2 blueprints were judged"
    cells out blueprint >whole
    local shard
    for shard in 1 2 3; do
        exits 0 beltbench balance "$ROOT/tests/levels/book.blueprint" --format csv --shard $shard/3
        tail -n +2 out | cut -d, -f1 >>parts
    done
    same_file parts whole
}

test_sampling_is_said() {
    layout s
    judged 2,2,yes,yes,yes,yes --subsets 3
    same "$(cells out sampled)" yes
    has err "sampled 3 of 5"
    judged 2,2,yes,yes,yes,yes --subsets 5
    same "$(cells out sampled)" no
}

test_a_whole_book_or_one_of_it() {
    exits 0 beltbench balance "$ROOT/tests/levels/book.blueprint" --format csv
    same "$(cells out inputs | xargs)" "1 2"
    exits 0 beltbench balance "$ROOT/tests/levels/book.blueprint" --blueprint Line --format csv
    same "$(cells out blueprint)" Line
}

test_refusals() {
    refuses "is a lookup scenario" balance lookup/sliver
    refuses "there is no input" balance transport/full-loop
    refuses "needs belts with two lanes" balance transport/t-merge --lanes
    refuses "at most 256 inputs" balance transport/lines --set generate.length=1
    refuses "takes no --ticks" balance transport/balancer --ticks 5
}

run_tests

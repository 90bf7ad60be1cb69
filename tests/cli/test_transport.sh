#!/usr/bin/env bash
# The bundled transport scenarios, and `expect`.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "$0")/lib.sh"

test_every_drawn_scenario_holds() {
    local files
    mapfile -t files < <(grep -l '^map:' "$ROOT"/scenarios/transport/*.yaml)
    exits 0 beltbench validate "${files[@]}" --timeout 120 --format csv
    same "$(cells out verdict promise=exact | sort -u)" pass
    same "$(cells out algorithm verdict=flawed | sort -u | xargs)" "segment-blind unordered"
}

test_each_flaw_has_its_scenario() {
    exits 1 beltbench validate transport/wiggle transport/full-loop -a unordered --strict --format csv
    same "$(cells out verdict | sort -u)" flawed
    exits 1 beltbench validate transport/joint -a segment-blind --strict
    has out "spacing"
}

test_benchmarks_agree_when_small() {
    local options=(-a "chain,gap,event" --ticks 24 --timeout 120 --format csv)
    exits 0 beltbench validate transport/{scaling,factory,loops} --set items.count=600 "${options[@]}"
    same "$(cells out verdict | sort -u)" pass
    exits 0 beltbench validate transport/{lines,ragged,jammed,huge} --set generate.lines=3 \
        --set generate.length=8 "${options[@]}"
    same "$(cells out verdict | sort -u)" pass
    exits 0 beltbench validate transport/edits --set generate.belts=200 "${options[@]}"
    same "$(cells out verdict | sort -u)" pass
}

test_reads_and_edits_are_timed() {
    exits 0 beltbench run transport/wiggle -a gap --timeout 120 --format csv
    local column
    for column in read_screen_ns read_all_ns edit_ns handovers_per_tick; do
        [ -n "$(cells out $column)" ] || fail "$column is empty"
    done
}

test_a_trace_is_sorted_and_names_lanes_and_kinds() {
    cat >s.yaml <<'END'
problem: transport
ticks: 1
lanes: 2
map: |
  >>
items:
  - {at: [1, 0], lane: left, offset: 3, kind: iron}
  - {at: [0, 0], lane: right, offset: 250}
END
    exits 0 beltbench trace s.yaml
    same "$(tr -d '\r' <out | xargs)" "tick,x,y,lane,offset,kind 1,1,0,left,11,iron 1,1,0,right,2,item"
}

# fact CODE FACT: the exit code of validating it on a line whose first item leaves on tick 57.
fact() {
    printf 'problem: transport\nticks: 80\nmap: |\n  S>>X\nexpect: [%s]\n' "$2" >s.yaml
    exits "$1" beltbench validate s.yaml -a gap --format csv
    if [ "$1" -eq 0 ]; then
        same "$(cells out verdict)" pass
    else
        has out "on line 5"
    fi
}

test_every_form_of_fact_can_hold_and_fail() {
    fact 0 '{sink: [2, 0], items_per_s: 7.5}'
    fact 1 '{sink: [2, 0], items_per_s: 7.4}'
    has out "expected 7.4 items/s, got 7.5"
    fact 0 '{sink: [2, 0], items_per_s: 7.4, within: 0.2}'
    fact 0 '{sink: [2, 0], tick: 56, items: 0}, {sink: [2, 0], tick: 57, items: 1}'
    fact 1 '{sink: [2, 0], after: 57, tick: 65, items: 2}'
    fact 0 '{source: [1, 0], after: 80, tick: 880, items_per_s: 7.5}'
    fact 1 '{source: [1, 0], after: 80, tick: 880, items_per_s: 7}'
    fact 0 '{tick: 2, at: [1, 0], offset: 71, items: 1}, {tick: 0, items: 0}'
    fact 1 '{tick: 2, at: [1, 0], offset: 70, items: 1}'
    fact 0 '{tick: 57, made: 8, consumed: 1, returned: 0, in_buildings: 0, items: 7}'
    fact 1 '{tick: 57, made: 8, consumed: 2}'
    has out "expected consumed=2, got 1"
}

run_tests

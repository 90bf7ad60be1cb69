#!/usr/bin/env bash
# `validate --log` and `show --log`: a game's own moves.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

HEADER=x,y,w,h,dx,dy,end_x,end_y
SLIDE=0,0,8,8,20,3,20,0
SNAG=0,0,8,8,20,3,8,0
FALL=8,0,8,8,0,16,8,16
BURIED=8,8,8,8,1,0,9,8

# logged ROW...
logged() {
    printf 'problem: tunnel\nmap: |\n  .....\n  #####\n' >floor.yaml
    printf '%s\n' "$HEADER" "$@" >log.csv
}

# judged CODE OPTION...
judged() {
    exits "$1" beltbench validate floor.yaml --log log.csv --format csv "${@:2}"
}

test_a_log_in_which_nothing_happens_is_no_evidence() {
    logged 0,0,8,8,0,0,0,0
    judged 1
    has out "nothing was tested"
    logged $SNAG
    judged 1 --tolerance 20
    logged 0,0,8,8,8,0,8,0
    judged 0
    has out "no wall ever stopped a move"
}

test_a_fault_names_its_row_and_law() {
    logged $SLIDE $SNAG $BURIED $FALL $SNAG
    judged 1 --faults faults.csv
    has out "breaks \`short\`: row 2 (line 3): it is short of its target on x by 12 pixels"
    same "$(cells out faults_by_law),$(cells out checked),$(cells out not_judged)" \
        "through=1;short=2,4,1"
    same "$(cells faults.csv row | xargs)" "2 4 5"
    same "$(cells faults.csv y kind=through)" 8
    judged 0 --allow short,through
}

test_a_log_with_no_judged_move_is_no_pass() {
    logged
    judged 1
    has out "no moves"
    logged $BURIED
    judged 1
    has out "every move starts inside a wall"
    logged 900,900,8,8,1,0,901,900
    judged 0
    has out "no move came near a wall"
}

test_decimals_that_round_apart_are_no_fault() {
    logged 0.1,0.3,7.7,7.7,0.1,1,0.2,0.3
    judged 0
}

test_a_body_that_rests_slightly_in_the_floor_is_judged_under_a_tolerance() {
    logged 0,0.05,8,8,20,3,20,0.05
    judged 1
    judged 0 --tolerance 0.1
    logged 0,0.05,8,8,20,3,8,0.05
    judged 1 --tolerance 0.1
    same "$(cells out faults_by_law)" short=1
}

test_levels_and_scenarios_with_bodies_take_logs() {
    logged 8,104,8,8,-4,1,8,104
    validates "$ROOT/scenarios/tunnel/pico8-cart.p8" --log log.csv
    validates tunnel/pico8-cart --log - <log.csv
    logged $SLIDE
    validates tunnel/floor-seam --log log.csv
}

test_bad_logs_and_usage_are_refused() {
    logged $SLIDE 0,0,8,8,nan,3,20,0
    refuses "log.csv:3:9: \`dx\` needs a number" validate floor.yaml --log log.csv
    logged 0,0,0,8,1,3,20,0
    refuses "log.csv:2:5: \`w\` needs a size" validate floor.yaml --log log.csv
    echo x,y,w,h,dx,dy,end_x >short.csv
    refuses "short.csv:1: the header has no column \`end_y\`" validate floor.yaml --log short.csv
    refuses "not a lookup scenario" validate lookup/pico8-screen --log log.csv
    refuses "leave out \`--exec\`" validate floor.yaml --log log.csv --exec true
    refuses "is an input" validate floor.yaml --log log.csv --faults log.csv
    refuses "is an input" validate floor.yaml --log log.csv -o log.csv
}

# A long log is read in pieces, which must not show in its line numbers or in how it is decoded.
test_a_long_log_reads_the_same_however_it_is_saved() {
    logged
    awk 'BEGIN { print "0.25,0,8,8,1,0,1.25,0"
                 for (i = 0; i < 20000; i++) print "1.125,0,8,8,2,3,3.125,0" }' >>log.csv
    echo $SNAG >>log.csv
    sed 's/$/\r/' log.csv | iconv -t UTF-16 >wide.csv
    tr '\n' '\r' <log.csv >returns.csv
    tr ,. ';,' <log.csv >commas.csv
    local file
    for file in log wide returns commas; do
        exits 1 beltbench validate floor.yaml --log $file.csv --format csv
        has out "row 20002 (line 20003)"
        same "$(cells out checked),$(cells out faults)" 20002,1
    done
    sed '1s/$/,note/; 2,$s/$/,"two\nlines"/' log.csv >notes.csv
    exits 1 beltbench validate floor.yaml --log notes.csv --format csv
    has out "row 20002 (line 40004)"
}

test_show_draws_the_worst_or_a_chosen_fault_or_all() {
    logged $SLIDE $SNAG $FALL
    exits 0 beltbench show floor.yaml --log log.csv
    has out "Fault 2 of the log, the first of the worst kind (through)"
    has out "! wrong"
    exits 0 beltbench show floor.yaml --log log.csv --fault short
    has out "row 2 (line 3)"
    exits 0 beltbench show floor.yaml --log log.csv --map
    has out "1 through (1)   2 short (1)"
    refuses "there is no fault 3" show floor.yaml --log log.csv --fault 3
}

run_tests

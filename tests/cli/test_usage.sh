#!/usr/bin/env bash
# The command line as a newcomer meets it.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "$0")/lib.sh"

test_mistakes_get_the_nearest_right_word() {
    exits 2 beltbench
    has err "Usage:"
    refuses "did you mean \`validate\`?" valdate
    refuses "did you mean \`--ticks\`?" run quick --tick 5
    refuses "did you mean \`lookup/thousand\`?" run thousand
    refuses "did you mean \`keyed-grid\`?" run lookup/thousand -a keyed_grid
    refuses "needs a value" run quick --set
    refuses "KEY=VALUE" run quick --set ticks
    refuses "needs SCENARIO" run
    refuses "one algorithm" trace lookup/thousand -a naive,keyed-grid
    refuses "nothing would be checked" validate lookup/thousand --ticks 0
}

test_an_error_in_a_file_starts_with_its_place() {
    printf 'problem: lookup\n\nticks: many\n' >bad.yaml
    exits 2 beltbench validate bad.yaml
    same "$(cat err)" "bad.yaml:3:8: \`ticks\` must be a number, not \`many\`"
}

test_list_keeps_its_columns() {
    exits 0 beltbench list --format csv
    same "$(head -n 1 out)" problem,algorithm,promise,summary
    same "$(cells out problem algorithm=naive | xargs)" "lookup pairs tunnel shapes transport play"
    exits 0 beltbench list
    has out circuits
    has out lookup/thousand
    fits_the_page out
}

test_a_trace_is_worked_out_from_the_rule() {
    cat >two.yaml <<'YAML'
problem: lookup
ticks: 2
map: |
  >v
bodies: [{x: 4, y: 0}, {x: -8, y: 0.5}]
YAML
    exits 0 beltbench trace two.yaml
    same "$(xargs <out)" \
        "tick,body,x,y,belt_x,belt_y 1,0,4.25,0,0,0 1,1,-8,0.5,, 2,0,4.25,0.25,1,0 2,1,-8,0.5,,"
}

# on_a_terminal COMMAND: runs it with a pseudo-terminal for its output.
on_a_terminal() {
    TERM=xterm script --quiet --return --command "$1" /dev/null </dev/null
}

test_colour_is_for_terminals_that_want_it() {
    local command="beltbench validate lookup/pico8-screen -a naive --ticks 1" green=$'\033[32m'
    unset NO_COLOR
    exits 0 on_a_terminal "$command"
    has out "$green"
    exits 0 on_a_terminal "NO_COLOR=1 $command"
    lacks out "$green"
    exits 0 on_a_terminal "$command | cat"
    lacks out "$green"
}

test_every_help_fits_the_page_and_has_examples_that_work() {
    local name example
    for name in $(command_names); do
        mkdir "$name" && cd "$name"
        exits 0 beltbench "$name" --help
        fits_the_page out
        sed -n '/^Examples:/,$s/^  //p' out >examples
        has examples "beltbench $name"
        while IFS= read -r example; do
            exits 0 patient_bash -c "$example" </dev/null
            [[ $example == *--format* || ! -s out ]] || fits_the_page out
        done <examples
        cd ..
    done
}

run_tests

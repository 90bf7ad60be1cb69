#!/usr/bin/env bash
# validate --random: finding, shrinking, saving and replaying.
# shellcheck source=tests/cli/shrinking.sh
source "$(dirname "${BASH_SOURCE[0]}")/shrinking.sh"

test_each_flawed_built_in_is_found_and_shrunk() {
    beltbench list --format csv >list.csv
    local problem name file
    for problem in $(cells list.csv problem promise=flawed | uniq); do
        for name in $(cells list.csv algorithm promise=flawed "problem=$problem"); do
            exits 0 beltbench validate --random 1000 --problem "$problem" -a "$name" -o rows.csv
            same "$(cells rows.csv verdict)" flawed
            shrank_to_at_most 6 4
            file=$(cells rows.csv saved_as)
            replays 0
            has out "$file"
            has out flawed
        done
    done
}

test_exact_algorithms_pass_every_problem() {
    beltbench list --format csv >list.csv
    exits 0 beltbench validate --random 60 --seed 7 --threads 2 -o rows.csv \
        -a "$(cells list.csv algorithm promise=exact | sort -u | paste -sd,)"
    same "$(cells rows.csv verdict | sort -u)" pass
    same "$(cells rows.csv worlds algorithm=naive | sort -u)" 60
    same "$(cells rows.csv params | sort -u)" "seed=7;worlds=60"
    [ ! -e failures ] || fail "a directory was made with nothing to save"
}

checked_by_naive() {
    exits 0 beltbench validate --random 40 --problem pairs -a naive -o rows.csv "$@"
    cells rows.csv checked
}

test_a_seed_gives_the_same_worlds_and_shards_divide_them() {
    local whole
    whole=$(checked_by_naive)
    same "$(checked_by_naive)" "$whole"
    differ "$(checked_by_naive --seed 2)" "$whole"
    same $(($(checked_by_naive --shard 1/3) + $(checked_by_naive --shard 2/3) +
        $(checked_by_naive --shard 3/3))) "$whole"
    same "$(cells rows.csv worlds)" 13
}

test_no_file_is_overwritten_and_none_is_saved_twice() {
    mkdir "my worlds"
    echo mine >"my worlds/lookup-top-left.yaml"
    for _ in 1 2; do
        exits 0 beltbench validate --random 100 -a top-left --save "my worlds" -o rows.csv
        same "$(cells rows.csv saved_as)" "my worlds/lookup-top-left-2.yaml"
    done
    same "$(cat "my worlds/lookup-top-left.yaml")" mine
    replays 0
}

test_strict_fails_on_a_flaw_and_csv_stays_clean() {
    exits 1 beltbench validate --random 100 -a corner-test --strict --format csv
    same "$(wc -l <out)" 2
    has err "Replay it with"
}

test_settings_reach_every_world() {
    exits 0 beltbench validate --random 20 --problem lookup -a naive --ticks 1 \
        --set 'bodies=[{x: 0, y: 0}]' -o rows.csv
    same "$(cells rows.csv checked)" 20
    refuses "unknown key" validate --random 5 --problem lookup --set colour=red
}

test_bad_usage() {
    refuses "needs SCENARIO... or --random N" validate
    refuses "makes its own worlds" validate lookup/thousand --random 5
    refuses "go with \`--random N\`" validate lookup/thousand --problem lookup
    refuses "did you mean \`tunnel\`" validate --random 5 --problem tunel
    refuses "has no algorithm \`gap\`" validate --random 5 --problem pairs -a gap
    refuses "--random" validate --random 0
    refuses "vary by themselves" validate --random 5 --vary tile=8,16
    touch taken
    refuses "is not a directory" validate --random 5 --save taken
}

run_tests

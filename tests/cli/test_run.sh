#!/usr/bin/env bash
# run, once and budget: rows, verdicts, limits and files. No test here asserts a time.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "$0")/lib.sh"

HEADER=scenario,problem,params,algorithm,promise,n,m,ticks,threads,method,ns_per_tick,ns_low,ns_high
HEADER+=,ns_per_object,setup_ns,peak_bytes,checks_per_tick,active_share,verdict,faults
HEADER+=,checked_against,checked_ticks,checksum,sample_ns
PATIENT=(--timeout 600 --samples 6)

write_small() {
    cat >"${1:-small.yaml}" <<'YAML'
problem: lookup
ticks: 5
generate: {kind: circuits, belts: 32}
bodies: {count: 10, on_belts: true}
YAML
}

test_a_row_has_every_column_and_exact_algorithms_share_a_checksum() {
    write_small
    exits 0 beltbench run small.yaml -a naive,keyed-grid,top-left "${PATIENT[@]}" -o t.csv
    has out "speed-up"
    [[ $(head -n 1 t.csv) == "$HEADER",* ]] || fail "the header changed"
    same "$(cells t.csv verdict | xargs)" "pass pass flawed"
    same "$(cells t.csv checks_per_tick algorithm=naive)" 320
    same "$(cells t.csv n algorithm=naive) $(cells t.csv m algorithm=naive)" "10 32"
    same "$(cells t.csv active_share algorithm=naive)" 1
    same "$(cells t.csv checked_against | sort -u)" naive
    same "$(cells t.csv sample_ns algorithm=naive | wc -w)" 6
    same "$(cells t.csv checksum promise=exact | sort -u)" "$(beltbench once small.yaml)"
    differ "$(cells t.csv checksum promise=flawed)" "$(beltbench once small.yaml)"
    same "$(cells t.csv ns_low algorithm=naive)" \
        "$(cells t.csv sample_ns algorithm=naive | tr ' ' '\n' | sort -g | head -n 1)"
    has t.json '"compiler"'
    has t.json '"commit"'
}

# The tree holds two nodes of 64 bytes for each body. Only glibc's own malloc can say so.
test_the_memory_of_a_peer_includes_its_index_or_is_left_empty() {
    grep -q HAVE_CHIPMUNK "$BUILD_DIR/compile_commands.json" || return 0
    exits 0 beltbench run pairs/uniform --set generate.bodies=1000 --ticks 1 \
        -a naive,chipmunk-tree "${PATIENT[@]}" -o t.csv
    local bytes
    bytes=$(cells t.csv peak_bytes algorithm=chipmunk-tree)
    if grep -qa mallinfo2 "$BELTBENCH" && ! grep -qa __asan_init "$BELTBENCH"; then
        [ "$bytes" -gt $(($(cells t.csv peak_bytes algorithm=naive) + 128000)) ] ||
            fail "$bytes bytes leave the index out"
    else
        empty "$bytes"
    fi
}

test_flawed_rows_fail_only_when_strict() {
    write_small
    exits 1 beltbench run small.yaml -a top-left --strict "${PATIENT[@]}" --format json
    has out '"verdict": "flawed"'
}

test_a_broken_expect_fails_the_run() {
    write_small
    exits 1 beltbench run small.yaml -a naive --set 'expect=[{body: 0, x: -50}]' "${PATIENT[@]}" -o t.csv
    same "$(cells t.csv verdict)" fail
    has out "expected x=-50"
}

# A billion ticks fit in no time limit, on any machine.
test_a_slow_row_is_skipped_there_and_above_and_never_guessed() {
    write_small
    exits 0 beltbench run small.yaml -a naive --vary generate.belts=32,64 --ticks 1000000000 \
        --timeout 0.2 -o t.csv
    same "$(cells t.csv verdict | xargs)" "skipped skipped"
    empty "$(cells t.csv ns_per_tick | xargs)"
    has out "over the time limit"
}

test_hyperfine_writes_the_same_csv_and_names_stay_text() {
    local name="it's \$(touch ran) {x}.yaml"
    write_small "$name"
    exits 0 beltbench run "$name" -a keyed-grid --hyperfine --vary 'bodies={count: 3},{count: 4}' \
        --set speed=fast "${PATIENT[@]}" -o t.csv
    [[ $(head -n 1 t.csv) == "$HEADER",* ]] || fail "the header changed"
    same "$(cells t.csv method verdict=pass | xargs)" "hyperfine hyperfine"
    same "$(cells t.csv n | xargs)" "3 4"
    [ ! -e ran ] || fail "the name was run as a command"
}

test_once_checks_a_checksum() {
    write_small
    exits 0 beltbench once small.yaml -o sum.csv
    same "$(cells sum.csv checksum algorithm=naive)" "$(cat out)"
    exits 0 beltbench once small.yaml -a dense-grid --repeat 2 --checksum "$(beltbench once small.yaml)"
    exits 1 beltbench once small.yaml --seed 2 --checksum "$(beltbench once small.yaml)"
    has err checksum
}

# interrupt_at MESSAGE ARGUMENT...: sends Ctrl-C once the message shows.
interrupt_at() {
    local message=$1 status=0 tries
    shift
    : >err
    beltbench "$@" >out 2>err &
    for ((tries = 0; tries < 6000; tries++)); do
        grep -qF "$message" err && break
        sleep 0.05
    done
    kill -INT $!
    has err "$message"
    wait $! || status=$?
    same $status 130
}

test_ctrl_c_keeps_finished_rows_and_never_leaves_half_a_file() {
    write_small
    echo old >t.csv
    interrupt_at "[1/1]" run small.yaml -a naive --ticks 1000000000 --timeout 6000 -o t.csv
    same "$(cat t.csv)" old
    interrupt_at "[2/2]" run small.yaml -a naive --vary ticks=1,1000000000 --timeout 6000 -o t.csv
    same "$(cells t.csv params verdict=pass)" ticks=1
    same "$(wc -l <t.csv)" 2
    same "$(echo t.*)" "t.csv t.json"
}

test_bad_input_anywhere_stops_the_run_before_it_starts() {
    write_small
    echo old >t.csv
    refuses "from 1 to 64" run small.yaml --vary speed=8,99 -o t.csv
    same "$(cat out)$(cat t.csv)" old
    refuses "cannot" run small.yaml -o t.csv/inner.csv
    refuses "cannot write" validate small.yaml -a naive -o /dev/full
}

test_no_output_replaces_an_input_or_a_stranger() {
    write_small
    cp "$ROOT/scenarios/tunnel/pico8-cart".{yaml,p8} .
    echo '{"layers": []}' >level.json
    local before
    before=$(cat small.yaml pico8-cart.p8 level.json)
    refuses "an input" export small.yaml -o ./small.yaml
    refuses "an input" validate pico8-cart.yaml -o pico8-cart.p8
    refuses "an input" validate small.yaml --trace level.json -o level.json
    refuses "an input" validate small.yaml --exec "sh './level.json'" -o level.json
    # shellcheck disable=SC2094 # this is the mistake under test
    refuses "an input" export - -o small.yaml <small.yaml
    refuses "would replace" run small.yaml -o level.csv
    same "$(cat small.yaml pico8-cart.p8 level.json)" "$before"
}

test_a_folder_leaves_out_slow_scenarios() {
    mkdir -p suite/inner
    write_small suite/inner/a.yaml
    write_small suite/b.yml
    echo "slow: true" >>suite/b.yml
    exits 0 beltbench validate suite -a naive --format csv
    same "$(cells out scenario)" suite/inner/a.yaml
    exits 0 beltbench validate suite/b.yml -a naive --format csv
    same "$(cells out scenario)" suite/b.yml
}

test_shards_under_gnu_parallel_add_up_to_the_whole() {
    write_small
    local -a job=(run small.yaml -a "naive,keyed-grid" --vary "generate.belts=16,32,48" "${PATIENT[@]}")
    export HOME=$PWD
    exits 0 parallel --will-cite -j 1 beltbench "${job[@]}" --shard '{}/4' -o 'part-{}.csv' ::: 1 2 3 4
    same "$(cells part-2.csv params | xargs)" "generate.belts=32 generate.belts=32"
    same "$(wc -l <part-4.csv)" 1
    exits 0 beltbench "${job[@]}" -o whole.csv
    same "$(for part in part-[123].csv; do cells "$part" checksum; done)" "$(cells whole.csv checksum)"
    refuses "from 1 to 4" "${job[@]}" --shard 5/4
}

test_budget_finds_the_exact_size_for_a_count_of_checks() {
    exits 0 beltbench budget lookup/scaling --checks 9999 -a naive,top-left --ticks 2 --timeout 600 \
        --format csv
    [[ $(head -n 1 out) == scenario,algorithm,n,m,ns_per_tick,* ]] || fail "the header changed"
    same "$(cells out n | xargs)" "99 9999"
    same "$(cells out verdict | xargs)" "pass flawed"
    refuses "--vary" budget lookup/thousand --ms 1
    refuses "--ms X or --checks N" budget lookup/scaling
}

run_tests

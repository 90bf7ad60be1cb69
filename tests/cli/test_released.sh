#!/usr/bin/env bash
# What was written for a release keeps working. tests/released/ has scenario files with the oracle's
# checksums from their release, and the first release's public headers, example plug-in and example
# game with its output. Add to them; change one only to correct a wrong answer.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "$0")/lib.sh"

RELEASED=$ROOT/tests/released

test_released_scenarios_give_the_checksums_that_they_gave() {
    local file checksum count=0
    while read -r file checksum; do
        exits 0 beltbench once "$RELEASED/$file" --checksum "$checksum"
        count=$((count + 1))
    done <"$RELEASED/checksums.txt"
    same "$count" "$(find "$RELEASED" -name '*.yaml' | wc -l)"
}

test_a_game_built_with_the_released_headers_runs_with_this_library() {
    local sanitizers
    sanitizers=$(sed -n 's/^BELTBENCH_SANITIZE:[A-Z]*=//p' "$BUILD_DIR/CMakeCache.txt")
    exits 0 "${CC:-cc}" ${sanitizers:+"-fsanitize=$sanitizers"} -I "$RELEASED/include" \
        "$RELEASED/game.c" "$BUILD_DIR/core/libbeltbench.a" -pthread -o game
    exits 0 ./game
    same "$(cat out)" "$(cat "$RELEASED/game.txt")"
}

test_a_plug_in_built_with_the_released_headers_runs_in_this_program() {
    exits 0 "${CC:-cc}" -shared -fPIC -I "$RELEASED/include" "$RELEASED/my-lookup.c" -o old.so
    exits 0 beltbench validate "$RELEASED/lookup.yaml" --plugin old.so -a my-lookup --format csv
    same "$(cells out algorithm verdict=pass)" my-lookup
    exits 0 beltbench once "$RELEASED/lookup.yaml" --plugin old.so \
        --checksum "$(sed -n 's/^lookup.yaml //p' "$RELEASED/checksums.txt")"
}

run_tests

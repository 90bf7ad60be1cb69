#!/usr/bin/env bash
# A scenario file that was written for a release keeps meaning the same world, so that old timings
# stay comparable. tests/released/ has such files, with the oracle's checksums from their release.
# Add to them; change one only to correct a wrong answer.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "$0")/lib.sh"

test_released_scenarios_give_the_checksums_that_they_gave() {
    local file checksum count=0
    while read -r file checksum; do
        exits 0 beltbench once "$ROOT/tests/released/$file" --checksum "$checksum"
        count=$((count + 1))
    done <"$ROOT/tests/released/checksums.txt"
    same "$count" "$(find "$ROOT/tests/released" -name '*.yaml' | wc -l)"
}

run_tests

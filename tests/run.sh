#!/usr/bin/env bash
# Installs what is missing, builds and runs every test. Arguments go to CTest: -R lookup runs a few.
set -euo pipefail
# shellcheck source=bench/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/../bench/setup.sh"

install_missing "${PROGRAM_NEEDS[@]}" "${TEST_NEEDS[@]}"
build "$ROOT/build" all -DBELTBENCH_TESTS=ON
ctest --test-dir "$ROOT/build" --output-on-failure --no-tests=error --parallel "$(cores)" "$@"

#!/usr/bin/env bash
# Installs what is missing and builds. With arguments, passes them to the program. Without, runs the
# quick suite and leaves its timings and charts in results/local/.
set -euo pipefail
# shellcheck source=bench/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

install_missing "${PROGRAM_NEEDS[@]}"
build "$ROOT/build" beltbench
if [ $# -gt 0 ]; then
    exec "$ROOT/build/beltbench" "$@"
fi

cd "$ROOT"
status=0
build/beltbench run quick -o results/local/timings.csv || status=$?
# A failed check still leaves rows that are worth seeing.
if [ "$status" -le 1 ]; then
    build/beltbench plot results/local/timings.csv -o results/local
    echo "The timings and charts are in results/local/." >&2
fi
exit "$status"

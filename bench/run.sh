#!/usr/bin/env bash
# Installs what is missing and builds. With a command, passes it to the program. Without, takes the
# tour, and leaves its timings and report in results/local/; --full adds the tour's tables.
set -euo pipefail
# shellcheck source=bench/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

install_missing "${PROGRAM_NEEDS[@]}"
build "$ROOT/build" beltbench
if [ $# -gt 0 ] && [ "$1" != --full ]; then
    exec "$ROOT/build/beltbench" "$@"
fi

output=$ROOT/results/local
exec "$ROOT/build/beltbench" tour -o "${output#"$PWD"/}" "$@"

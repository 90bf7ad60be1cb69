#!/usr/bin/env bash
# Checks the two methods of lookup.lua on a scenario, then times them through hyperfine.
#
#     docs/examples/lua/time.sh [SCENARIO [--set KEY=VALUE]...]
#
# BELTBENCH names the program if it is not on PATH, and RUNS the runs of each method. The times
# include starting Lua and reading the world, but not printing a trace.
set -euo pipefail
[ $# -gt 0 ] || set -- lookup/pico8-screen
beltbench=${BELTBENCH:-beltbench}

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp "$(dirname "${BASH_SOURCE[0]}")/lookup.lua" "$scratch"
"$beltbench" export "$@" -o "$scratch/world.json"

for method in naive keyed; do
    lua5.4 "$scratch/lookup.lua" $method <"$scratch/world.json" |
        "$beltbench" validate "$@" --trace -
done

cd "$scratch"
hyperfine --warmup 1 --runs "${RUNS:-10}" --parameter-list method naive,keyed \
    --command-name '{method}' 'lua5.4 lookup.lua {method} --no-trace <world.json'

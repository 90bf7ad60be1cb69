#!/usr/bin/env bash
# Measures how far `compare` can be trusted on this machine: how many rows it calls changed between
# reruns of one build, how often it flags a plug-in that was made 30% slower, and how often counting
# instructions flags one with 5% more work or with none. Times need an idle machine, and counts do
# not. The timings stay in results/local/noise/.
#
#   bench/noise.sh [RUNS [SCENARIO...]]     by default, 3 runs of the quick suite
#   bench/noise.sh --instructions           only the counts
set -euo pipefail
# shellcheck source=bench/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

only_counts=false
[ "${1-}" != --instructions ] || { only_counts=true && shift; }
runs=${1:-3}
if ! [[ $runs =~ ^[1-9][0-9]*$ ]] || [ "$runs" -lt 2 ]; then
    echo "usage: bench/noise.sh [--instructions | RUNS [SCENARIO...]], with at least 2 runs" >&2
    exit 2
fi
suite=("${@:2}")
[ ${#suite[@]} -gt 0 ] || suite=(quick)
trials=20

install_missing "${PROGRAM_NEEDS[@]}"
build "$ROOT/build" beltbench
beltbench=$ROOT/build/beltbench
out=$ROOT/results/local/noise
mkdir -p "$out"

# timed FILE ARGUMENT...: runs quietly, unless it goes wrong.
timed() {
    "$beltbench" run "${@:2}" -o "$1" >"$out/log" 2>&1 || { cat "$out/log" >&2 && exit 1; }
}

# changes OLD NEW [OPTION...]: the `change` of each row, one a line.
changes() {
    "$beltbench" compare "$@" --format json 2>"$out/log" | sed -n 's/^ *"change": "\(.*\)",$/\1/p' ||
        { cat "$out/log" >&2 && exit 1; }
}

# rerun_line LABEL [OPTION...]: over every pair of runs.
rerun_line() {
    local old new
    for ((old = 1; old < runs; old++)); do
        for ((new = old + 1; new <= runs; new++)); do
            changes "$out/run-$old.csv" "$out/run-$new.csv" "${@:2}"
        done
    done | awk -v label="$1" '
        /same|slower|faster/ { rows++ }
        /slower|faster/ { changed++ }
        END { printf "  %-22s %d of %d rows (%.1f%%)\n", label, changed, rows, 100 * changed / rows }'
}

# counted FILE PERCENT: a run of the plug-in with that much more work.
counted() {
    MORE_WORK_PERCENT=$2 timed "$1" lookup/pico8-screen --ticks 100 --samples 6 -a slowed \
        --plugin "$out/slowed.so" --instructions --timeout 120
}

# counts_line PERCENT: every run is compared with one that was made before them.
counts_line() {
    local trial status flagged=0
    for ((trial = 1; trial <= trials; trial++)); do
        counted "$out/counted-$trial-$1.csv" "$1"
        status=0
        "$beltbench" compare "$out/counted.csv" "$out/counted-$trial-$1.csv" --metric instructions \
            --fail-above 2 >"$out/log" 2>&1 || status=$?
        if grep -q "more instructions" "$out/log"; then
            flagged=$((flagged + 1))
        elif [ $status -ne 0 ]; then
            cat "$out/log" >&2 && exit 1
        fi
    done
    echo "By instructions, a plug-in with $1% more work was flagged in $flagged of $trials runs."
}

"${CC:-cc}" -O2 -shared -fPIC -I "$ROOT/core/include" "$ROOT/tests/cli/plugins/slowed.c" \
    "$ROOT/build/core/libbeltbench.a" -pthread -o "$out/slowed.so"
counted "$out/counted.csv" 0
counts_line 5
counts_line 0
! $only_counts || exit 0

for ((run = 1; run <= runs; run++)); do
    echo "Run $run of $runs: ${suite[*]}" >&2
    timed "$out/run-$run.csv" "${suite[@]}"
done

echo "Timing the plug-in, $trials times at each speed" >&2
flagged=0
for ((trial = 1; trial <= trials; trial++)); do
    for percent in 0 30; do
        SLOWER_PERCENT=$percent timed "$out/plugin-$trial-$percent.csv" lookup/pico8-screen \
            -a slowed --plugin "$out/slowed.so"
    done
    change=$(changes "$out/plugin-$trial-0.csv" "$out/plugin-$trial-30.csv")
    [ "$change" != slower ] || flagged=$((flagged + 1))
done

echo "Timed rows called slower or faster between reruns of ${suite[*]}:"
rerun_line "by default"
for percent in 0 3 5 10 15 20; do
    rerun_line "--least-effect $percent" --least-effect $percent
done
echo "A plug-in made 30% slower was flagged in $flagged of $trials runs."

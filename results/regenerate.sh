#!/usr/bin/env bash
# Takes the reference run twice, and from it remakes results/ and the figures in README.md and
# docs/results.md. It needs a quiet machine with two cores, for about a quarter of an hour.
#
#   results/regenerate.sh [--resume] [--rehearse]
#
# Each step's rows stay in results/local/reference/, and a step that fails does not stop the others.
# --resume takes only the steps that have no file there. --rehearse tries the script on few ticks,
# and the pages then say that their figures are rough.
set -euo pipefail
# shellcheck source=bench/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/../bench/setup.sh"
cd "$ROOT"
# shellcheck source=results/steps.sh
source results/steps.sh

KEPT=results/local/reference
CHARTS=(lookup/scaling:{time,checks} transport/{scaling,arms,calls}:time
    pairs/steering:time pairs/missed-hits:missed shapes/sprite-sizes:time
    tunnel/scatter:{cost,faults,substeps} tunnel/{thin-wall,wall-thickness,body-size,angles}:missed)

resume=false
shortening=()
for option; do
    case $option in
    --resume) resume=true ;;
    --rehearse) shortening=(--ticks 4 --set warmup=4 --samples 6) KEPT=results/local/rehearsal ;;
    *) echo "usage: results/regenerate.sh [--resume] [--rehearse]" >&2 && exit 2 ;;
    esac
done

# step TABLE NAME ARGUMENT...: a step's file appears only once it has succeeded.
step() {
    local part=$KEPT/$run/$1/$2 started=$SECONDS
    parts+=("$part.csv")
    [ ! -e "$part.csv" ] || return 0
    mkdir -p "$(dirname "$part")"
    if build/beltbench run "${@:3}" "${shortening[@]}" -o "$part.new.csv" >"$part.log" 2>&1; then
        mv "$part.new.json" "$part.json"
        mv "$part.new.csv" "$part.csv"
        echo "$run run, $2: $((SECONDS - started)) s; $(tail -n 1 "$part.log")" >&2
    else
        [ $? -ne 130 ] || exit 130
        echo "$run run, $2: FAILED; see $part.log" >&2
        failures=$((failures + 1))
    fi
}

# join_parts RUN DIRECTORY: writes a CSV for each table, with the machine beside it.
join_parts() {
    local part table
    mkdir -p "$2"
    for part in "${parts[@]}"; do
        [[ $part == "$KEPT/$1/"* ]] || continue
        table=$2/$(basename "$(dirname "$part")")
        [ -e "$table.csv" ] || head -n 1 "$part" >"$table.csv"
        [ -e "$2/timings.json" ] || cp "${part%.csv}.json" "$2/timings.json"
        tail -n +2 "$part" >>"$table.csv"
    done
}

# chart CSV SCENARIO:CHART FILE: of a scenario's variants, the one with the shortest name is kept.
chart() {
    local file kept=
    rm -rf "$KEPT/drawn"
    quietly "$KEPT/plot.log" Drawing build/beltbench plot "$1" --scenario "${2%:*}" --chart "${2#*:}" \
        -o "$KEPT/drawn"
    for file in "$KEPT"/drawn/*.svg; do
        [[ -n $kept && ${#kept} -le ${#file} ]] || kept=$file
    done
    mv "$kept" "$3"
}

draw() {
    local wanted
    mkdir "$1/charts"
    for wanted in "${CHARTS[@]}"; do
        chart "$1/timings.csv" "$wanted" "$1/charts/${wanted//[\/:]/-}.svg"
    done
    chart "$1/languages.csv" lookup/scaling:time "$1/charts/languages-time.svg"
    build/beltbench show transport/wiggle -a gap,unordered --frames 32 -o "$1/wiggle.gif"
    build/beltbench show tunnel/bullet -a naive,endpoint -o "$1/bullet.svg"
    build/beltbench show play/ledge-fast-fall -a naive,axis-split --tick 0 --frames 14 -o "$1/ledge.gif"
}

# The old results go only when the new ones are whole.
publish() {
    local fresh=$KEPT/published
    rm -rf "$fresh"
    join_parts first "$fresh"
    join_parts second "$fresh/rerun"
    draw "$fresh" >/dev/null
    [ ${#shortening[@]} -eq 0 ] || echo "These timings were taken with --rehearse." >"$fresh/rehearsal.txt"
    rm -rf results/{charts,rerun,rehearsal.txt}
    mv "$fresh"/* results/
    results/write_figures.py
}

install_missing "${PROGRAM_NEEDS[@]}" "${TEST_NEEDS[@]}"
build "$ROOT/build" beltbench
if ! $resume && [ -e "$KEPT" ]; then
    rm -rf "$KEPT.old"
    mv "$KEPT" "$KEPT.old"
fi

trap '[ $? -eq 0 ] || echo "The timings so far are in $KEPT. Add --resume to go on from them." >&2' EXIT
parts=()
failures=0
for run in first second; do
    all_steps
done
[ $failures -eq 0 ] || exit 1
publish
echo "Done in $SECONDS s. Commit README.md, docs/results.md and results/." >&2

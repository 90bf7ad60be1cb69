#!/usr/bin/env bash
# Remakes everything in results/. It takes about a quarter of an hour, and needs a quiet machine
# with two cores and 4 GB free. The figures in docs/results.md and README.md are read from it.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

fresh=results/local/reference
rm -rf "$fresh"
bench/run.sh run reference -o "$fresh/timings.csv"

# tuned_path ALGORITHM SCENARIO...: on one thread and then at once on two, so that little can drift.
tuned_path() {
    local name=$1 threads
    shift
    for threads in 1 2; do
        build/beltbench run "$@" -a "$name" --threads $threads -o "$fresh/parts/$name-$threads.csv"
    done
}
tuned_path dense-simd lookup/million
tuned_path sorted-grid pairs/uniform --set generate.bodies=100000
tuned_path swept-walk tunnel/scaling --set generate.width=1024
tuned_path event transport/huge --samples 6
awk 'NR == 1 || FNR > 1' "$fresh"/parts/*.csv >"$fresh/threads.csv"

# Of over a hundred charts, only those that the docs point to are kept.
build/beltbench plot "$fresh/timings.csv" -o "$fresh/parts" >/dev/null
mkdir "$fresh/charts"
mv "$fresh"/parts/{lookup-scaling-{time,checks,speedup},transport-scaling-{time,read}}.svg \
    "$fresh"/parts/{transport-factory-time,pairs-uniform-{time,checks},shapes-sprite-sizes-time}.svg \
    "$fresh"/parts/tunnel-{substeps-{cost,faults,substeps},{thin-wall,wall-thickness,body-size,angles}-missed}.svg \
    "$fresh/charts"
build/beltbench show transport/wiggle -a gap,unordered --frames 32 -o "$fresh/wiggle.gif"
build/beltbench show tunnel/bullet -a naive,endpoint -o "$fresh/bullet.svg"

# Only now that all went well do the old results go.
rm -rf "$fresh/parts" results/charts
mv "$fresh"/* results/
rmdir "$fresh"

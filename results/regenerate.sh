#!/usr/bin/env bash
# Remakes everything in results/. It takes about forty minutes, and needs a quiet machine
# with two cores and 4 GB free. The figures in docs/results.md and README.md are read from it.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

fresh=results/local/reference
rm -rf "$fresh"
bench/run.sh run reference -o "$fresh/timings.csv"

# append FILE RUN-ARGUMENT...: adds the rows of one run to a CSV.
append() {
    local file=$fresh/$1 part=$fresh/parts/part.csv
    shift
    build/beltbench run "$@" -o "$part"
    [ -e "$file" ] || head -n 1 "$part" >"$file"
    tail -n +2 "$part" >>"$file"
}

# on_two_threads PAIRS ALGORITHM SCENARIO...: on one thread and then at once on two, so that little
# can drift. Several times, since a host can move the cores about or lend one to another machine.
on_two_threads() {
    local threads
    for _ in $(seq "$1"); do
        for threads in 1 2; do
            append threads.csv "${@:3}" -a "$2" --threads $threads
        done
    done
}
on_two_threads 9 dense-simd lookup/million
on_two_threads 9 sorted-grid pairs/uniform --set generate.bodies=100000
on_two_threads 9 swept-walk tunnel/scaling --set generate.width=1024
on_two_threads 4 event transport/huge --samples 6

# at_sizes ALGORITHM SCENARIO KEY SIZE...: for set-up time and memory, as the input grows tenfold.
at_sizes() {
    local size
    for size in "${@:4}"; do
        append setup.csv "$2" -a "$1" --set "$3=$size" --timeout 60
    done
}
at_sizes dense-simd lookup/scaling generate.belts 10000 100000
at_sizes sorted-grid pairs/uniform generate.bodies 10000 100000
at_sizes swept-walk tunnel/scaling generate.width 142 449
at_sizes event transport/factory items.count 100000 1000000

# Of over a hundred charts, only those that the docs point to are kept.
build/beltbench plot "$fresh/timings.csv" -o "$fresh/parts" >/dev/null
mkdir "$fresh/charts"
mv "$fresh"/parts/{lookup-scaling-{time,checks,speedup},transport-scaling-{time,read}}.svg \
    "$fresh"/parts/{transport-factory-time,pairs-uniform-{time,checks},shapes-sprite-sizes-time}.svg \
    "$fresh"/parts/tunnel-{substeps-{cost,faults,substeps},{thin-wall,wall-thickness,body-size,angles}-missed}.svg \
    "$fresh/charts"
build/beltbench show transport/wiggle -a gap,unordered --frames 32 -o "$fresh/wiggle.gif"
build/beltbench show tunnel/bullet -a naive,endpoint -o "$fresh/bullet.svg"
build/beltbench show play/ledge-fast-fall -a naive,axis-split --tick 0 --frames 14 -o "$fresh/ledge.gif"

# Only now that all went well do the old results go.
rm -rf "$fresh/parts" results/charts
mv "$fresh"/* results/
rmdir "$fresh"

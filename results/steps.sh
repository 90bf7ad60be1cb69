# shellcheck shell=bash
# What the reference run times. regenerate.sh defines `step TABLE NAME ARGUMENT...`, which gives the
# arguments to `beltbench run` and keeps the rows for TABLE.csv.
#
# The judge tries each slow reference for an eighth of --timeout, so none is longer than it need be.

# At the sizes where naive overruns a frame, it gets few ticks.
lookup_steps() {
    local exact=naive,keyed-string,keyed-grid,keyed-best-first,dense-grid,dense-simd
    step timings lookup-thousand lookup/thousand -a $exact
    step timings lookup-small lookup/scaling -a $exact --vary generate.belts=64,256,1024,4096 --timeout 10
    step timings lookup-large lookup/scaling -a $exact --vary generate.belts=16384,65536 --ticks 3 --timeout 12
}

transport_steps() {
    local sweep=(transport/scaling -a "naive,keyed-grid,segment,gap,event") fast=segment,gap,event
    step timings transport-small "${sweep[@]}" --vary items.count=100,300,1000
    step timings transport-middle "${sweep[@]}" --vary items.count=6000 --ticks 8 --timeout 12
    step timings transport-large "${sweep[@]}" --vary items.count=30000,100000,1000000
    step timings transport-lines transport/{lines,ragged,jammed,loops} -a $fast --samples 6 --timeout 10
    step timings transport-factory transport/factory -a $fast --samples 6 --timeout 12
    step timings transport-arms transport/arms -a segment,event --ticks 48 --samples 6 --timeout 48
    step timings transport-calls transport/calls -a $fast --samples 6 --timeout 32
}

pairs_steps() {
    local all=keyed-grid,sweep-prune,aabb-tree,sorted-grid,chipmunk-hash,chipmunk-tree,chipmunk-sweep
    local short=(-a "$all" --ticks 12 --samples 6 --timeout 10)
    local steered=("${short[@]}" --set steer=1 --set warmup=4 --set generate.bodies=10000)
    step timings pairs-steering pairs/steering -a $all --vary generate.bodies=1000,10000 --timeout 12
    step timings pairs-large pairs/steering -a $all --vary generate.bodies=100000 --ticks 8 --samples 6 \
        --timeout 32
    step timings pairs-speed pairs/steering "${steered[@]}" --set generate.speed=8
    step timings pairs-fast pairs/fast "${steered[@]}" --vary generate.speed=16,64
    step timings pairs-scenes pairs/{uniform,clustered,mixed-sizes,mostly-still,corridor,bullets,far-apart} \
        "${steered[@]}"
    step timings pairs-swept pairs/swept "${short[@]}" --set generate.bodies=10000
}

wall_steps() {
    local samplers=endpoint,axis-split,substep-2,substep-4,substep-8,substep-16,substep-32,substep-auto
    step timings tunnel tunnel/scatter -a swept-bounds,swept-walk,chipmunk-hash,$samplers --timeout 8
    step timings shapes shapes/sprite-sizes --timeout 16
    step timings play play/scaling --timeout 12
    # These are here for their counts of faults, so they take the fewest samples.
    step timings misses pairs/missed-hits tunnel/{thin-wall,wall-thickness,body-size,angles} \
        -a endpoint,substep-2,substep-4,substep-8 --samples 6 --timeout 4
}

# port LANGUAGE METHOD: prints the command that runs a lookup port.
port() {
    case $1 in
    node) echo "node core/ports/js/driver.mjs core/ports/js/lookup/$2.mjs" ;;
    *) echo "$1 core/ports/lua/driver.lua core/ports/lua/lookup/$2.lua" ;;
    esac
}

language_steps() {
    local language method ports=()
    for language in lua5.4 luajit node; do
        for method in naive keyed-string keyed-best-first; do
            ports+=(--exec "$(port $language $method)" --name "${language%5.4}-$method")
        done
    done
    step languages lookup lookup/scaling -a naive,keyed-string,keyed-best-first "${ports[@]}" \
        --vary generate.belts=4,16,64,256 --set bodies.count=50 --set warmup=500 --ticks 200 \
        --samples 6 --timeout 30
}

# Each method of timing is held against another, on runs so long that starting up hardly counts.
clock_steps() {
    local scan grid=(lookup/thousand -a keyed-grid --ticks 5000 --samples 6 --timeout 8)
    scan=$(port lua5.4 naive)
    step clocks clock "${grid[@]}"
    step clocks hyperfine "${grid[@]}" --hyperfine
    step clocks program lookup/pico8-screen -a naive --ticks 300 --samples 6 --timeout 30 \
        --exec "$scan" --name own-clock --exec "$scan | grep -v '^# seconds'" --name no-clock
}

# on_two_threads ALGORITHM ARGUMENT...: on one thread and then at once on two, so that little drifts.
on_two_threads() {
    local threads
    for threads in 1 2; do
        step threads "$1-$threads" "${@:2}" -a "$1" --threads $threads --timeout 8
    done
}

thread_steps() {
    on_two_threads dense-simd lookup/scaling --set generate.belts=65536
    on_two_threads sorted-grid pairs/steering --set generate.bodies=100000
    on_two_threads swept-walk tunnel/scatter
}

all_steps() {
    lookup_steps
    transport_steps
    pairs_steps
    wall_steps
    language_steps
    clock_steps
    thread_steps
}

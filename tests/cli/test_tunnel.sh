#!/usr/bin/env bash
# shellcheck source=tests/cli/lib.sh
source "$(dirname "$0")/lib.sh"

# advises TEXT ARGUMENT...: however the lines are wrapped.
advises() {
    exits 0 beltbench validate -a endpoint --timeout 60 "${@:2}"
    tr -s ' \n' ' ' <out >advice
    has advice "$1"
}

# near PART WHOLE PERMILLE MARGIN
near() {
    local permille=$(($1 * 1000 / $2))
    ((permille >= $3 - $4 && permille <= $3 + $4)) || fail "$1 of $2 is not $3 in 1000"
}

test_trace_gives_time_face_and_end() {
    exits 0 beltbench trace tunnel/inside-wall
    same "$(tr -d '\r' <out | xargs)" "body,hit,t,face,x,y 0,0,,,18,0 1,0,,,16,0 2,1,1/2,x,24,0 3,0,,,8,0"
}

test_exact_methods_have_none_of_the_shipped_faults() {
    exits 0 beltbench validate --format csv tunnel/{floor-seam,outside-corner,touching-corners} \
        tunnel/{inside-wall,diagonal-gap,large-body,negative-coordinates,far-away}
    same "$(cells out verdict promise=exact | sort -u)" pass
    same "$(cells out scenario algorithm=swept-walk | wc -l | xargs)" 8
}

test_head_on_misses_follow_the_formula() {
    exits 0 beltbench validate tunnel/thin-wall --set bodies.speed=128 --timeout 60 --format csv
    local hits
    hits=$(cells out hits algorithm=endpoint)
    near "$(cells out missed algorithm=endpoint)" "$hits" 875 15
    near "$(cells out missed algorithm=substep-2)" "$hits" 750 15
    near "$(cells out missed algorithm=substep-4)" "$hits" 500 15
    same "$(cells out missed promise=exact | sort -u)" 0
    same "$(cells out clipped_corner | sort -u)" 0
}

test_every_flawed_method_misses_hits_among_scattered_walls() {
    exits 0 beltbench validate tunnel/scatter --set generate.width=64 --set generate.height=64 \
        --set bodies.count=4000 --timeout 60 --format csv
    same "$(cells out verdict promise=exact | sort -u)" pass
    same "$(cells out missed promise=flawed | grep -c '^[1-9]')" 5
    local hits
    hits=$(cells out hits algorithm=endpoint)
    near "$(cells out missed algorithm=endpoint)" "$hits" 480 50
    near "$(cells out late_hits algorithm=endpoint)" "$hits" 230 50
    near "$(cells out missed algorithm=substep-4)" "$hits" 70 25
    has err "Advice"
}

test_the_advised_counts_do_what_is_promised() {
    # Head-on, steps must be shorter than the wall and the body together: 100/7 < 16 < 100/6.
    local scene=(tunnel/thin-wall --set bodies.speed=100 --set bodies.count=2000)
    advises "substep-7 never misses one head-on" "${scene[@]}"
    exits 0 beltbench validate "${scene[@]}" -a substep-6,substep-7 --format csv
    same "$(cells out algorithm missed=0)" substep-7
    local seed
    scene=(tunnel/speeds --set bodies.speed=32 --set bodies.count=3000)
    for seed in 1 2 3; do
        advises "substep-5 never passes clean through" "${scene[@]}" --seed $seed
        exits 0 beltbench validate "${scene[@]}" --seed $seed -a substep-2,substep-5 --format csv
        same "$(cells out algorithm passed_through=0)" substep-5
    done
}

test_advice_says_when_no_count_is_safe() {
    advises "no count of substeps is safe" tunnel/diagonal-gap
}

test_a_slide_that_ends_in_the_right_place_is_no_late_hit() {
    exits 0 beltbench validate tunnel/floor-seam -a axis-split --format csv
    same "$(cells out verdict),$(cells out late_hits)" flawed,0
}

test_the_study_loads() {
    exits 0 beltbench validate -a swept-walk --set bodies.count=50 --format csv \
        tunnel/{body-size,wall-thickness,slanted-wall,angles,speeds,substeps}
    same "$(cells out verdict | sort -u)" pass
}

test_the_example_in_the_manual_holds() {
    awk '/^```/ { inside = /yaml/; next } inside' "$ROOT/docs/problems/tunnel.md" >example.yaml
    validates example.yaml
}

test_impossible_walls_are_refused() {
    refuses "thickness" validate tunnel/thin-wall --set generate.thickness=0
    refuses "50,000,000" validate tunnel/thin-wall --set generate.thickness=9000000
    refuses "no walls" validate tunnel/scatter --set generate.walls=0
}

run_tests

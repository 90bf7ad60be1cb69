#!/usr/bin/env bash
# The move laws: on moves small enough to work out on paper, and on the gallery in plugins/movers.c.
# With WORLDS=2900 in the environment, each sound design is judged on over 2,000 worlds.
# shellcheck source=tests/cli/plugins.sh
source "$(dirname "${BASH_SOURCE[0]}")/plugins.sh"

build_plugin movers "$ROOT/tests/cli/plugins/movers.c" -lm
GALLERY=(--plugin "$PLUGINS/movers.so" --laws --format csv)

# level 'ROW ROW' BODY
level() {
    # shellcheck disable=SC2086 # each word is a row
    printf 'problem: tunnel\nbodies: [%s]\nmap: |\n%s\n' "$2" "$(printf '  %s\n' $1)" >world.yaml
}

# ends_at X,Y pass|LAW OPTION...
ends_at() {
    printf 'body,x,y\n0,%s\n' "$1" >trace.csv
    local code=1 wanted="fail$2=1"
    [ "$2" != pass ] || code=0 wanted=pass
    exits $code beltbench validate world.yaml --trace trace.csv --laws --format csv "${@:3}"
    same "$(cells out verdict)$(cells out faults_by_law)" "$wanted"
}

test_each_law_at_a_wall() {
    level ..# '{x: 0, y: 0, dx: 24}'
    ends_at 8,0 pass
    ends_at 24,0 through
    has out "passed through the wall at 16,0"
    ends_at 8.01,0 inside
    ends_at 8.01,0 pass --tolerance 0.01
    ends_at 5,0 short
    has out "short of the wall ahead on x by 3 pixels"
    ends_at 5,0 short --tolerance 2.99
    ends_at 5,0 pass --tolerance 3
    ends_at -1,0 thrown
    ends_at 8,0.5 thrown
    ends_at 8,0.5 pass --tolerance 0.5
    ends_at 25,0 thrown
}

test_a_snag_on_a_flat_floor_is_short_at_any_tolerance() {
    level '..... #####' '{x: 0, y: 0, dx: 20, dy: 3}'
    ends_at 20,0 pass
    ends_at 8,0 short
    has out "short of its target on x by 12 pixels"
    ends_at 8,0 short --tolerance 0.1
    ends_at 8,0.05 short --tolerance 5
}

test_a_corner_within_the_tolerance_may_block() {
    level '... ..#' '{x: 0, y: 0, dx: 20}'
    ends_at 8,0 short
    ends_at 8,0 pass --tolerance 0.01
}

test_any_way_round_will_do() {
    level '... #.#' '{x: 0, y: 0, dx: 16, dy: 16}'
    ends_at 16,16 pass
    ends_at 16,16 through --set bodies.0.w=8.01
    level '... #.#' '{x: 16, y: 16, dx: -16, dy: -16}'
    ends_at 0,0 pass
    ends_at 0,0 through --set bodies.0.w=8.01
}

test_a_point_gets_the_whole_tolerance() {
    level ..# '{x: 0, y: 2, w: 0.004, h: 0.004, dx: 24}'
    ends_at 16.1,2 pass --tolerance 0.2
    ends_at 16.3,2 inside --tolerance 0.2
}

test_allow_waives_only_the_laws_named() {
    level ..# '{x: 0, y: 0, dx: 24}'
    ends_at 5,0 pass --allow short,thrown
    same "$(cells out allowed)" 1
    ends_at 25,0 through --allow thrown
    refuses "did you mean \`short\`" validate world.yaml --laws --allow shrot
    refuses "goes with" validate world.yaml --allow short
}

test_a_start_inside_a_wall_is_counted_and_is_no_evidence() {
    exits 0 beltbench validate tunnel/inside-wall -a naive --laws --format csv
    same "$(cells out verdict),$(cells out checked),$(cells out not_judged)" skipped,0,4
}

test_sound_designs_pass() {
    local worlds=(--random "${WORLDS:-200}" --problem tunnel)
    validates "${worlds[@]}" "${GALLERY[@]}" -a x-then-y,y-then-x,float-sweep
    same "$(cells out verdict | xargs)" "pass pass pass"
    validates "${worlds[@]}" "${GALLERY[@]}" -a thin-skin,float-sweep --tolerance 0.02
    validates "${worlds[@]}" --laws -a naive,swept-bounds,swept-walk
}

# breaks LAW DESIGN SCENARIO [PATTERN]: in random worlds it may break any law of the pattern.
breaks() {
    exits 1 beltbench validate "tunnel/$3" "${GALLERY[@]}" -a "$2"
    [[ $(cells out faults_by_law) =~ ^$1=[0-9]+$ ]] || fail "$2 should break only $1"
    exits 1 beltbench validate --random 200 --problem tunnel "${GALLERY[@]}" -a "$2"
    [[ $(cells out faults_by_law) =~ ^(${4-$1})=1$ ]] || fail "$2 should break ${4-$1}"
}

test_faulty_designs_fail_under_the_right_law() {
    breaks short does-nothing floor-seam
    breaks short freezes-near-walls floor-seam
    breaks short snags-on-floors floor-seam
    breaks short never-slides floor-seam
    breaks short leaves-a-gap bullet
    breaks through tests-only-the-end bullet
    breaks inside sinks-in bullet
    breaks inside tests-axes-apart outside-corner 'inside|through'
    breaks inside probes-corners large-body 'inside|through'
    breaks inside loses-negative-cells negative-coordinates 'inside|through'
    breaks thrown overshoots floor-seam
    breaks thrown recoils outside-corner
}

test_a_pass_that_could_not_have_shown_a_snag_says_so() {
    exits 0 beltbench validate tunnel/pico8-cart "${GALLERY[@]}" -a snags-on-floors
    has out "snags went untested"
    exits 0 beltbench validate tunnel/floor-seam "${GALLERY[@]}" -a x-then-y
    empty "$(cells out note)"
}

test_every_flawed_built_in_breaks_a_law() {
    exits 0 beltbench validate tunnel/speeds --set bodies.speed=64 --set bodies.count=1000 --laws \
        --format csv
    same "$(cells out verdict promise=exact | sort -u)" pass
    same "$(cells out faults_by_law promise=flawed | grep -c short=)" 5
}

run_tests

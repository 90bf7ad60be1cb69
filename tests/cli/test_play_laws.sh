#!/usr/bin/env bash
# The laws of play: on the built-ins, on the gallery in plugins/characters.c, and on traces and logs
# small enough to work out on paper. WORLDS=2000 in the environment judges sound designs on more.
# shellcheck source=tests/cli/plugins.sh
source "$(dirname "${BASH_SOURCE[0]}")/plugins.sh"

build_plugin characters "$ROOT/tests/cli/plugins/characters.c" -lm
GALLERY=(--plugin "$PLUGINS/characters.so" --laws --format csv)
SOUND=floats-y-then-x,floats-in-halves,gravity-last,bounces-down-slopes

# level 'ROW ROW' BODY [KEY: VALUE]...
level() {
    # shellcheck disable=SC2086 # each word is a row
    printf 'problem: play\nbodies: [%s]\nmap: |\n%s\n' "$2" "$(printf '  %s\n' $1)" >world.yaml
    printf '%s\n' "${@:3}" >>world.yaml
}

# runs 'X,Y,DX,DY,GROUND ...' pass|LAW OPTION...: a word for each tick, and at most one fault.
runs() {
    local tick=0 row code=1 wanted="fail$2=1"
    echo tick,body,x,y,dx,dy,ground >trace.csv
    for row in $1; do
        echo "$((++tick)),0,$row" >>trace.csv
    done
    [ "$2" != pass ] || code=0 wanted=pass
    exits $code beltbench validate world.yaml --ticks $tick --trace trace.csv --laws --format csv \
        "${@:3}"
    same "$(cells out verdict)$(cells out faults_by_law)" "$wanted"
}

test_small_shortfalls_of_speed_add_up() {
    level '... ###' '{x: 0, y: 0, dx: 0.5}'
    runs '0,0,0,0,1 1,0,1,0,1 1,0,0,0,1' pass
    runs '0,0,0,0,1 0,0,0,0,1 0,0,0,0,1' speed
    has out "1.5 pixels left of where its speed would take it"
    runs '0,0,0,0,1 0,0,0,0,1 0,0,0,0,1' speed --tolerance 0.4
    runs '0,0,0,0,1 0,0,0,0,1 0,0,0,0,1' pass --allow speed
    runs '2,0,2,0,1' speed
}

test_gravity_may_come_a_tick_late_but_must_come() {
    level '. . . #' '{x: 0, y: 0}' 'gravity: 1'
    runs '0,1,0,1,0 0,3,0,2,0 0,6,0,3,0' pass
    runs '0,0,0,0,0 0,1,0,1,0 0,3,0,2,0' pass
    runs '0,0,0,0,0 0,0,0,0,0 0,0,0,0,0' speed
}

test_changes_set_the_speed_and_the_start() {
    level '... ###' '{x: 0, y: 0}' 'changes: [{tick: 2, body: 0, x: 9, dy: -4}]'
    runs '0,0,0,0,1 9,-3,0,-3,0' pass
    runs '0,0,0,0,1 9,0,0,0,1' speed
    runs '0,0,0,0,1 0,-3,0,-3,0' thrown
    runs '0,0,0,0,1 9,-3,0,-3,1' ground
}

test_a_trace_needs_its_ground_column() {
    level '... ###' '{x: 0, y: 0}'
    printf 'tick,body,x,y,dx,dy\n1,0,0,0,0,0\n' >trace.csv
    refuses ground validate world.yaml --ticks 1 --trace trace.csv --laws
}

test_a_flat_floor_gives_no_allowance_for_climbing() {
    level '... ###' '{x: 0, y: 0, dx: 3}' 'gravity: 1'
    runs '3,-2,3,1,0' thrown
    level '... ###' '{x: 0, y: -1, dx: 3}' 'gravity: 1'
    runs '3,-1,3,1,0' short
    level '... ===' '{x: 0, y: 0, dx: 3}'
    runs '3,0.25,3,0.25,0' through
}

test_the_rule_keeps_its_laws_and_the_flawed_do_not() {
    validates play --laws --format csv
    same "$(cells out verdict promise=exact | sort -u)" pass
    cells out faults_by_law algorithm=axis-split | grep -q through= || fail "axis-split passes"
    cells out faults_by_law algorithm=corner-probes | grep -q inside= || fail "corner-probes passes"
    validates --random "${WORLDS:-100}" --problem play --laws -a naive,keyed-grid,bit-window
    validates play/scaling --set generate.width=64 --set bodies.count=100 --set churn=0.05 --laws
}

test_sound_designs_pass() {
    validates play "${GALLERY[@]}" -a $SOUND
    validates --random "${WORLDS:-100}" --problem play "${GALLERY[@]}" -a $SOUND
    same "$(cells out verdict | xargs)" "pass pass pass pass"
    validates --random "${WORLDS:-100}" --problem play "${GALLERY[@]}" -a $SOUND --tolerance 1
}

# breaks LAW DESIGN 'SCENARIO OPTION...' [PATTERN]: in random worlds, any law of the pattern will do.
breaks() {
    # shellcheck disable=SC2086 # the scenario may have options
    exits 1 beltbench validate play/$3 "${GALLERY[@]}" -a "$2"
    [[ $(cells out first_fault) == "breaks \`$1\`"* ]] || fail "$2 should break $1"
    exits 1 beltbench validate --random 200 --problem play "${GALLERY[@]}" -a "$2"
    [[ $(cells out first_fault) =~ breaks\ .(${4-$1}) ]] || fail "$2 should break ${4-$1}"
}

test_faults_of_slopes_and_ledges_fail_under_the_right_law() {
    breaks through passes-thin-floors long-fall
    breaks short bumps-into-ledges ledge-from-below 'short|thrown'
    breaks through misses-ledges-when-fast ledge-fast-fall
    breaks through sinks-through-ledges ledge-fast-fall
    breaks short catches-at-foot slope-foot
    breaks short catches-at-crest slope-crest
    breaks short catches-when-slow 'slope-foot --set bodies.0.dx=0.5'
    breaks short stops-short stops-short
    breaks inside probes-corners spike 'inside|through'
    breaks short bridges-gaps one-pixel-gap 'short|ground'
    breaks inside enters-low-passages one-pixel-gap 'inside|through'
    breaks thrown hops-along stops-short 'thrown|short'
}

test_false_speeds_and_flags_fail_under_the_right_law() {
    breaks speed does-nothing slope-foot 'speed|thrown'
    breaks speed drops-fractions stops-short
    breaks speed hides-its-snags slope-foot
    breaks speed ignores-jumps 'scaling --set generate.width=64 --set bodies.count=20'
    breaks speed keeps-falling-speed long-fall
    breaks ground always-on-ground long-fall
    breaks ground never-on-ground long-fall
}

test_a_log_is_judged_on_slopes_and_ledges() {
    printf 'problem: play\nmap: |\n  ==...\n  ../##\n  #####\n' >level.yaml
    printf '%s\n' x,y,w,h,dx,dy,end_x,end_y 9,12,4,4,5,0,14,10 2,2,4,4,0,-6,2,-4 >log.csv
    validates level.yaml --log log.csv
    printf '%s\n' 12,12,4,4,2,1,12,12 2,-6,4,4,0,8,2,2 >>log.csv
    exits 1 beltbench validate level.yaml --log log.csv --faults faults.csv
    same "$(cells faults.csv kind | xargs),$(cells faults.csv row | xargs)" "short through,3 4"
    exits 0 beltbench show level.yaml --log log.csv --fault 1
    has out "could walk up"
    exits 0 beltbench show level.yaml --log log.csv --map
    has out "map of faults"
    exits 1 beltbench validate "$ROOT/tests/levels/room.tmx" --set problem=play --log - \
        <<<$'x,y,w,h,dx,dy,end_x,end_y\n-99,-99,4,4,2,0,-99,-99'
    has out "breaks \`short\`"
}

run_tests

#!/usr/bin/env bash
# The ports in core/ports, under their real interpreters.
# shellcheck source=tests/cli/plugins.sh
source "$(dirname "$0")/plugins.sh"

PORTS=$ROOT/core/ports

# judge PROBLEM WORLDS SCENARIO...: every port of the problem passes in each interpreter, on the
# scenarios and on random worlds. Node is slow to start, so it gets few of them.
judge() {
    local problem=$1 worlds=$2 file name lua=() js=()
    shift 2
    for file in "$PORTS/lua/$problem"/*.lua; do
        name=$(basename "$file" .lua)
        [ "$name" != layout ] || continue
        lua+=(--exec "lua5.4 '$PORTS/lua/driver.lua' '$file'" --name "lua-$name")
        lua+=(--exec "luajit '$PORTS/lua/driver.lua' '$file'" --name "luajit-$name")
        js+=(--exec "node '$PORTS/js/driver.mjs' '$PORTS/js/$problem/$name.mjs'" --name "js-$name")
    done
    validates "$@" "${lua[@]}" "${js[@]}"
    local random=(--problem "$problem" --with "body-changes,tile-changes")
    validates --random "$worlds" "${random[@]}" "${lua[@]}"
    validates --random $((worlds / 6)) "${random[@]}" "${js[@]}"
}

test_lookup() {
    judge lookup 12 lookup/sliver
}

test_pairs() {
    judge pairs 12 pairs/grow-at-edge
}

test_tunnel() {
    judge tunnel 15 tunnel/outside-corner
}

test_play() {
    judge play 12 play/slope-crest
}

test_transport() {
    judge transport 36 transport/t-merge --set speed=16
}

test_the_c_ports() {
    build_plugin segment "$PORTS/c/driver.c"
    build_plugin gap "$PORTS/c/driver.c" -DGAP
    local both=(--plugin "$PLUGINS/segment.so" --plugin "$PLUGINS/gap.so" -a "port-segment,port-gap")
    validates transport/t-merge transport/push-loop --set speed=24 "${both[@]}"
    validates --random 150 --problem transport "${both[@]}"
}

test_the_drivers_time_themselves() {
    local world=(lookup/pico8-screen --set warmup=3 --ticks 4) driver
    beltbench export "${world[@]}" --mode time -o world.json
    beltbench trace "${world[@]}" | grep '^7,' | cut -d, -f1,2,5,6 >expected
    for driver in "lua5.4 lua/driver.lua lua/lookup/naive.lua" "node js/driver.mjs js/lookup/naive.mjs"; do
        (cd "$PORTS" && $driver) <world.json >printed
        sed '1d; $d' printed | cut -d, -f1,2,5,6 >rows
        same_file rows expected
        [[ $(tail -n 1 printed) =~ ^#\ seconds:\ [0-9.]*[1-9] ]] || fail "$driver gave no time"
    done
}

test_a_port_declines_what_it_lacks() {
    exits 1 beltbench validate transport/balancer --format csv \
        --exec "luajit '$PORTS/lua/driver.lua' '$PORTS/lua/transport/gap.lua'" \
        --exec "node '$PORTS/js/driver.mjs' '$PORTS/js/transport/gap.mjs'"
    same "$(cells out verdict | xargs)" "skipped skipped"
    has out "does not support"
}

pico8() {
    lua5.4 "$ROOT/tests/cli/pico8.lua" "$@"
}

test_lookup_and_play_fit_pico8() {
    local file
    for file in "$PORTS"/lua/{lookup,play}/*.lua; do
        exits 0 pico8 "$(basename "$(dirname "$file")")" "$file"
        has out fits
    done
}

test_the_pico8_check_finds_what_would_not_fit() {
    local scan=$PORTS/lua/lookup/naive.lua
    exits 1 pico8 lookup "$scan" 182
    has err "leaves 16.16"
    sed 's/local right, bottom = x + w,/local right, bottom = (x * 4 + w * 4) \/ 4,/' "$scan" >wide.lua
    exits 1 pico8 lookup wide.lua
    has err "leaves 16.16"
    sed 's/body.dy + rules.gravity/body.dy + rules.gravity \/ 1024 * 1024/' \
        "$PORTS/lua/play/mover.lua" >fine.lua
    exits 1 pico8 play fine.lua
    has err "changes an answer"
    sed 's/for i = 1, #belts do/for i in ipairs(belts) do/' "$scan" >library.lua
    exits 1 pico8 lookup library.lua
    has err "PICO-8 has no \`ipairs\`"
}

# The page holds a game's own function and the glue as named files, and then the commands.
test_the_glue_in_the_docs_is_short_and_gets_a_time() {
    awk '/^```/ { to = ($0 == "```sh") ? "block" : $2; next } to != "" { print >to }' \
        "$ROOT/docs/porting.md"
    mkdir core
    ln -s "$PORTS" core/ports
    exits 0 bash -e block
    has_content glue.lua
    (($(wc -l <glue.lua) <= 15)) || fail "the glue has over 15 lines"
    [ -n "$(cells mine.csv ns_per_frame algorithm=mine verdict=pass)" ] || fail "it has no time"
    has out mine
}

run_tests

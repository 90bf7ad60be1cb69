#!/usr/bin/env bash
# Levels and blueprints on the command line.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

LEVELS=$ROOT/tests/levels
CASES=$LEVELS/cases
CART=$ROOT/scenarios/tunnel/pico8-cart.p8

# imports_alike FILE [OPTION...]: the written scenario has the same answers as the file.
imports_alike() {
    exits 0 beltbench import "$@" -o written.yaml
    lacks written.yaml 'import:'
    exits 0 beltbench trace "$@" --ticks 40 -o direct.csv
    exits 0 beltbench trace written.yaml --ticks 40 -o written.csv
    [ "$(wc -l <direct.csv)" -gt 20 ] || fail "the trace of $1 is nearly empty"
    same_file direct.csv written.csv
}

test_a_written_scenario_gives_the_same_results() {
    imports_alike "$CART"
    imports_alike "$CART" --set problem=lookup --set 'import.belts={2: east, 3: west}' \
        --set bodies.count=9
    imports_alike tunnel/pico8-cart
    imports_alike "$LEVELS/room.tmx" --set import.property=solid
    imports_alike "$LEVELS/room.tmj" --set 'tiles=[{at: [0, 0], type: empty}]'
    imports_alike "$LEVELS/caves.ldtk" --set import.level=Shaft
    imports_alike "$LEVELS/hills/hills.tmx" --set problem=play
    imports_alike "$LEVELS/caves.ldtk" --set problem=shapes
    imports_alike "$LEVELS/factory.blueprint"
    imports_alike "$LEVELS/book.blueprint" --blueprint 1
}

test_validate_checks_tunnelling_on_a_cart() {
    exits 0 beltbench validate "$CART" -a swept-walk,endpoint --set bodies.count=300 --format csv
    same "$(cells out verdict algorithm=swept-walk)" pass
    same "$(cells out checked algorithm=swept-walk)" 300
    [ "$(cells out missed algorithm=endpoint)" -gt 0 ] || fail "the default bodies are too slow"
    has err 'walls (sprites with flag 0)'
}

test_a_pasted_blueprint_is_read_once_for_every_parameter_set() {
    exits 0 beltbench validate - -a chain,gap --ticks 50 --vary lanes=1,2 --format csv \
        <"$LEVELS/factory.blueprint"
    same "$(cells out verdict | sort | uniq -c | xargs)" '4 pass'
    same "$(grep -c 'standard input: left out, as they are not modelled: small-lamp (1)' err)" 1
}

test_a_book_lists_its_choices() {
    refuses 'this book has 2 blueprints' validate "$LEVELS/book.blueprint"
    has err '0  Line'
    has err '1  Inner/[item=coal] 2: '
    exits 0 beltbench import "$LEVELS/book.blueprint" --blueprint line
    has err 'inserter (2)'
    has out '>>>'
}

test_a_label_stays_text() {
    # shellcheck disable=SC2016
    exits 0 beltbench run "$LEVELS/book.blueprint" --blueprint '[item=coal] 2: $(touch pwned)' \
        -a gap --ticks 20 --hyperfine -o timings.csv
    same "$(cells timings.csv m)" 1
    [ ! -e pwned ] || fail "a shell ran the label"
}

test_an_import_is_found_beside_its_scenario() {
    mkdir game
    cp "$CART" game/cart.p8
    printf 'problem: tunnel\nimport: {file: cart.p8}\nbodies: {count: 5}\nvary: {import.flag: [0, 1]}
expect: [{body: 0, hit: false, when: {import.flag: 1}}]\n' >game/s.yaml
    exits 0 beltbench validate game -a swept-walk --format csv
    same "$(cells out params | xargs)" 'import.flag=0 import.flag=1'
    refuses 'is varied; choose one value' import game/s.yaml
    exits 0 beltbench import game/s.yaml --set import.flag=1
    has out '..####..'
    rm game/cart.p8
    refuses 'game/s.yaml:2:16: there is no file game/cart.p8' validate game/s.yaml
}

test_a_folder_without_scenarios_stands_for_its_levels() {
    cp "$LEVELS/room.tmx" "$LEVELS/caves.ldtk" .
    exits 0 beltbench validate . -a swept-walk --format csv
    same "$(cells out scenario | xargs)" './caves.ldtk ./room.tmx'
}

test_import_never_replaces_its_input() {
    cp "$CART" cart.p8
    refuses 'this is an input' import cart.p8 -o ./cart.p8
    same_file "$CART" cart.p8
}

# has_walls COUNT FILE [OPTION...]
has_walls() {
    exits 0 beltbench import "${@:2}"
    same "$(tr -cd '#' <out | wc -c | xargs)" "$1"
}

test_walls_are_chosen_as_the_author_meant() {
    has_walls 1 "$CASES/tile-shapes.tmx"
    has err 'left out the tiles of'
    has_walls 4 "$CASES/trigger.tmx"
    has_walls 4 "$CASES/collision-group.tmx"
    has_walls 8 "$CASES/big-tile.tmx"
    has_walls 1 "$CASES/tile-offset.tmx"
    has out 'origin: [0, -1]'
    has_walls 5 "$CASES/group-property.tmx" --set import.property=solid
    has_walls 5 "$CASES/class-default.tmx" --set import.property=solid
    has_walls 1 "$CASES/json-1.1.tmj" --set import.property=solid
    has_walls 2 "$CASES/groups.ldtk" --set 'import.walls=[walls]'
    has_walls 3 "$LEVELS/steps.p8.png"
}

test_a_level_with_no_room_is_refused_with_its_choices() {
    refuses 'leaves no room for a body' validate "$CASES/all-solid.tmx"
    has err 'import.layer=Ground has 12 tiles; for import.walls, their numbers are 1 (11), 2 (1)'
    has_walls 12 "$CASES/all-solid.tmx" --set import.layer=Ground
}

test_play_keeps_the_shapes_that_tunnel_squares_off() {
    has_walls 2 "$CASES/slope.tmx"
    has err 'squared off the slopes, ledges and other shapes in 2 of them'
    has err 'problem=play'
    exits 0 beltbench import "$CASES/slope.tmx" --set problem=play
    has out '../.=..'
    lacks err 'squared'
    local entry
    for entry in low-tile.tmx:56 half-offset.ldtk:48; do
        exits 0 beltbench trace "$CASES/${entry%:*}" --set problem=play --set gravity=0 \
            --set 'bodies=[{x: 0, y: 0, w: 8, h: 8, dx: 80}]' --ticks 1
        same "$(cells out x)" "${entry#*:}"
    done
}

test_characters_run_jump_and_land_in_a_level() {
    local -a level=("$LEVELS/hills/hills.tmx" --set problem=play --set bodies.count=30)
    exits 0 beltbench validate "${level[@]}" -a keyed-grid,corner-probes --format csv
    same "$(cells out verdict | xargs)" 'pass flawed'
    exits 0 beltbench trace "${level[@]}"
    same "$(cells out ground | sort -u | xargs)" '0 1'
    [ "$(cells out dy | sort -n | sed -n 1p)" -lt -3 ] || fail "no character jumps"
}

test_a_levels_walls_are_the_terrain_of_shapes() {
    exits 0 beltbench trace "$CASES/groups.ldtk" --set problem=shapes --ticks 1 \
        --set 'sprites={box: {box: [4, 4]}}' --set 'bodies=[{x: 46, y: 0}]'
    same "$(cells out pixels)" 8
}

test_tilesets_templates_and_the_project_are_followed() {
    cp -R "$LEVELS/hills" .
    exits 0 beltbench import hills/hills.tmx --set problem=play
    has out '........==.abc..'
    has out '......def.gh....'
    has out '.../#\ijk.......'
    has err 'rectangle not chosen as a wall (1)'
    mv hills/hills.tiled-project .
    has_walls 8 hills/hills.tmx
    has_walls 6 hills/hills.tmx --set import.walls=14 --set import.shapes=use
    has_walls 13 hills/hills.tmx --set import.property=solid \
        --set import.project=../hills.tiled-project
    sed 's/16,-16/16;-16/' "$LEVELS/hills/parts/ground.tsx" >hills/parts/ground.tsx
    refuses 'hills/parts/ground.tsx:4: the polygon with id 1 needs' import hills/hills.tmx
    rm hills/parts/boulder.tx
    cp "$LEVELS/hills/parts/ground.tsx" hills/parts
    refuses 'hills/hills.tmx:15: it needs the file hills/parts/boulder.tx' import hills/hills.tmx
}

test_what_is_no_level_is_named() {
    printf '\211PNG\r\n' >cart.p8.png
    refuses 'cart.p8.png: this PNG is broken at byte 6' validate cart.p8.png
    refuses 'a Tiled world, which only lays out maps; give one of them: all-solid.tmx' \
        validate "$CASES/a.world"
    refuses 'this is a scenario already' import tunnel/scatter
    refuses 'is not used in a pairs scenario' validate "$CART" --set problem=pairs
    refuses 'did you mean' validate "$CART" --set import.flags=1
}

run_tests

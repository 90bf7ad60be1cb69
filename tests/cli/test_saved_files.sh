#!/usr/bin/env bash
# Scenarios and levels as people save them, and machines that run out of room.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

LEVELS=$ROOT/tests/levels

checksum() {
    exits 0 beltbench trace "$1" --ticks 30
    [ "$(wc -l <out)" -gt 1 ] || fail "the trace of $1 has no rows"
    cksum <out
}

write_scenario() {
    printf '%s\n' 'problem: tunnel' 'map: |' '  ####' '  #...' '  #..#' \
        'bodies: {count: 50, size: 2.5, speed: 20, aligned: false}' >clean.yaml
}

test_encodings_and_line_ends_change_nothing() {
    write_scenario
    local file name wanted
    for file in clean.yaml "$LEVELS"/{room.tmx,room.tmj,caves.ldtk,factory.blueprint} \
        "$ROOT/scenarios/tunnel/pico8-cart.p8"; do
        name=saved.${file##*.}
        wanted=$(checksum "$file")
        { printf '\357\273\277' && awk '{ printf "%s  \r\n", $0 }' "$file"; } >"$name"
        same "$(checksum "$name")" "$wanted"
        iconv -f UTF-8 -t UTF-16 "$file" >"$name"
        same "$(checksum "$name")" "$wanted"
        tr '\n' '\r' <"$file" | iconv -f UTF-8 -t UTF-16BE >"$name"
        same "$(checksum - <"$name")" "$wanted"
    done
}

test_ragged_rows_and_letter_case_change_nothing() {
    write_scenario
    printf '%s\n' 'Problem: TUNNEL' 'MAP: |' '  ####' '  #' '  #  #' \
        'bodies: {Count: 50, size: 2.5, speed: 20, aligned: No}' >typed.yaml
    same "$(checksum typed.yaml)" "$(checksum clean.yaml)"
}

test_what_a_paste_adds_is_named() {
    printf '\140\140\140yaml\nproblem: tunnel\n' >s.yaml
    refuses 'lines around the scenario' validate s.yaml
    printf 'problem:\302\240tunnel\nticks: 1\n' >s.yaml
    refuses 'no-break space' validate s.yaml
    printf 'problem: tunnel\nbodies:\n\302\240\302\240count: 1\n' >s.yaml
    refuses 's.yaml:3:1: this key has a no-break space' validate s.yaml
    printf 'problem: tunnel\ndescription: caf\351\n' >s.yaml
    refuses 'save the file as UTF-8' validate s.yaml
}

test_linked_files_are_found_beside_the_map() {
    mkdir -p game/parts
    echo '<tileset><tile id="1" type="rock"/></tileset>' >game/parts/set.tsx
    echo '{"tilewidth": 8, "tileheight": 8, "tilesets": [{"firstgid": 5, "source": "parts/set.tsx"}],
        "layers": [{"type": "tilelayer", "width": 4, "height": 1, "data": [6, 5, 6, 6]}]}' >game/map.json
    exits 0 beltbench import game/map.json --set import.property=rock
    has out '..#.##..'
    echo '{"levels": [{"layerInstances": null, "externalRelPath": "parts/a.ldtkl"}]}' >game/p.ldtk
    echo '{"layerInstances": [{"__type": "IntGrid", "__cWid": 4, "__cHei": 1, "__gridSize": 8,
        "intGridCsv": [1, 1, 0, 1]}]}' >game/parts/a.ldtkl
    exits 0 beltbench import game/p.ldtk
    has out '..##.#..'
}

test_what_is_skipped_or_assumed_is_named() {
    exits 0 beltbench import "$LEVELS/room.tmx" --set import.layer=World
    has err 'skipped objects: ellipse (1), rectangle off the grid (1)'
    has err 'Sky'
    exits 0 beltbench import "$LEVELS/caves.ldtk"
    has err 'using the first of 2 levels'
    has err '1 rock (3), 2 ladder (2), 3 (1)'
    has err 'Things'
}

test_an_endless_file_is_refused() {
    refuses 'larger than the limit of 128 MB' validate /dev/zero
}

test_a_full_disk_is_an_error() {
    [ -w /dev/full ] || return 0
    refuses 'No space left on device' import "$LEVELS/room.tmx" -o /dev/full
}

test_running_out_of_memory_is_an_error_and_keeps_the_old_output() {
    # A sanitizer cannot start in so little address space, and not every system enforces it.
    [[ $(uname) == Linux && -z $SANITIZE ]] || return 0
    echo '<map tilewidth="1" tileheight="1"><objectgroup><object width="3000" height="3000"/>
        </objectgroup></map>' >large.tmx
    awk 'BEGIN { printf "{\"levels\": ["; while (i++ < 2000000) printf "{},"; print "{}]}" }' >large.ldtk
    echo kept >old.yaml
    ulimit -v 100000
    refuses 'out of memory' import large.tmx -o old.yaml
    refuses 'out of memory' import large.ldtk -o old.yaml
    same "$(cat old.yaml)" kept
}

run_tests

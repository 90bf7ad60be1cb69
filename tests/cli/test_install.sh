#!/usr/bin/env bash
# The installed program and library, used as someone without the checkout would use them.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "$0")/lib.sh"

# Moved after installing, which would break any path that was written into a file.
install_here() {
    exits 0 cmake --install "$BUILD_DIR" --prefix "$PWD/first"
    mv first prefix
}

check_game() {
    exits 0 "$1" <"$ROOT/docs/examples/game/moves.txt"
    has out "refused: the building at [1, 0] overlaps a belt"
    has out "dropped ore at offset 140"
    has out "grabbed ore"
    has out "sold a gear"
    # What follows the load is what followed the save.
    same "$(sed '1,/^tick 1000:/d' out | sed '1,/^tick 400:/d' | tail -n +9)" \
        "$(sed '1,/^saved/d' out | sed '/^tick 700:/{N;N;N;N;N;N;N;N;q;}')"
    head -c 100 factory.save >cut.save
    exits 0 "$1" <<<"load cut.save"
    has out "cannot load cut.save: the saved game is cut short"
}

check_loop() {
    exits 0 "$1"
    has out "frame 67: the player breaks the wall at x = 64"
    has out "frame 91: enemy 1 touches the player"
    has out "the player ends at 108, 24"
}

test_the_installed_program_does_the_main_job() {
    install_here
    exits 0 prefix/bin/beltbench run lookup/scaling --vary generate.belts=16,64 -a naive,keyed-grid \
        --timeout 300 -o timings.csv
    same "$(cells timings.csv verdict | sort -u)" pass
    exits 0 prefix/bin/beltbench plot timings.csv -o charts
    [ -n "$(find charts -name '*.png' -size +0)" ] || fail "no chart was drawn"
    exits 0 prefix/bin/beltbench validate prefix/share/beltbench/scenarios/lookup/pico8-screen.yaml \
        --ticks 5 --timeout 300
    has out pass
    [ -n "$(ls prefix/share/beltbench/plot)" ] || fail "no plot script was installed"
    local ports=prefix/share/beltbench/ports
    exits 0 prefix/bin/beltbench validate transport/t-merge --timeout 300 \
        --exec "lua5.4 $ports/lua/driver.lua $ports/lua/transport/gap.lua"
}

test_the_manual_page_has_every_command_and_option() {
    install_here
    local page=prefix/share/man/man1/beltbench.1 name
    for name in $(command_names); do
        has $page ".SS \"beltbench $name "
    done
    has $page '\-\-hyperfine'
}

completions() {
    COMP_WORDS=("$@")
    COMP_CWORD=$(($# - 1))
    _beltbench "$1" "${COMP_WORDS[COMP_CWORD]}" "${COMP_WORDS[COMP_CWORD - 1]}"
    echo "${COMPREPLY[*]}"
}

test_bash_completes_commands_options_and_names() {
    install_here
    # shellcheck source=bench/package/completion.bash
    source prefix/share/bash-completion/completions/beltbench
    same "$(completions beltbench val)" validate
    same "$(completions beltbench run --hyp)" --hyperfine
    same "$(completions beltbench run lookup/tho)" lookup/thousand
    same "$(completions beltbench run quick -a naive,keyed-s)" naive,keyed-string
}

test_a_game_finds_the_library_through_cmake() {
    install_here
    exits 0 cmake -S prefix/share/doc/beltbench/docs/examples/game -B game \
        -DCMAKE_PREFIX_PATH="$PWD/prefix" -DCMAKE_C_FLAGS="$SANITIZE"
    exits 0 cmake --build game
    check_game game/game
    check_loop game/loop
}

test_a_game_finds_the_library_through_pkg_config() {
    install_here
    local -a flags
    read -ra flags < <(pkg-config --cflags --libs "$(find "$PWD/prefix" -name beltbench.pc)")
    exits 0 "${CC:-cc}" ${SANITIZE:+"$SANITIZE"} -o game "$ROOT/docs/examples/game/game.c" "${flags[@]}"
    check_game ./game
}

# These two build nothing with this build's flags, so one run without sanitizers covers them.
if [ -z "$SANITIZE" ]; then
    test_a_game_fetches_the_library_without_the_programs_packages() {
        mkdir upstream
        cp -r "$ROOT/CMakeLists.txt" "$ROOT/core" upstream
        git -C upstream init --quiet --initial-branch main
        git -C upstream add .
        git -C upstream -c user.name=test -c user.email=test@localhost commit --quiet -m test
        exits 0 cmake -S "$ROOT/docs/examples/game" -B game -DBELTBENCH_URL="file://$PWD/upstream" \
            -DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON
        exits 0 cmake --build game --parallel 2
        check_game game/game
    }

    test_cpack_makes_archives_that_hold_the_program() {
        # For Makefiles, CPack would build everything again for each package, under the other tests'
        # feet. For Ninja it only installs, and does not need the ninja program.
        exits 0 cpack --config "$BUILD_DIR/CPackConfig.cmake" -B packages -D CPACK_CMAKE_GENERATOR=Ninja
        tar -xzf packages/beltbench-*.tar.gz
        exits 0 beltbench-*/bin/beltbench once lookup/pico8-screen
        has out 0x
        if command -v dpkg-shlibdeps >/dev/null; then
            exits 0 dpkg-deb --contents packages/beltbench_*.deb
            has out ./usr/bin/beltbench
            exits 0 dpkg-deb --field packages/beltbench_*.deb Depends
            has out libyaml
        fi
    }
fi

run_tests

#!/usr/bin/env bash
# The manual: every ```sh block works and prints what the page shows, and every link leads somewhere.
#
# A block that opens as "```yaml level.yaml" is a file for the reader to save. A ```text block straight
# after an ```sh block is its standard output, in which "..." stands for anything. Times, memory and the
# widths of columns are not compared. A command that is too slow to run here, or that needs the reader's
# own file, goes in a ```console block instead.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "$0")/lib.sh"

pages() {
    (cd "$ROOT" && find README.md docs results -name '*.md' | sort)
}

# The names by which links reach a page's headings.
anchors() {
    sed -n 's/^##* //p' "$1" | tr '[:upper:] ' '[:lower:]-' | tr -cd 'a-z0-9_\n-'
}

test_every_link_leads_to_a_file_and_heading() {
    local page file anchor count=0
    for page in $(pages); do
        while IFS='#' read -r file anchor; do
            file=$ROOT/$(dirname "$page")/${file:-$(basename "$page")}
            [ -e "$file" ] || fail "$page links to $file"
            [ -z "$anchor" ] || grep -qxF -- "$anchor" <<<"$(anchors "$file")" ||
                fail "$page links to #$anchor, which $file lacks"
            count=$((count + 1))
        done < <({ grep -oE '\]\([^):]+\)' "$ROOT/$page" || true; } | sed 's/^](//; s/)$//')
    done
    [ "$count" -gt 0 ] || fail "no link was found"
}

test_every_command_is_in_the_reference() {
    local name option
    for name in $(command_names); do
        has "$ROOT/docs/commands.md" "\`$name"
        exits 0 beltbench "$name" --help
        sed -n 's/^  \(-., \)\{0,1\}\(--[a-z-]*\).*/\2/p' out >options
        has_content options
        while read -r option; do
            has "$ROOT/docs/commands.md" "$option"
        done <options
    done
}

# unpack PAGE: writes its files, its commands as blocks/N.sh, and what they show as blocks/N.shown.
unpack() {
    mkdir blocks
    awk '/^```/ && open { open = 0; follows_commands = (to ~ /^blocks.*sh$/); next }
        /^```/ {
            open = 1; to = $2
            if ($0 == "```sh") to = sprintf("blocks/%02d.sh", ++count)
            if ($0 == "```text" && follows_commands) to = sprintf("blocks/%02d.shown", count)
            next
        }
        open && to != "" { print >to }
        NF { follows_commands = 0 }' "$1"
}

# Leaves out times with their intervals and speed-ups, and memory, and puts one space between words.
without_measurements() {
    sed -E 's/[0-9.,]+ (ns|us|ms|s|[kMG]?B)\b( +[*?]*[0-9.,]+%)?( +[0-9.,]+x\b)?/MEASURED/g' "$1" |
        tr -s ' \n' ' '
}

# shows SHOWN PRINTED
shows() {
    local pattern
    grep -q '[[:alnum:]]' "$1" || return 1
    pattern=$(without_measurements "$1" | sed -E 's/[^[:alnum:] .]/\\&/g; s/(^| )\.\.\. /*/g')
    # shellcheck disable=SC2053 # it is a pattern
    [[ $(without_measurements "$2") == $pattern ]]
}

# A busy machine must not turn a row that a page shows into a skipped one.
unhurried_bash() (
    # shellcheck disable=SC2317 # the child shell calls it
    beltbench() {
        [[ ! $1 =~ ^(run|validate|budget|show)$ || $* == *--timeout* ]] || set -- "$@" --timeout 600
        command beltbench "$@"
    }
    export -f beltbench
    bash "$@"
)

# follow PAGE: runs its blocks in order in the current directory, as a reader would.
follow() {
    local block shown
    unpack "$1"
    for block in blocks/*.sh; do
        shown=${block%.sh}.shown
        if [ -e "$shown" ]; then
            exits 0 unhurried_bash -ex -o pipefail "$block" </dev/null
            shows "$shown" out || fail "$1 shows other output for: $(cat "$block")"
        else
            exits 0 patient_bash -ex -o pipefail "$block" </dev/null
        fi
    done
}

test_output_that_differs_is_noticed() {
    printf 'head\nnaive  1.5 ms  ?12%%  1x  1,000  pass\n[a] * b\n' >printed
    local text
    for text in '...\nnaive 980 us 2% 1x 1,000 pass\n...' 'head\n...\n[a] * b'; do
        printf '%b\n' "$text" >shown
        shows shown printed || fail "it refused: $text"
    done
    for text in '...\nnaive 980 us 2% 1x 1,001 pass\n...' 'head' 'head\n*' '...\npass\n...\nhead\n...' '...' ''; do
        printf '%b\n' "$text" >shown
        ! shows shown printed || fail "it accepted: $text"
    done
    printf '%s\n' '```sh' 'echo one' '```' '' '```text' two '```' >page.md
    ! (FAILURE_FILE='' follow page.md) 2>complaint || fail "a page with the wrong output passed"
    has complaint "shows other output"
}

# These need nothing but an installed copy.
GUIDES=(docs/tutorial.md docs/library.md)

test_the_guides_work_without_the_source() {
    local page
    exits 0 cmake --install "$BUILD_DIR" --prefix "$PWD/prefix"
    PKG_CONFIG_PATH=$(dirname "$(find "$PWD/prefix" -name beltbench.pc)")
    export HOME=$PWD PATH=$PWD/prefix/bin:$PATH PKG_CONFIG_PATH
    # shellcheck disable=SC2317 # the pages call it
    cc() { command cc ${SANITIZE:+"$SANITIZE"} "$@"; }
    export -f cc
    for page in "${GUIDES[@]}"; do
        mkdir -p "$page"
        (cd "$page" && follow "$HOME/prefix/share/doc/beltbench/$page")
        has_content "$page/blocks/01.shown"
    done
}

# Each of the others runs in a directory that looks like the top of a checkout.
test_every_other_page_works() {
    local page
    export HOME=$PWD
    for page in $(pages); do
        if [[ " ${GUIDES[*]} " != *" $page "* ]] && grep -qx '```sh' "$ROOT/$page"; then
            mkdir -p "$page/core"
            cp -r "$ROOT"/{docs,plot,scenarios} "$page"
            cp -r "$ROOT"/core/{include,ports} "$page/core"
            (cd "$page" && follow "$ROOT/$page")
        fi
    done
    has_content docs/flow.md/blocks/01.shown
}

run_tests

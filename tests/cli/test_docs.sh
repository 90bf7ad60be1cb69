#!/usr/bin/env bash
# The manual: every ```sh block works, and every link leads somewhere. A command that is too slow to
# run here, or that needs the reader's own file, goes in a ```console block instead.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "$0")/lib.sh"

pages() {
    (cd "$ROOT" && find README.md docs results -name '*.md' | sort)
}

test_every_link_leads_to_a_file() {
    local page link count=0
    for page in $(pages); do
        while IFS= read -r link; do
            [ -e "$ROOT/$(dirname "$page")/$link" ] || fail "$page links to $link"
            count=$((count + 1))
        done < <({ grep -oE '\]\([^)#:]+[)#]' "$ROOT/$page" || true; } | sed 's/^](//; s/.$//')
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

# A page's blocks run in order in one directory, which looks like the top of a checkout.
test_every_shell_block_works() {
    local page blocks printed=0
    export HOME=$PWD
    for page in $(pages); do
        blocks=$(awk '/^```/ { inside = ($0 == "```sh"); next } inside' "$ROOT/$page")
        [ -n "$blocks" ] || continue
        mkdir -p "$page/core"
        cp -r "$ROOT"/{docs,plot,scenarios} "$page"
        cp -r "$ROOT"/core/{include,ports} "$page/core"
        echo "$blocks" >"$page/blocks"
        (cd "$page" && exits 0 patient_bash -ex -o pipefail blocks </dev/null) || fail "in $page"
        printed=$((printed + $(wc -c <"$page/out")))
    done
    [ "$printed" -gt 0 ] || fail "no block printed anything"
}

run_tests

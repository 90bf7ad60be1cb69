# shellcheck shell=bash
# Bash completion for beltbench. Commands, options and names come from the program itself.

_beltbench_listed() {
    "$1" list "$2" --format csv 2>/dev/null | tail -n +2 | cut -d, -f"$3" | sort -u
}

_beltbench() {
    local program=$1 word=$2 previous=$3 choices="" prefix=""
    if [ "$COMP_CWORD" -eq 1 ]; then
        choices=$("$program" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z][a-z]*\).*/\1/p')
    elif [ "$previous" = -a ] || [ "$previous" = --algorithms ]; then
        prefix=${word%"${word##*,}"}
        word=${word##*,}
        choices=$(_beltbench_listed "$program" algorithms 2)
    elif [ "$previous" = --format ]; then
        choices="table csv json markdown"
    elif [ "$previous" = --problem ]; then
        choices=$(_beltbench_listed "$program" algorithms 1)
    elif [[ $word == -* ]]; then
        choices=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null |
            sed -n 's/^  \(-., \)\{0,1\}\(--[a-z-]*\).*/\2/p')
    elif [ "${COMP_WORDS[1]}" = list ]; then
        choices="algorithms generators scenarios"
    elif [[ $previous != -* ]] &&
        "$program" "${COMP_WORDS[1]}" --help 2>/dev/null | grep -q '^Usage:.*SCENARIO'; then
        choices="quick reference tour $(_beltbench_listed "$program" scenarios 1)"
    fi
    mapfile -t COMPREPLY < <(compgen -P "$prefix" -W "$choices" -- "$word")
}

# With no match, Bash falls back to file names.
complete -o default -F _beltbench beltbench

# shellcheck shell=bash
# For tests of `validate --random`, on top of lib.sh. Both read what it left in `out`.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

# shrank_to_at_most TILES OBJECTS
shrank_to_at_most() {
    local pattern='shrinks to ([0-9]+) tiles?, ([0-9]+) object'
    [[ $(tr -s '\n ' ' ' <out) =~ $pattern ]] || fail "nothing was shrunk"
    ((BASH_REMATCH[1] <= $1 && BASH_REMATCH[2] <= $2)) || fail "too large: ${BASH_REMATCH[0]}"
}

# replays CODE: the printed command, pasted into a shell, exits with CODE.
replays() {
    local command
    command=$(sed -n 's/^Replay it with: //p' out)
    [ -n "$command" ] || fail "no command was printed"
    exits "$1" bash -c "$command"
}

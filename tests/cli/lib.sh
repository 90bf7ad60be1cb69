# shellcheck shell=bash
# For tests of the built program. A test file sources this, defines functions named test_*, and ends
# with run_tests. Each function runs in an empty directory of its own, and stops at its first failure.
#
# A check must not pass because nothing happened. So the helpers refuse empty text and empty files,
# and a command that fails inside $(...) or <(...) fails the test, though the shell would go on.

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
: "${BELTBENCH:=$ROOT/build/beltbench}"
: "${BUILD_DIR:=$ROOT/build}"
PATH=$(dirname "$BELTBENCH"):$PATH
# A sanitizer's report must not pass for an exit code that a test expects.
export ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99
# The compiler's option for this build's sanitizers, or nothing.
SANITIZE=$(sed -n 's/^BELTBENCH_SANITIZE:[A-Z]*=\(..*\)/-fsanitize=\1/p' "$BUILD_DIR/CMakeCache.txt")
export SANITIZE

# Leaves a file that run_tests looks for, because `exit` in a subshell ends only the subshell.
record_failure() {
    echo "FAILED: $*" >&2
    : >"${FAILURE_FILE:-/dev/null}"
}

fail() {
    record_failure "$@"
    local stream
    for stream in out err; do
        [ ! -s $stream ] || { echo "--- $stream" && head -n 40 $stream; } >&2
    done
    exit 1
}

# exits CODE COMMAND...: runs it, leaving its standard output in `out` and its messages in `err`.
# A busy machine can use up the default --timeout, so a command that names none gets a long one.
exits() {
    local wanted=$1 status=0
    shift
    if [[ $* =~ ^beltbench\ (run|validate|budget|show)\  && $* != *timeout* ]]; then
        set -- "$1" "$2" --timeout 120 "${@:3}"
    fi
    "$@" >out 2>err || status=$?
    [ "$status" -eq "$wanted" ] || fail "exit code $status, not $wanted, from: $*"
}

has_content() {
    [ -s "$1" ] || fail "$1 is missing or empty"
}

# has FILE TEXT
has() {
    [ -n "$2" ] || fail "there is no text to look for in $1"
    grep -qF -- "$2" "$1" || fail "$1 lacks: $2"
}

# lacks FILE TEXT
lacks() {
    has_content "$1"
    ! grep -qF -- "$2" "$1" || fail "$1 has: $2"
}

# same GOT WANTED
same() {
    [ -n "$2" ] || fail "the wanted text is empty; if that is meant, use \`empty\`"
    [ "$1" = "$2" ] || fail "got '$1', not '$2'"
}

# empty GOT
empty() {
    [ -z "$1" ] || fail "got '$1', not nothing"
}

# differ ONE OTHER
differ() {
    [[ -n $1 && -n $2 ]] || fail "one of '$1' and '$2' is empty"
    [ "$1" != "$2" ] || fail "both are '$1'"
}

# same_file GOT WANTED
same_file() {
    has_content "$2"
    diff -- "$1" "$2" >&2 || fail "$1 and $2 differ"
}

# validates ARGUMENT...: some row passes and none is skipped, which exit code 0 alone does not show.
validates() {
    exits 0 beltbench validate "$@" --format csv
    cells out verdict >verdicts
    has verdicts pass
    lacks verdicts skipped
}

# refuses TEXT ARGUMENT...: the program exits with 2 and says TEXT.
refuses() {
    local message=$1
    shift
    exits 2 beltbench "$@"
    has err "$message"
}

# cells FILE COLUMN [COLUMN=VALUE...]: that column of the CSV rows that match, one a line.
# It fails if a column is unknown or no row matches.
cells() {
    awk -v wanted="$2" -v filters="$(IFS=$'\t' && echo "${*:3}")" '
        function split_csv(line, out,    count, i, c, quoted) {
            split("", out); count = 1; out[1] = ""
            for (i = 1; i <= length(line); i++) {
                c = substr(line, i, 1)
                if (c == "\"" && quoted && substr(line, i + 1, 1) == "\"") { out[count] = out[count] c; i++ }
                else if (c == "\"") quoted = !quoted
                else if (c == "," && !quoted) out[++count] = ""
                else out[count] = out[count] c
            }
            return count
        }
        NR == 1 {
            for (i = split_csv($0, names); i > 0; i--) column[names[i]] = i
            if (!(wanted in column)) exit
            next
        }
        {
            split_csv($0, row)
            for (i = split(filters, filter, "\t"); i > 0; i--) {
                at = index(filter[i], "=")
                name = substr(filter[i], 1, at - 1)
                if (!(name in column) || row[column[name]] "" != substr(filter[i], at + 1)) next
            }
            print row[column[wanted]]
            found = 1
        }
        END { exit !found }' "$1" || fail "$1 has no cell for: ${*:2}"
}

# fits_the_page FILE: no line is wider than 100 columns.
fits_the_page() {
    has_content "$1"
    ! LC_ALL=C.UTF-8 grep -E '^.{101}' "$1" >&2 || fail "$1 has lines wider than 100 columns"
}

# Runs bash on commands that are shown to users. Of those, only `show` fails when its time is up.
patient_bash() (
    # shellcheck disable=SC2317 # the child shell calls it
    beltbench() {
        [ "${1-}" != show ] || set -- show --timeout 600 "${@:2}"
        command beltbench "$@"
    }
    export -f beltbench
    bash "$@"
)

command_names() {
    beltbench --help | sed -n '/^Commands:/,/^$/s/^  \([a-z][a-z]*\).*/\1/p' | grep .
}

# Runs every test, or with ONLY=WORDS in the environment those whose names start with test_WORDS.
run_tests() {
    local name scratch status failures=0 tests=0 start
    for name in $(compgen -A function "test_${ONLY-}"); do
        scratch=$(mktemp -d)
        FAILURE_FILE=$scratch.failed
        tests=$((tests + 1)) start=$SECONDS
        # Not part of a condition, where the shell would ignore -e.
        (
            set -Eeuo pipefail
            trap 'record_failure "exit code $? at ${BASH_SOURCE[0]##*/}:$LINENO: $BASH_COMMAND"' ERR
            cd "$scratch"
            "$name"
        )
        status=$?
        [ ! -e "$FAILURE_FILE" ] || status=1
        rm -rf "$scratch" "$FAILURE_FILE"
        if [ "$status" -eq 0 ]; then
            echo "ok      $name ($((SECONDS - start)) s)"
        else
            echo "FAILED  $name"
            failures=$((failures + 1))
        fi
    done
    ((tests > 0 && failures == 0))
}

#!/usr/bin/env bash
# The helpers in lib.sh fail a test whose check had nothing to look at.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "$0")/lib.sh"

# ends CODE BODY: a test file whose one test is BODY exits with CODE, on a program that does nothing.
ends() {
    mkdir -p bin
    printf '#!/bin/sh\n' >bin/beltbench
    chmod +x bin/beltbench
    printf 'source %q\ntest_it() { : >none; printf "a,b\\n1,\\n" >t.csv; %s; }\nrun_tests\n' \
        "$ROOT/tests/cli/lib.sh" "$2" >inner.sh
    exits "$1" env ONLY= BELTBENCH="$PWD/bin/beltbench" BUILD_DIR="$BUILD_DIR" bash inner.sh
    has out test_it
}

test_checks_with_evidence_pass() {
    ends 0 "same \"\$(cells t.csv a)\" 1; empty \"\$(cells t.csv b a=1)\"; lacks t.csv c; differ 1 2"
}

test_checks_without_evidence_fail() {
    local body
    while IFS= read -r body; do
        ends 1 "$body"
    done <<'END'
same "$(beltbench once x)" "$(beltbench once y)"
same "$(echo 1; false)" 1
same "$(false | cat; echo 1)" 1
differ "$(beltbench once x)" 1
empty "$(cells t.csv b a=2)"
empty "$(cells t.csv b c=)"
empty "$(cells none b)"
has t.csv ""
lacks none text
same_file none none
fits_the_page none
validates x
cat <(false)
for name in $(command_names); do :; done
END
}

run_tests

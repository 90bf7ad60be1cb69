# shellcheck shell=bash
# For tests of the commands that read timings, on top of lib.sh.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

# As version 0.1 wrote it. It must open for ever, so never write it afresh.
export RELEASED=$ROOT/tests/data/timings-0.1.csv

header() {
    echo scenario,params,algorithm,promise,verdict,ns_per_tick,checks_per_tick,checksum,sample_ns
}

# row PARAMS ALGORITHM NS [CHECKS [CHECKSUM]]: an exact row of scenario `s`, with samples within 1%.
row() {
    printf %s "s,$1,$2,exact,pass,$3,${4:-100},${5:-0x1},"
    awk -v ns="$3" 'BEGIN {
        for (i = -4; i <= 4; i++) printf "%s%g", (i > -4 ? " " : ""), ns * (1 + i / 400)
        print ""
    }'
}

# skipped PARAMS ALGORITHM
skipped() {
    echo "s,$1,$2,exact,skipped,,,,"
}

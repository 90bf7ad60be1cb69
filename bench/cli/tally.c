#include "cli/tally.h"

#include "util/console.h"

size_t tally_total(const tally *tally) {
    size_t total = 0;
    for (size_t i = 0; i < COUNT_OF(tally->rows); i++) {
        total += tally->rows[i];
    }
    return total;
}

exit_code conclude(const tally *tally, const arguments *arguments) {
    const size_t *rows = tally->rows;
    say("%s%zu row%s: %zu pass, %zu fail, %zu flawed, %zu skipped.",
        was_interrupted() ? "Interrupted. Kept " : "", tally_total(tally),
        tally_total(tally) == 1 ? "" : "s", rows[VERDICT_PASS], rows[VERDICT_FAIL],
        rows[VERDICT_FLAWED], rows[VERDICT_SKIPPED]);
    const bool strict_failure = has_option(arguments, "--strict") && rows[VERDICT_FLAWED] > 0;
    return rows[VERDICT_FAIL] > 0 || strict_failure ? EXIT_CHECK_FAILED : EXIT_FINE;
}

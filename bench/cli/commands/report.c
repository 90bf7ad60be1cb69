#include "results/report.h"
#include "cli/command.h"
#include "results/timing_groups.h"
#include "util/child.h"
#include "util/console.h"
#include "util/file.h"

#include <string.h>

static const option report_options[] = {
    {"--output", "FILE", "Where to write the page; default report.html, and - is standard output.",
     'o'},
    BASELINE_OPTION,
    {0},
};

static exit_code run_report(const arguments *arguments, error *error) {
    const char *given = option_text(arguments, "--output");
    const char *path = given != NULL ? given : "report.html";
    timing_groups groups;
    if (read_timing_groups(&groups, arguments->operands, arguments->operand_count,
                           option_text(arguments, "--baseline"), error) &&
        check_writable(path, error)) {
        catch_interrupts();
        if (write_report(path, &groups, error)) {
            say("Wrote the report to %s.", strcmp(path, "-") == 0 ? "standard output" : path);
        }
    }
    timing_groups_free(&groups);
    return EXIT_FINE;
}

const command report_command = {
    .name = "report",
    .operands = "CSV...",
    .fewest_operands = 1,
    .most_operands = ANY_NUMBER,
    .summary = "Write timings up as one HTML page.",
    .details = "The page says what to use at each size. It then has the charts, the findings in "
               "words, sortable tables with faults beside "
               "speed, and the machine. It needs no other file and no network. Several files, such "
               "as shards, are taken together.",
    .options = (const option *const[]){report_options, NULL},
    .examples = "beltbench run lookup/pico8-screen -o timings.csv\n"
                "beltbench report timings.csv -o report.html",
    .run = run_report,
};

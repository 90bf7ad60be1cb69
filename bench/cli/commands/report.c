#include "results/report.h"
#include "cli/command.h"
#include "results/timing_groups.h"
#include "util/child.h"
#include "util/console.h"
#include "util/file.h"

static const option report_options[] = {
    {"--output", "FILE", "Where to write the page; default report.html, and - is standard output.",
     'o'},
    BASELINE_OPTION,
    {0},
};

static void write_report(const char *path, timing_groups *groups, error *error) {
    const machines machines = read_machines(&groups->source);
    plotter plotter;
    text html = {0};
    catch_interrupts();
    if (plotter_open(&plotter, error) && add_page(&html, groups, &machines, &plotter, error)) {
        clear_progress();
        if (write_file(path, &html, error)) {
            say("Wrote the report to %s.",
                path[0] == '-' && path[1] == '\0' ? "standard output" : path);
        }
    }
    plotter_close(&plotter);
    text_free(&html);
}

static exit_code run_report(const arguments *arguments, error *error) {
    const char *given = option_text(arguments, "--output");
    const char *path = given != NULL ? given : "report.html";
    timing_groups groups;
    if (read_timing_groups(&groups, arguments->operands, arguments->operand_count,
                           option_text(arguments, "--baseline"), error) &&
        check_writable(path, error)) {
        write_report(path, &groups, error);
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
    .details = "The page has the findings in words, the charts, sortable tables with faults beside "
               "speed, and the machine. It needs no other file and no network. Several files, such "
               "as shards, are taken together.",
    .options = (const option *const[]){report_options, NULL},
    .examples = "beltbench run lookup/pico8-screen -o timings.csv\n"
                "beltbench report timings.csv -o report.html",
    .run = run_report,
};

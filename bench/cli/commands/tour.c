#include "cli/timing_session.h"
#include "cli/workload.h"
#include "results/closing_screen.h"
#include "results/report.h"
#include "util/bundle.h"
#include "util/console.h"
#include "util/file.h"
#include "util/input_guard.h"

#define DEFAULT_DIRECTORY "beltbench-tour"

static const option tour_options[] = {
    {"--full", NULL, "Also print the tables of `run`.", 0},
    {"--samples", "N", "Timed processes a row, from 6; default 6.", 0},
    {"--output", "DIR", "Where the timings and the report go; default " DEFAULT_DIRECTORY ".", 'o'},
    {0},
};

typedef struct tour_files {
    const char *csv, *report;
} tour_files;

static bool choose_files(const arguments *arguments, arena *arena, tour_files *files,
                         error *error) {
    const char *given = option_text(arguments, "--output");
    const char *directory = given != NULL ? given : DEFAULT_DIRECTORY;
    if (directory[0] == '\0' || strcmp(directory, "-") == 0 ||
        (!is_directory(directory) &&
         (ends_with(directory, ".csv") || ends_with(directory, ".html")))) {
        return fail(error, "`-o` names a directory for the timings and the report, not `%.200s`",
                    directory);
    }
    const char *slash = ends_with(directory, "/") ? "" : "/";
    files->csv = arena_format(arena, "%s%stimings.csv", directory, slash);
    files->report = arena_format(arena, "%s%sreport.html", directory, slash);
    return check_writable(files->csv, error) && check_writable(files->report, error);
}

static void write_path(const char *label, const char *path) {
    text line = {0};
    text_add_printable(&line, path);
    printf("%s %s\n", label, text_string(&line));
    text_free(&line);
}

/* The screen is shown even if the report cannot be drawn, or Ctrl-C has cut the run short. */
static void present(const tour_files *files, error *error) {
    timing_groups groups;
    forget_planned_outputs();
    if (read_timing_groups(&groups, &files->csv, 1, NULL, error)) {
        const bool reported = !was_interrupted() && write_report(files->report, &groups, error);
        clear_progress();
        write_closing_screen(&groups, stdout);
        putchar('\n');
        write_path("Timings:", files->csv);
        if (reported) {
            write_path("Report: ", files->report);
        }
    }
    timing_groups_free(&groups);
}

static exit_code run_tour(const arguments *given, error *error) {
    /* The bundle is named outright, so that a folder called `tour` cannot stand in for it. */
    const char *suite[] = {BUNDLE_PREFIX "scenarios/tour.txt", NULL};
    arguments arguments = *given;
    if (arguments.operand_count == 0) {
        arguments.operands = suite;
        arguments.operand_count = 1;
    }
    arena arena = {0};
    tour_files files = {0};
    exit_code code = EXIT_BAD_INPUT;
    if (choose_files(&arguments, &arena, &files, error)) {
        timing_session session = {.arguments = &arguments,
                                  .results = {FORMAT_TABLE, FORMAT_CSV, files.csv},
                                  .default_samples = FEWEST_SAMPLES,
                                  .quiet = !has_option(&arguments, "--full")};
        if (run_timing_session(&session, error)) {
            if (session.timings.count > 0) {
                present(&files, error);
            }
            code = conclude(&session.tally, &arguments);
        }
        timings_free(&session.timings);
    }
    arena_free(&arena);
    return code;
}

const command tour_command = {
    .name = "tour",
    .operands = "[SCENARIO...]",
    .most_operands = ANY_NUMBER,
    .summary = "Race every problem for a minute, and say on one screen what to use.",
    .details = "It checks and times as `run` does, and writes timings.csv, timings.json and "
               "report.html. Without a SCENARIO it takes the suite `tour`, which has the plain, "
               "the keyed and the tuned algorithm of each problem, and the tunnelling checks. The "
               "screen has one scenario of each problem, and the report has them all.",
    .options = (const option *const[]){tour_options, algorithm_options, program_options,
                                       scenario_options, verdict_options, NULL},
    .examples = "beltbench tour lookup/pico8-screen -o first\n"
                "beltbench tour lookup/pico8-screen -a naive,keyed-grid --full",
    .run = run_tour,
};

#include "timing/instructions.h"

#include "timing/frame_check.h"
#include "timing/once_words.h"
#include "util/callgrind.h"
#include "util/file.h"

#include <math.h>
#include <stdlib.h>

enum {
    SLOWDOWN_ALLOWED = 10 /* times --timeout; that is 80 times the longest run */
};

#define TOTAL_LINE "\ntotals: "

bool check_valgrind(error *error) {
    const program_call call = {.arguments = (const char *const[]){"valgrind", "--version", NULL},
                               .seconds = 30};
    text version = {0};
    const child_result child = run_program(&call, &version);
    text_free(&version);
    if (child.end != CHILD_FINISHED) {
        return fail(error, "valgrind %s --instructions needs it (Debian: valgrind).", child.reason);
    }
    return CAN_COUNT_INSTRUCTIONS ||
           fail(error, "--instructions needs a build with valgrind's headers; install them "
                       "(Debian: valgrind, Fedora: valgrind-devel) and build again from clean");
}

/* Callgrind writes its profile last, so the last such line is its own and not a plug-in's. */
static double total_in(const char *output) {
    double total = NAN;
    for (const char *line = output; (line = strstr(line, TOTAL_LINE)) != NULL; line++) {
        total = strtod(line + strlen(TOTAL_LINE), NULL);
    }
    return total;
}

static void note_no_count(check_result *result, const child_result *child, const char *output) {
    if (strstr(output, " gave the checksum ") != NULL) {
        fail_timed_row(result, "its frames read other answers under valgrind");
    } else if (result->verdict != VERDICT_FAIL) {
        set_verdict(result, result->verdict, "instructions were not counted: valgrind %s",
                    child->end == CHILD_FAILED     ? child->reason
                    : child->end == CHILD_FINISHED ? "gave no total"
                                                   : "did not finish in time (--timeout)");
    }
}

double count_instructions(const judge *judge, const char *const *once_command, check_result *result,
                          uint64_t frame_digest) {
    static const char *const valgrind[] = {
        "valgrind",           "--command-line-only=yes",          "--tool=callgrind", "--quiet",
        "--instr-atstart=no", "--callgrind-out-file=/dev/stdout", "--vgdb=no",        NULL};
    arena arena = {0};
    const uint64_t checksum = checksum_with_frames(&result->batch_run.answers, frame_digest);
    const char *const options[] = {"--check-frames", checksum_option(&arena, checksum), NULL};
    const program_call call = {
        .arguments = once_words(&arena, valgrind, once_command, &result->candidate, options),
        .capture_errors = true,
        .output_limit = MEGABYTES(100),
        .seconds = SLOWDOWN_ALLOWED * judge->rules.row_seconds};
    text output = {0};
    const child_result child = run_program(&call, &output);
    const double total = child.end == CHILD_FINISHED ? total_in(text_string(&output)) : NAN;
    if (!(total > 0) && !was_interrupted()) {
        note_no_count(result, &child, text_string(&output));
    }
    text_free(&output);
    arena_free(&arena);
    return total > 0 ? total / judge->scenario->ticks : NAN;
}

#include "timing/sampler.h"

#include "timing/frame_check.h"
#include "timing/once_words.h"
#include "util/clock.h"
#include "util/file.h"

#include <jansson.h>
#include <math.h>

/* Starting a process takes about 1 ms and varies, so samples are longer than the clock's. */
#define TARGET_NS (30 * NS_PER_MS)

bool check_hyperfine(error *error) {
    const program_call call = {.arguments = (const char *const[]){"hyperfine", "--version", NULL},
                               .seconds = 30};
    text version = {0};
    const child_result child = run_program(&call, &version);
    text_free(&version);
    return child.end == CHILD_FINISHED || fail(error, "hyperfine %s", child.reason);
}

void add_shell_word(text *command, const char *word) {
    static const char harmless[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+.,/:";
    text_add(command, command->length > 0 ? " " : "");
    if (word[0] != '\0' && word[strspn(word, harmless)] == '\0') {
        text_add(command, word);
        return;
    }
    text_add_char(command, '\'');
    for (const char *next = word; *next != '\0'; next++) {
        text_append(command, *next == '\'' ? "'\\''" : next, *next == '\'' ? 4 : 1);
    }
    text_add_char(command, '\'');
}

/* Returns `once` as one line. `option` may be NULL. */
static const char *command_line(arena *arena, const sampler *sampler, const check_result *result,
                                uint32_t runs, bool with_ticks, const char *option) {
    const char *const options[] = {
        arena_format(arena, "--repeat=%u", runs),
        with_ticks ? checksum_option(arena, checksum_of(&result->batch_run.answers))
                   : "--setup-only",
        option, NULL};
    text line = {0};
    for (const char *const *word = once_words(arena, (const char *const[]){NULL},
                                              sampler->once_command, &result->candidate, options);
         *word != NULL; word++) {
        add_shell_word(&line, *word);
    }
    return arena_adopt(arena, line.bytes);
}

/* Returns a figure from a command's only run, or not-a-number if the export lacks it. */
static double exported(const json_t *export, size_t command, const char *list) {
    const json_t *result = json_array_get(json_object_get(export, "results"), command);
    const json_t *value = json_array_get(json_object_get(result, list), 0);
    return json_is_number(value) ? json_number_value(value) : NAN;
}

static child_result read_export(const char *path, double ticks, sample *sample, double *ns) {
    json_t *export = json_load_file(path, 0, NULL);
    const double seconds = exported(export, 1, "times") - exported(export, 0, "times");
    const double exit_code = exported(export, 1, "exit_codes");
    const bool ran = exported(export, 0, "exit_codes") == EXIT_FINE &&
                     (exit_code == EXIT_FINE || exit_code == EXIT_CHECK_FAILED);
    json_decref(export);
    sample->reproduced &= exit_code == EXIT_FINE;
    /* Noise can make the difference negative. Only the order of such a sample matters. */
    *ns = fmax(0, seconds * NS_PER_SECOND / ticks);
    return ran && isfinite(seconds) ? (child_result){.end = CHILD_FINISHED}
                                    : child_failure("`once` failed under hyperfine");
}

static child_result time_difference(const sampler *sampler, const sample_request *request,
                                    uint32_t runs, bool frames, sample *sample) {
    const char *option = frames ? "--frames" : NULL;
    arena arena = {0};
    error error = {0};
    const char *directory = make_scratch_directory(&arena, &error);
    child_result child = child_failure("%s", error.message);
    if (directory != NULL) {
        const char *export = arena_format(&arena, "%s/export.json", directory);
        const char *const arguments[] = {
            "hyperfine",
            "-N",
            "--ignore-failure",
            "--runs",
            "1",
            "--style",
            "none",
            "--export-json",
            export,
            command_line(&arena, sampler, request->result, runs, false, option),
            command_line(&arena, sampler, request->result, runs, true, option),
            NULL};
        text ignored_output = {0};
        child = run_program(&(program_call){.arguments = arguments,
                                            .capture_errors = true,
                                            .seconds = request->seconds},
                            &ignored_output);
        text_free(&ignored_output);
        if (child.end == CHILD_FINISHED) {
            child = read_export(export, (double)runs * request->scenario->ticks, sample,
                                frames ? &sample->ns_per_frame : &sample->ns_per_tick);
        }
    }
    remove_flat_directory(directory);
    arena_free(&arena);
    return child;
}

/* Summing up every frame's answers would be timed too, so that is done once, in a run of its own.
 * That run also shows how often the frames must be repeated. */
static child_result try_frames(const sample_request *request, sample *sample) {
    timed_run run = {0};
    const child_result child =
        run_frames_in_child(request->scenario, &request->result->candidate, request->seconds, &run);
    sample->status = run.status;
    sample->frame_digest = run.frames.digest;
    sample->frame_runs =
        runs_for_target(request, TARGET_NS, run.frames.all_ns, (double)run.whole_ns);
    return child;
}

static child_result take_by_hyperfine(const sampler *sampler, const sample_request *request,
                                      sample *sample) {
    const int64_t started_ns = now_ns();
    const timed_run *trial = &request->result->batch_run;
    *sample = request->previous != NULL ? *request->previous : empty_sample();
    sample->setup_ns = (double)trial->setup_ns;
    child_result child = request->previous != NULL ? (child_result){.end = CHILD_FINISHED}
                                                   : try_frames(request, sample);
    const uint32_t runs[] = {
        runs_for_target(request, TARGET_NS, (double)trial->ticks_ns, (double)trial->whole_ns),
        sample->frame_runs};
    for (size_t i = 0; i < COUNT_OF(runs) && child.end == CHILD_FINISHED; i++) {
        sample_request rest = *request;
        rest.seconds -= seconds_since(started_ns);
        child = time_difference(sampler, &rest, runs[i], i == 1, sample);
    }
    return child;
}

sampler hyperfine_sampler(const char *const *once_command) {
    return (sampler){
        .method = "hyperfine", .take = take_by_hyperfine, .once_command = once_command};
}

#include "timing/sampler.h"

#include "util/clock.h"
#include "util/file.h"

#include <inttypes.h>
#include <jansson.h>
#include <math.h>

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

/* The sampler's command ends in `--` and the scenario, so the options go before those two. */
static const char *once_command(arena *arena, const sampler *sampler, const check_result *result,
                                uint32_t runs, bool with_ticks) {
    text command = {0};
    const char *const *word = sampler->once_command;
    for (; word[2] != NULL; word++) {
        add_shell_word(&command, *word);
    }
    add_shell_word(&command, "-a");
    add_shell_word(&command, result->candidate.name);
    text_format(&command, " --repeat %u", runs);
    if (with_ticks) {
        text_format(&command, " --checksum 0x%016" PRIx64, checksum_of(&result->batch_run.answers));
    } else {
        text_add(&command, " --ticks 0");
    }
    add_shell_word(&command, word[0]);
    add_shell_word(&command, word[1]);
    return arena_adopt(arena, command.bytes);
}

/* Returns a figure from a command's only run, or not-a-number if the export lacks it. */
static double exported(const json_t *export, size_t command, const char *list) {
    const json_t *result = json_array_get(json_object_get(export, "results"), command);
    const json_t *value = json_array_get(json_object_get(result, list), 0);
    return json_is_number(value) ? json_number_value(value) : NAN;
}

static child_result read_export(const char *path, double ticks, sample *sample) {
    json_t *export = json_load_file(path, 0, NULL);
    const double seconds = exported(export, 1, "times") - exported(export, 0, "times");
    const double exit_code = exported(export, 1, "exit_codes");
    const bool ran = exported(export, 0, "exit_codes") == EXIT_FINE &&
                     (exit_code == EXIT_FINE || exit_code == EXIT_CHECK_FAILED);
    json_decref(export);
    sample->reproduced = exit_code == EXIT_FINE;
    /* Noise can make the difference negative. Only the order of such a sample matters. */
    sample->ns_per_tick = fmax(0, seconds * NS_PER_SECOND / ticks);
    return ran && isfinite(seconds) ? (child_result){.end = CHILD_FINISHED}
                                    : child_failure("`once` failed under hyperfine");
}

static child_result take_by_hyperfine(const sampler *sampler, const scenario *scenario,
                                      const check_result *result, uint32_t runs, double seconds,
                                      sample *sample) {
    *sample =
        (struct sample){.setup_ns = (double)result->batch_run.setup_ns, .extras = {NAN, NAN, NAN}};
    arena arena = {0};
    error error = {0};
    const char *directory = make_scratch_directory(&arena, &error);
    child_result child = child_failure("%s", error.message);
    if (directory != NULL) {
        const char *export = arena_format(&arena, "%s/export.json", directory);
        const char *const arguments[] = {"hyperfine",
                                         "-N",
                                         "--ignore-failure",
                                         "--runs",
                                         "1",
                                         "--style",
                                         "none",
                                         "--export-json",
                                         export,
                                         once_command(&arena, sampler, result, runs, false),
                                         once_command(&arena, sampler, result, runs, true),
                                         NULL};
        text ignored_output = {0};
        child = run_program(
            &(program_call){.arguments = arguments, .capture_errors = true, .seconds = seconds},
            &ignored_output);
        text_free(&ignored_output);
        if (child.end == CHILD_FINISHED) {
            child = read_export(export, (double)runs * scenario->ticks, sample);
        }
    }
    remove_flat_directory(directory);
    arena_free(&arena);
    return child;
}

/* Starting a process takes about 1 ms and varies, so samples are longer than the clock's. */
sampler hyperfine_sampler(const char *const *once_command) {
    return (sampler){.method = "hyperfine",
                     .target_ns = 30 * NS_PER_MS,
                     .take = take_by_hyperfine,
                     .once_command = once_command};
}

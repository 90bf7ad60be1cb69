#include "cli/command.h"

#include "timing/machine.h"
#include "util/child.h"
#include "util/console.h"
#include "util/input_guard.h"
#include "util/words.h"

#include <errno.h>
#include <string.h>

/* commands.inc has a COMMAND(name) for each file in commands/. */
#define COMMAND(name) extern const command name##_command;
#include "commands.inc"
#undef COMMAND

const command *command_at(size_t index) {
    static const command *const commands[] = {
#define COMMAND(name) &name##_command,
#include "commands.inc"
#undef COMMAND
    };
    return index < COUNT_OF(commands) ? commands[index] : NULL;
}

static const command *find_command(const char *name, arena *arena, error *error) {
    const char *names = "";
    for (size_t i = 0; command_at(i) != NULL; i++) {
        if (strcmp(command_at(i)->name, name) == 0) {
            return command_at(i);
        }
        names = arena_format(arena, "%s %s", names, command_at(i)->name);
    }
    fail(error, "there is no command `%.60s`", name);
    suggest_word(error, names, name);
    return NULL;
}

/* These inputs do not go through read_file. Any word of a command may be its script or its data. */
static void note_named_inputs(const arguments *arguments, arena *arena, error *error) {
    static const char gaps[] = " \t\n'\"<>|&;()=";
    for (size_t i = 0; i < arguments->option_count; i++) {
        const given_option *given = &arguments->options[i];
        if (word_index("--plugin --log", given->option->name) >= 0) {
            note_input(given->value, error);
        }
        const char *next = strcmp(given->option->name, "--exec") == 0 ? given->value : "";
        while (*(next += strspn(next, gaps)) != '\0') {
            const bool quoted = next > given->value && (next[-1] == '\'' || next[-1] == '"');
            const size_t length = strcspn(next, gaps);
            note_input(arena_copy(arena, next, length), error);
            if (quoted) {
                note_input(arena_copy(arena, next, strcspn(next, "'\"")), error);
            }
            next += length;
        }
    }
}

static exit_code dispatch(int count, char *const *words, arena *arena, error *error) {
    const bool wants_help = count < 2 || word_index("help --help -h", words[1]) >= 0;
    if (wants_help && count <= 2) {
        write_overview(count < 2 ? stderr : stdout);
        return count < 2 ? EXIT_BAD_INPUT : EXIT_FINE;
    }
    if (strcmp(words[1], "--version") == 0) {
        printf("beltbench %s (%s)\n", build_version, build_commit);
        return EXIT_FINE;
    }
    if (strcmp(words[1], "--manual") == 0) {
        write_manual(stdout);
        return EXIT_FINE;
    }
    const command *command = find_command(words[wants_help ? 2 : 1], arena, error);
    arguments arguments = {.program = words[0]};
    if (command == NULL || (!wants_help && !parse_arguments(command, count - 2, words + 2, arena,
                                                            &arguments, error))) {
        return EXIT_BAD_INPUT;
    }
    if (wants_help || has_option(&arguments, "--help")) {
        write_command_help(command, stdout);
        return EXIT_FINE;
    }
    note_named_inputs(&arguments, arena, error);
    return command->run(&arguments, error);
}

exit_code run_command_line(int count, char *const *words) {
    arena arena = {0};
    error error = {0};
    const exit_code code = dispatch(count, words, &arena, &error);
    arena_free(&arena);
    clear_progress();
    if (fflush(stdout) != 0 || ferror(stdout)) {
        fail(&error, "cannot write to standard output: %s", strerror(errno));
    }
    if (failed(&error)) {
        say_error(&error);
    }
    if (was_interrupted()) {
        return EXIT_INTERRUPTED;
    }
    return failed(&error) ? EXIT_BAD_INPUT : code;
}

#include "cli/command.h"

#include "util/number.h"
#include "util/text.h"
#include "util/words.h"

#include <string.h>

const option *option_at(const command *command, size_t index) {
    static const option help = {"--help", NULL, "Show this help.", 'h'};
    for (const option *const *list = command->options; list != NULL && *list != NULL; list++) {
        for (const option *next = *list; next->name != NULL; next++) {
            if (index-- == 0) {
                return next;
            }
        }
    }
    return index == 0 ? &help : NULL;
}

/* Sets `*attached` to the value in --name=value or -nvalue, or to NULL. */
static const option *match_option(const command *command, const char *word, const char **attached) {
    const option *next = NULL;
    for (size_t i = 0; (next = option_at(command, i)) != NULL; i++) {
        const size_t length = strlen(next->name);
        if (starts_with(word, next->name) && (word[length] == '\0' || word[length] == '=')) {
            *attached = word[length] == '=' ? word + length + 1 : NULL;
            return next;
        }
        if (word[1] == next->letter) {
            *attached = word[2] != '\0' ? word + 2 : NULL;
            return next;
        }
    }
    return NULL;
}

static void fail_unknown_option(const command *command, const char *word, arena *arena,
                                error *error) {
    const char *names = "";
    for (size_t i = 0; option_at(command, i) != NULL; i++) {
        names = arena_format(arena, "%s %s", names, option_at(command, i)->name);
    }
    const char *name = arena_copy(arena, word, strcspn(word, "="));
    fail(error, "`%s` has no option `%.60s`", command->name, name);
    suggest_word(error, names, name);
}

static bool check_operand_count(const command *command, const arguments *arguments, error *error) {
    if (arguments->operand_count < command->fewest_operands) {
        return fail(error, "`%s` needs %s; see `beltbench %s --help`", command->name,
                    command->operands, command->name);
    }
    if (arguments->operand_count > command->most_operands) {
        return fail(error, "`%.200s` is one argument too many; see `beltbench %s --help`",
                    arguments->operands[command->most_operands], command->name);
    }
    return true;
}

/* Returns how many of the `count` words it took. */
static int parse_option(const command *command, int count, char *const *words, arena *arena,
                        arguments *arguments, error *error) {
    const char *value = NULL;
    const option *option = match_option(command, words[0], &value);
    const bool takes_next = option != NULL && option->value != NULL && value == NULL;
    if (option == NULL) {
        fail_unknown_option(command, words[0], arena, error);
    } else if (option->value == NULL && value != NULL) {
        fail(error, "`%s` takes no value", option->name);
    } else if (takes_next && (count < 2 || starts_with(words[1], "--"))) {
        fail(error, "`%s` needs a value: %s %s", words[0], words[0], option->value);
    } else {
        value = takes_next ? words[1] : value;
        arguments->options[arguments->option_count++] = (given_option){option, value ? value : ""};
    }
    return 1 + takes_next;
}

bool parse_arguments(const command *command, int count, char *const *words, arena *arena,
                     arguments *arguments, error *error) {
    arguments->options = arena_allocate(arena, (size_t)count, sizeof(given_option));
    arguments->operands = arena_allocate(arena, (size_t)count + 1, sizeof(const char *));
    bool options_ended = false;
    for (int i = 0; i < count && !failed(error);) {
        if (options_ended || words[i][0] != '-' || words[i][1] == '\0') {
            arguments->operands[arguments->operand_count++] = words[i++];
        } else if (strcmp(words[i], "--") == 0) {
            options_ended = true;
            i++;
        } else {
            i += parse_option(command, count - i, words + i, arena, arguments, error);
        }
    }
    return !failed(error) &&
           (has_option(arguments, "--help") || check_operand_count(command, arguments, error));
}

const char *option_text(const arguments *arguments, const char *name) {
    for (size_t i = arguments->option_count; i > 0; i--) {
        if (strcmp(arguments->options[i - 1].option->name, name) == 0) {
            return arguments->options[i - 1].value;
        }
    }
    return NULL;
}

int64_t option_integer(const arguments *arguments, const char *name, int64_t fallback, int64_t low,
                       int64_t high, error *error) {
    const char *value = option_text(arguments, name);
    return value != NULL ? read_integer(error, (place){0}, name, value, low, high) : fallback;
}

double option_real(const arguments *arguments, const char *name, double fallback, double low,
                   double high, error *error) {
    const char *value = option_text(arguments, name);
    return value != NULL ? read_real(error, (place){0}, name, value, low, high) : fallback;
}

int32_t option_choice(const arguments *arguments, const char *name, const char *words,
                      int32_t fallback, error *error) {
    const char *value = option_text(arguments, name);
    const int32_t index = value != NULL ? read_choice(error, (place){0}, name, value, words) : -1;
    return index >= 0 ? index : fallback;
}

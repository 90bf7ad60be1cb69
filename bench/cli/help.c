#include "cli/command.h"

#include "util/table.h"

#include <string.h>

enum {
    COMMAND_COLUMN = 12,
    OPTION_COLUMN = 30,
};

static void write_entry(const char *term, const char *meaning, size_t column, FILE *stream) {
    const bool fits = strlen(term) + 4 <= column;
    fprintf(stream, "  %-*s", (int)column - 2, term);
    if (!fits) {
        fprintf(stream, "\n%*s", (int)column, "");
    }
    write_wrapped(meaning, column, column, stream);
}

void write_overview(FILE *stream) {
    fputs(
        "beltbench races collision and belt algorithms for 2D games, and checks their answers.\n\n"
        "Usage: beltbench COMMAND [options]\n\nCommands:\n",
        stream);
    for (size_t i = 0; command_at(i) != NULL; i++) {
        write_entry(command_at(i)->name, command_at(i)->summary, COMMAND_COLUMN, stream);
    }
    fputs("\n" SCENARIO_HELP "\n" EXIT_CODE_HELP "\n\n"
          "Start with:\n  beltbench tour\n  beltbench run lookup/thousand\n  beltbench COMMAND "
          "--help\n",
          stream);
}

static void write_option(const option *option, FILE *stream) {
    text term = {0};
    if (option->letter != '\0') {
        text_format(&term, "-%c, ", option->letter);
    }
    text_add(&term, option->name);
    if (option->value != NULL) {
        text_format(&term, " %s", option->value);
    }
    write_entry(text_string(&term), option->help, OPTION_COLUMN, stream);
    text_free(&term);
}

static void write_lines(const char *lines, bool as_paragraphs, FILE *stream) {
    for (const char *next = lines; next != NULL && *next != '\0';) {
        text line = {0};
        text_append(&line, next, strcspn(next, "\n"));
        next += line.length + (next[line.length] == '\n');
        if (as_paragraphs) {
            fputc('\n', stream);
            write_wrapped(text_string(&line), 0, 0, stream);
        } else {
            fprintf(stream, "  %s\n", text_string(&line));
        }
        text_free(&line);
    }
}

void write_command_help(const command *command, FILE *stream) {
    fprintf(stream, "Usage: beltbench %s%s%s [options]\n", command->name,
            command->operands[0] != '\0' ? " " : "", command->operands);
    write_lines(command->summary, true, stream);
    write_lines(command->details, true, stream);
    fputs("\nOptions:\n", stream);
    for (size_t i = 0; option_at(command, i) != NULL; i++) {
        write_option(option_at(command, i), stream);
    }
    fputs("\nExamples:\n", stream);
    write_lines(command->examples, false, stream);
}

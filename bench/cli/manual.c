/* The manual page, from the same tables as --help. */
#include "cli/command.h"

#include "timing/machine.h"

/* Writes each line of the text, escaped for roff, after `before_line`. */
static void write_roff(const char *before_line, const char *lines, FILE *stream) {
    for (const char *next = lines; next != NULL && *next != '\0'; next += *next == '\n') {
        fprintf(stream, "%s\\&", before_line);
        for (; *next != '\0' && *next != '\n'; next++) {
            if (*next == '-' || *next == '\\') {
                fputs(*next == '-' ? "\\-" : "\\e", stream);
            } else if (*next == '\'' || *next == '`') {
                fputs(*next == '\'' ? "\\(aq" : "\\(ga", stream);
            } else {
                fputc(*next, stream);
            }
        }
        fputc('\n', stream);
    }
}

static void write_option_entry(const option *option, FILE *stream) {
    arena arena = {0};
    const char *letter =
        option->letter != '\0' ? arena_format(&arena, "-%c, ", option->letter) : "";
    write_roff(
        ".TP\n.B ",
        arena_format(&arena, "%s%s %s", letter, option->name, option->value ? option->value : ""),
        stream);
    write_roff("", option->help, stream);
    arena_free(&arena);
}

static void write_command_section(const command *command, FILE *stream) {
    fprintf(stream, ".SS \"beltbench %s %s\"\n", command->name, command->operands);
    write_roff("", command->summary, stream);
    write_roff(".PP\n", command->details, stream);
    /* The last option is --help, which the description covers once for all. */
    for (size_t i = 0; option_at(command, i + 1) != NULL; i++) {
        write_option_entry(option_at(command, i), stream);
    }
    fputs(".PP\nExamples:\n.RS\n.nf\n", stream);
    write_roff("", command->examples, stream);
    fputs(".fi\n.RE\n", stream);
}

void write_manual(FILE *stream) {
    fprintf(stream, ".TH BELTBENCH 1 \"\" \"beltbench %s\"\n.nh\n.ad l\n", build_version);
    fputs(".SH NAME\nbeltbench \\- race collision and belt algorithms, and check their answers\n"
          ".SH SYNOPSIS\n.B beltbench\n.I COMMAND\n[options]\n.SH DESCRIPTION\n",
          stream);
    write_roff(".PP\n",
               SCENARIO_HELP "\nResults go to standard output; progress and messages to standard "
                             "error. Every command takes --help.",
               stream);
    fputs(".SH COMMANDS\n", stream);
    for (size_t i = 0; command_at(i) != NULL; i++) {
        write_command_section(command_at(i), stream);
    }
    write_roff(".SH EXIT STATUS\n", EXIT_CODE_HELP, stream);
    fputs(
        ".SH ENVIRONMENT\n.TP\n.B NO_COLOR\nTurns colour off.\n"
        ".TP\n.B TMPDIR\nWhere scratch files go.\n"
        ".SH FILES\nBelow the installation prefix:\n"
        ".TP\n.I share/doc/beltbench/\nThe rules, the scenario format and the rest of the manual.\n"
        ".TP\n.I share/beltbench/\nCopies of the bundled scenarios and gnuplot scripts.\n"
        ".SH SEE ALSO\n.BR gnuplot (1),\n.BR hyperfine (1)\n",
        stream);
}

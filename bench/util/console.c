#include "util/console.h"

#include "util/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

static bool progress_shown;

static bool is_capable_terminal(int descriptor) {
    const char *terminal = getenv("TERM");
    return isatty(descriptor) && terminal != NULL && strcmp(terminal, "dumb") != 0;
}

bool progress_is_visible(void) {
    return is_capable_terminal(STDERR_FILENO);
}

bool stdout_wants_colour(void) {
    const char *refusal = getenv("NO_COLOR");
    return is_capable_terminal(STDOUT_FILENO) && (refusal == NULL || refusal[0] == '\0');
}

void clear_progress(void) {
    if (progress_shown) {
        fputs("\r\033[K", stderr);
        progress_shown = false;
    }
}

__attribute__((format(printf, 1, 0))) static text printable_line(const char *format,
                                                                 va_list arguments) {
    text raw = {0};
    text line = {0};
    text_vformat(&raw, format, arguments);
    text_add_printable(&line, text_string(&raw));
    text_free(&raw);
    return line;
}

void say(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text line = printable_line(format, arguments);
    va_end(arguments);
    clear_progress();
    fflush(stdout);
    fprintf(stderr, "%s\n", text_string(&line));
    text_free(&line);
}

exit_code say_error(const error *error) {
    /* Editors jump to a message that starts with file:line. */
    say("%s%s", error->has_place ? "" : "beltbench: ", error->message);
    return EXIT_BAD_INPUT;
}

void show_progress(const char *format, ...) {
    if (!progress_is_visible()) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    text line = printable_line(format, arguments);
    va_end(arguments);
    /* A line that wraps could not be rewritten. */
    struct winsize window = {0};
    const bool known = ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 1;
    fprintf(stderr, "\r\033[K%.*s", known ? window.ws_col - 1 : 79, text_string(&line));
    progress_shown = true;
    text_free(&line);
}

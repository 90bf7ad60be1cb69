/* Messages and the progress line, all on standard error; colour on standard output. */
#ifndef BENCH_UTIL_CONSOLE_H
#define BENCH_UTIL_CONSOLE_H

#include "util/error.h"

#include <stddef.h>

/* One line. Control characters in it are made harmless. */
__attribute__((format(printf, 1, 2))) void say(const char *format, ...);

/* Says the error and returns EXIT_BAD_INPUT. */
exit_code say_error(const error *error);

/* What is under way. A terminal shows it on one line that rewrites itself; a log shows nothing. */
__attribute__((format(printf, 1, 2))) void show_progress(const char *format, ...);
void clear_progress(void);
bool progress_is_visible(void);

/* True if standard output is a terminal that wants colour, and NO_COLOR is not set. */
bool stdout_wants_colour(void);

#endif

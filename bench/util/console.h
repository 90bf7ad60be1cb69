/* Messages and the progress line, all on standard error; colour on standard output. */
#ifndef BENCH_UTIL_CONSOLE_H
#define BENCH_UTIL_CONSOLE_H

#include "util/error.h"

#include <stddef.h>

/* Writes one line to standard error, with its control characters made harmless. */
__attribute__((format(printf, 1, 2))) void say(const char *format, ...);

/* Prints the error and returns EXIT_BAD_INPUT. */
exit_code say_error(const error *error);

/* Shows what is under way on one line of a terminal, which it rewrites. A log gets nothing. */
__attribute__((format(printf, 1, 2))) void show_progress(const char *format, ...);
void clear_progress(void);
bool progress_is_visible(void);

/* Returns whether standard output is a terminal that has colour, and NO_COLOR is not set. */
bool stdout_wants_colour(void);

#endif

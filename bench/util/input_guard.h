/* Keeps a mistake in -o from destroying a file that the command reads. Files are compared by
 * identity, so links and other spellings of a path are caught too. read_file and output_open call
 * these functions, so only an input that is opened in another way needs a call of its own. */
#ifndef BENCH_UTIL_INPUT_GUARD_H
#define BENCH_UTIL_INPUT_GUARD_H

#include "util/error.h"

/* Remembers an input; "-" is standard input. Fails if check_writable has passed it as an output. */
bool note_input(const char *path, error *error);

/* Remembers an output that is to be written later, so that a clash shows before work is spent. */
void note_planned_output(const char *path);

/* Call this once the outputs are written, so that the command may read them back. */
void forget_planned_outputs(void);

/* Fails if writing the path would replace an input. */
bool check_not_an_input(const char *path, error *error);

#endif

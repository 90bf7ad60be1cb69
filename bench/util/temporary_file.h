/* Temporary files without a name. Child processes share them, and no crash leaves one behind. */
#ifndef BENCH_UTIL_TEMPORARY_FILE_H
#define BENCH_UTIL_TEMPORARY_FILE_H

#include "util/error.h"

#include <stdio.h>

/* Returns a file for fclose() to release, or NULL after an error. */
FILE *open_temporary_file(error *error);

/* Fails if anything written to it was lost. */
bool flush_temporary_file(FILE *file, error *error);

void copy_temporary_file(FILE *file, FILE *stream);

#endif

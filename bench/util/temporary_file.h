/* Temporary files without a name. Child processes share them, and no crash leaves one behind. */
#ifndef BENCH_UTIL_TEMPORARY_FILE_H
#define BENCH_UTIL_TEMPORARY_FILE_H

#include "util/error.h"

#include <stdio.h>

/* For fclose() to release. NULL after an error. */
FILE *open_draft(error *error);

/* Fails if anything written to it was lost. */
bool flush_draft(FILE *draft, error *error);

void copy_draft(FILE *draft, FILE *stream);

#endif

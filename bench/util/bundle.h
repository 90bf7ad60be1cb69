/* The files of scenarios/ and plot/, built into the program so that it works from any directory. */
#ifndef BENCH_UTIL_BUNDLE_H
#define BENCH_UTIL_BUNDLE_H

#include <stddef.h>

/* A path that starts with this is read from the bundle: "bundled:scenarios/quick.txt". */
#define BUNDLE_PREFIX "bundled:"

typedef struct bundled_file {
    const char *path; /* from the top of the source tree; NULL after the last */
    const unsigned char *bytes;
    size_t size;
} bundled_file;

/* bundle.cmake writes this array, sorted by path. */
extern const bundled_file bundled_files[];

#endif

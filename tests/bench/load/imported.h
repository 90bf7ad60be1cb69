/* Levels loaded as if given on the command line. `settings` are KEY=VALUE, with `;` between. */
#ifndef TESTS_BENCH_LOAD_IMPORTED_H
#define TESTS_BENCH_LOAD_IMPORTED_H

#include "bench/scenario/loaded.h"

void load_level_bytes(loaded *loaded, const char *path, text bytes, const char *settings);
void load_level(loaded *loaded, const char *path, const char *contents, const char *settings);

/* `wanted` is the top-left cell and the rows: "2,0 #.#/>>v". An underground is `i` or `o`, and a
 * splitter's left half is `s`. */
void assert_level(const char *contents, const char *settings, const char *wanted);
void assert_tiles(const scenario *scenario, const char *wanted);

/* Loads the level for play. `wanted` is as for tiles, but in pixels, with `=` for a ledge. */
void assert_pixels(const char *contents, const char *settings, const char *wanted);
char pixel_at(const scenario *scenario, int32_t x, int32_t y);

void assert_level_refused(const char *contents, const char *settings, const char *cause);

/* Compressed with zlib. */
void add_deflated_base64(text *out, const void *bytes, size_t length);
void add_base64(text *out, const void *bytes, size_t length);

/* JSON written with ' for ". Good until the next call. */
__attribute__((format(printf, 1, 2))) const char *quoted(const char *format, ...);

#endif

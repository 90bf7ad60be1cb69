/* Reading and writing whole files. */
#ifndef BENCH_UTIL_FILE_H
#define BENCH_UTIL_FILE_H

#include "util/allocate.h"
#include "util/error.h"
#include "util/text.h"

#include <stdio.h>

#define MEGABYTES(count) ((size_t)(count)*1000 * 1000)

/* `path` may be "-" for standard input, or start with BUNDLE_PREFIX. Refuses more than `limit`
 * bytes. Replaces what `bytes` held. */
bool read_file(const char *path, size_t limit, text *bytes, error *error);

/* Does the same for a plain path, and does not note it as an input that outputs are checked
 * against. */
bool read_system_file(const char *path, size_t limit, text *bytes, error *error);

/* Returns "UTF-16LE" or "UTF-16BE" if the bytes start as such text does, and otherwise NULL. */
const char *utf16_encoding(const text *bytes);

/* Turns text as editors save it (UTF-16, a byte-order mark, CRLF or CR) into UTF-8 with LF. */
bool decode_text(const char *path, text *bytes, error *error);

/* Returns the path as messages name it, which is "standard input" for "-". */
const char *shown_path(const char *path);

bool is_directory(const char *path);
bool file_exists(const char *path);
bool is_device_or_pipe(const char *path);

/* Resolves `relative` against the directory that holds the file `base`. */
const char *path_beside(arena *arena, const char *base, const char *relative);

/* Makes the directory and any missing above it. */
bool make_directories(const char *path, error *error);

/* Makes a private directory under TMPDIR, or returns NULL. remove_flat_directory removes it. */
const char *make_scratch_directory(arena *arena, error *error);
void remove_flat_directory(const char *path);

/* A file that replaces what is at its path only once it is whole. */
typedef struct output_file {
    FILE *stream;
    char *path;
    char *temporary; /* NULL for standard output, devices and pipes, which are written directly */
} output_file;

/* A NULL path or "-" is standard output. Makes missing directories, and refuses to replace an input
 * (see util/input_guard.h). */
bool output_open(output_file *file, const char *path, error *error);

/* Puts the file in place. If writing failed or `error` is already set, the old file stays. */
bool output_close(output_file *file, error *error);

/* Removes the temporary files of the outputs that are open, before a sudden exit. A signal handler
 * may call it. Ctrl-C, SIGTERM and SIGHUP do so by themselves, unless they are caught. */
void discard_open_outputs(void);

/* Fails now, and changes no file, if output_open would fail later. */
bool check_writable(const char *path, error *error);

bool write_file(const char *path, const text *contents, error *error);

/* Returns a file without a name for fclose() to release, or NULL after an error. Child processes
 * share it, and no crash leaves it behind. */
FILE *open_temporary_file(error *error);

/* Fails if anything written to it was lost. */
bool flush_temporary_file(FILE *file, error *error);

void copy_temporary_file(FILE *file, FILE *stream);

#endif

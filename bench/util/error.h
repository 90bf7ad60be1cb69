/* Errors name their place and cause. The first one is kept and later ones are dropped, so a reader
 * can run straight down and call `failed` only before it acts on what it read. */
#ifndef BENCH_UTIL_ERROR_H
#define BENCH_UTIL_ERROR_H

#include <stdbool.h>
#include <stdint.h>

typedef enum exit_code {
    EXIT_FINE = 0,
    EXIT_CHECK_FAILED = 1,
    EXIT_BAD_INPUT = 2,
    EXIT_INTERRUPTED = 130,
} exit_code;

/* Lines and columns count from 1; a 0 is left out of the message, as is a NULL file. */
typedef struct place {
    const char *file;
    uint32_t line, column;
} place;

/* This starts as all zeros. */
typedef struct error {
    bool has_place;
    char message[1024];
} error;

static inline bool failed(const error *error) {
    return error->message[0] != '\0';
}

/* These return false, so that a function can end with `return fail(...)`. */
__attribute__((format(printf, 3, 4))) bool fail_at(error *error, place place, const char *format,
                                                   ...);
__attribute__((format(printf, 2, 3))) bool fail(error *error, const char *format, ...);

/* Adds to the message of an error that has been set. */
__attribute__((format(printf, 2, 3))) void error_append(error *error, const char *format, ...);

static inline place whole_file(const char *file) {
    return (place){.file = file};
}

#endif

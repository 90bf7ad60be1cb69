/* The program's own memory. Running out ends the program with a message and exit code 2; output
 * files are only ever written whole, so nothing is lost. */
#ifndef BENCH_UTIL_ALLOCATE_H
#define BENCH_UTIL_ALLOCATE_H

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

_Noreturn void exit_out_of_memory(void);

/* A zeroed array for free() to release. Never NULL. */
__attribute__((returns_nonnull)) void *must_allocate(size_t count, size_t size);

/* Returns `array`, moved if need be, with room for `needed` elements. New ones are not zeroed. */
__attribute__((returns_nonnull)) void *must_reserve(void *array, size_t *capacity, size_t needed,
                                                    size_t size);

/* Many blocks that are released together. Starts as all zeros. */
typedef struct arena {
    struct arena_block *newest;
} arena;

/* Zeroed, and aligned for any type. */
__attribute__((returns_nonnull)) void *arena_allocate(arena *arena, size_t count, size_t size);

/* As must_reserve, for an array in the arena. */
__attribute__((returns_nonnull)) void *arena_reserve(arena *arena, void *array, size_t *capacity,
                                                     size_t needed, size_t size);

/* A copy of `length` bytes with a NUL after them. */
char *arena_copy(arena *arena, const char *bytes, size_t length);

__attribute__((format(printf, 2, 3))) char *arena_format(arena *arena, const char *format, ...);

/* Takes over a block from malloc, and returns it. */
void *arena_adopt(arena *arena, void *block);

void arena_free(arena *arena);

#endif

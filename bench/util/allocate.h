/* The program's own memory. Running out ends the program with a message and exit code 2; output
 * files are only ever written whole, so nothing is lost. */
#ifndef BENCH_UTIL_ALLOCATE_H
#define BENCH_UTIL_ALLOCATE_H

#include <stdbool.h>
#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

_Noreturn void exit_out_of_memory(void);

static inline void exit_unless_allocated(bool allocated) {
    if (!allocated) {
        exit_out_of_memory();
    }
}

/* Returns a zeroed array for free() to release. It is never NULL. */
__attribute__((returns_nonnull)) void *must_allocate(size_t count, size_t size);

/* Returns `array`, moved if need be, with room for `needed` elements. New ones are not zeroed. */
__attribute__((returns_nonnull)) void *must_reserve(void *array, size_t *capacity, size_t needed,
                                                    size_t size);

/* An arena holds many blocks that are released together. It starts as all zeros. */
typedef struct arena {
    struct arena_block *newest;
} arena;

/* Returns memory that is zeroed, and aligned for any type. */
__attribute__((returns_nonnull)) void *arena_allocate(arena *arena, size_t count, size_t size);

/* Does what must_reserve does, for an array in the arena. */
__attribute__((returns_nonnull)) void *arena_reserve(arena *arena, void *array, size_t *capacity,
                                                     size_t needed, size_t size);

/* Returns a copy of `length` bytes with a NUL after them. */
char *arena_copy(arena *arena, const char *bytes, size_t length);

__attribute__((format(printf, 2, 3))) char *arena_format(arena *arena, const char *format, ...);

/* Takes over a block from malloc, and returns it. */
void *arena_adopt(arena *arena, void *block);

void arena_free(arena *arena);

#endif

/* Status codes, the allocator and the unit of length, which every other header needs.
 *
 * Code compiled with one release's headers keeps working with later releases:
 *
 * - A struct that starts with `struct_size` can grow at its end: bb_world, each problem's input,
 *   bb_options and bb_algorithm. The library gives the fields that a caller lacks their defaults.
 *   It refuses, with BB_BAD_INPUT, a size too small for any release, and a world, input or options
 *   in which a field newer than the library is not 0.
 * - Every other struct is frozen, though `reserved` fields may be given a meaning.
 * - Enums gain values. A new input that changes the answer comes with a new bb_feature, so an
 *   algorithm that was written before it is never run on a world that uses it. */
#ifndef BELTBENCH_BASE_H
#define BELTBENCH_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Lengths are whole numbers of units, so that every machine gives the same answer. */
#define BB_UNITS_PER_PIXEL 256

typedef enum bb_status {
    BB_OK = 0,
    BB_OUT_OF_MEMORY = 1,
    BB_BAD_INPUT = 2,   /* the world or an argument breaks a documented limit */
    BB_UNSUPPORTED = 3, /* the algorithm lacks a feature that the world or the call needs */
    BB_BLOCKED = 4,     /* no room to put an item, or no item to take; nothing changed */
} bb_status;

/* Returns a few words for a status, such as "out of memory". It never returns NULL. */
const char *bb_status_text(bb_status status);

/* Where an algorithm gets its memory. `resize` acts as realloc does: a NULL block allocates, a size
 * of 0 frees and returns NULL, and a failure returns NULL and leaves the block alone. Blocks are
 * aligned as malloc's are. With more than one thread it may be called from several at once. */
typedef struct bb_allocator {
    void *(*resize)(void *context, void *block, size_t size);
    void *context;
} bb_allocator;

/* Returns an allocator that uses the C library's realloc and free. */
bb_allocator bb_default_allocator(void);

/* Copies the fields that two versions of a growing struct share, and sets the copy's `struct_size`
 * to `size`. Its other fields keep their values. A plug-in uses this to keep a struct that it is
 * given, or to read a field that an older program may lack:
 *
 *     bb_world mine = bb_default_world(world->problem);
 *     bb_copy_fields(&mine, sizeof mine, world); */
static inline void bb_copy_fields(void *copy, size_t size, const void *given) {
    const uint32_t given_size = *(const uint32_t *)given;
    memcpy(copy, given, given_size < size ? given_size : size);
    *(uint32_t *)copy = (uint32_t)size;
}

#ifdef __cplusplus
}
#endif

#endif

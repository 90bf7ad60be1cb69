/* What every other header needs: status codes, the allocator and the unit of length. */
#ifndef BELTBENCH_BASE_H
#define BELTBENCH_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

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

/* A few words for a status, such as "out of memory". Never NULL. */
const char *bb_status_text(bb_status status);

/* Where an algorithm gets its memory. `resize` acts as realloc does: a NULL block allocates, a size
 * of 0 frees and returns NULL, and a failure returns NULL and leaves the block alone. Blocks are
 * aligned as malloc's are. With more than one thread it may be called from several at once. */
typedef struct bb_allocator {
    void *(*resize)(void *context, void *block, size_t size);
    void *context;
} bb_allocator;

/* The C library's realloc and free. */
bb_allocator bb_default_allocator(void);

#ifdef __cplusplus
}
#endif

#endif

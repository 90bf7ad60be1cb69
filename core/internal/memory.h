/* Arrays from a bb_allocator. Sizes are checked for overflow, and failure is always reported. */
#ifndef BB_INTERNAL_MEMORY_H
#define BB_INTERNAL_MEMORY_H

#include <beltbench/base.h>

/* Returns the default in place of an allocator that is NULL, or has no `resize`. */
static inline bb_allocator bb_allocator_or_default(const bb_allocator *given) {
    return given != NULL && given->resize != NULL ? *given : bb_default_allocator();
}

/* Returns a zeroed array, or NULL on failure. An empty array is not NULL. */
void *bb_allocate(const bb_allocator *allocator, size_t count, size_t size);

/* Skips the zeroing, for an array that is always written before it is read. */
void *bb_allocate_unset(const bb_allocator *allocator, size_t count, size_t size);

void bb_release(const bb_allocator *allocator, void *block);

/* Grows an array to hold at least `needed` elements, at least doubling it. `array_address` is the
 * address of the pointer to it. New elements are not zeroed. On failure nothing changes. */
bool bb_grow(const bb_allocator *allocator, void *array_address, size_t *capacity, size_t needed,
             size_t size);

static inline bool bb_reserve(const bb_allocator *allocator, void *array_address, size_t *capacity,
                              size_t needed, size_t size) {
    return needed <= *capacity || bb_grow(allocator, array_address, capacity, needed, size);
}

/* Does the same for an array whose unused elements are kept as zeros. */
bool bb_reserve_zeroed(const bb_allocator *allocator, void *array_address, size_t *capacity,
                       size_t needed, size_t size);

#endif

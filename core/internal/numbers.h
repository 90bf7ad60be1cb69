/* A growing list of 32-bit numbers. It starts as all zeros. */
#ifndef BB_INTERNAL_NUMBERS_H
#define BB_INTERNAL_NUMBERS_H

#include "internal/memory.h"

typedef struct bb_numbers {
    uint32_t *values;
    size_t count, capacity;
} bb_numbers;

static inline bool bb_numbers_add(const bb_allocator *allocator, bb_numbers *numbers,
                                  uint32_t value) {
    if (!bb_reserve(allocator, &numbers->values, &numbers->capacity, numbers->count + 1,
                    sizeof value)) {
        return false;
    }
    numbers->values[numbers->count++] = value;
    return true;
}

#endif

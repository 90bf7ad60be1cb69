#include "internal/memory.h"

#include <stdlib.h>
#include <string.h>

static void *resize_with_libc(void *context, void *block, size_t size) {
    (void)context;
    if (size == 0) {
        free(block);
        return NULL;
    }
    return realloc(block, size);
}

bb_allocator bb_default_allocator(void) {
    return (bb_allocator){.resize = resize_with_libc};
}

void *bb_allocate_unset(const bb_allocator *allocator, size_t count, size_t size) {
    if (size != 0 && count > SIZE_MAX / size) {
        return NULL;
    }
    const size_t bytes = count * size;
    return allocator->resize(allocator->context, NULL, bytes > 0 ? bytes : 1);
}

void *bb_allocate(const bb_allocator *allocator, size_t count, size_t size) {
    void *block = bb_allocate_unset(allocator, count, size);
    if (block != NULL) {
        memset(block, 0, count * size);
    }
    return block;
}

void bb_release(const bb_allocator *allocator, void *block) {
    if (block != NULL) {
        allocator->resize(allocator->context, block, 0);
    }
}

bool bb_grow(const bb_allocator *allocator, void *array_address, size_t *capacity, size_t needed,
             size_t size) {
    const size_t doubled = *capacity > SIZE_MAX / 2 ? SIZE_MAX : *capacity * 2;
    const size_t wanted = needed > doubled ? needed : doubled;
    if (wanted == 0 || wanted > SIZE_MAX / size) {
        return wanted == 0;
    }
    /* The pointer is copied as bytes because its real type is not void *. */
    void *block = NULL;
    memcpy(&block, array_address, sizeof block);
    block = allocator->resize(allocator->context, block, wanted * size);
    if (block == NULL) {
        return false;
    }
    memcpy(array_address, &block, sizeof block);
    *capacity = wanted;
    return true;
}

bool bb_reserve_zeroed(const bb_allocator *allocator, void *array_address, size_t *capacity,
                       size_t needed, size_t size) {
    const size_t before = *capacity;
    if (!bb_reserve(allocator, array_address, capacity, needed, size)) {
        return false;
    }
    if (*capacity > before) {
        char *array = NULL;
        memcpy(&array, array_address, sizeof array);
        memset(array + before * size, 0, (*capacity - before) * size);
    }
    return true;
}

#include "util/allocate.h"

#include "util/error.h"
#include "util/file.h"
#include "util/text.h"

#include <stdalign.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    BLOCK_BYTES = 16 * 1024
};

typedef struct arena_block {
    struct arena_block *older;
    size_t used, size;
    struct adopted *adopted;
    max_align_t bytes[];
} arena_block;

typedef struct adopted {
    struct adopted *next;
    void *block;
} adopted;

_Noreturn void exit_out_of_memory(void) {
    fputs("beltbench: out of memory\n", stderr);
    discard_open_outputs();
    _Exit(EXIT_BAD_INPUT);
}

static size_t bytes_for(size_t count, size_t size) {
    if (size != 0 && count > SIZE_MAX / 4 / size) {
        exit_out_of_memory();
    }
    return count * size > 0 ? count * size : 1;
}

static size_t grown_capacity(size_t capacity, size_t needed) {
    return needed > capacity * 2 ? needed : capacity * 2;
}

void *must_allocate(size_t count, size_t size) {
    void *block = calloc(1, bytes_for(count, size));
    exit_unless_allocated(block != NULL);
    return block;
}

void *must_reserve(void *array, size_t *capacity, size_t needed, size_t size) {
    if (array != NULL && needed <= *capacity) {
        return array;
    }
    *capacity = grown_capacity(*capacity, needed);
    void *block = realloc(array, bytes_for(*capacity, size));
    exit_unless_allocated(block != NULL);
    return block;
}

void *arena_allocate(arena *arena, size_t count, size_t size) {
    const size_t align = alignof(max_align_t);
    const size_t bytes = (bytes_for(count, size) + align - 1) / align * align;
    arena_block *block = arena->newest;
    if (block == NULL || block->size - block->used < bytes) {
        const size_t room = bytes > BLOCK_BYTES ? bytes : BLOCK_BYTES;
        block = must_allocate(1, sizeof *block + room);
        block->older = arena->newest;
        block->size = room;
        arena->newest = block;
    }
    block->used += bytes;
    return (char *)block->bytes + block->used - bytes;
}

void *arena_reserve(arena *arena, void *array, size_t *capacity, size_t needed, size_t size) {
    if (array != NULL && needed <= *capacity) {
        return array;
    }
    const size_t kept = *capacity * size;
    *capacity = grown_capacity(*capacity, needed);
    void *larger = arena_allocate(arena, *capacity, size);
    if (array != NULL) {
        memcpy(larger, array, kept);
    }
    return larger;
}

char *arena_copy(arena *arena, const char *bytes, size_t length) {
    char *copy = arena_allocate(arena, length + 1, 1);
    memcpy(copy, bytes, length);
    return copy;
}

char *arena_format(arena *arena, const char *format, ...) {
    text formatted = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&formatted, format, arguments);
    va_end(arguments);
    char *copy = arena_copy(arena, text_string(&formatted), formatted.length);
    text_free(&formatted);
    return copy;
}

void *arena_adopt(arena *arena, void *block) {
    adopted *entry = arena_allocate(arena, 1, sizeof *entry);
    *entry = (adopted){arena->newest->adopted, block};
    arena->newest->adopted = entry;
    return block;
}

void arena_free(arena *arena) {
    while (arena->newest != NULL) {
        arena_block *block = arena->newest;
        for (const adopted *entry = block->adopted; entry != NULL; entry = entry->next) {
            free(entry->block);
        }
        arena->newest = block->older;
        free(block);
    }
}

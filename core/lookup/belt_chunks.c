#include "lookup/belt_chunks.h"

#include "base/memory.h"

/* A belt is in the 2 by 2 blocks that start at its own cell and at three up and to the left. */
static bool number_chunks(bb_belt_chunks *chunks, const bb_tile *belt) {
    for (int32_t block = 0; block < 4; block++) {
        const uint64_t key = bb_chunk_key(belt->x - block % 2, belt->y - block / 2);
        if (bb_cell_map_get(&chunks->starts, key) != BB_NO_INDEX) {
            continue;
        }
        const size_t start = (chunks->starts.count + 1) * BB_CHUNK_WORDS;
        if (start > INT32_MAX - BB_CHUNK_WORDS ||
            !bb_cell_map_put(&chunks->starts, key, (uint32_t)start)) {
            return false;
        }
    }
    return true;
}

static void write_belt(bb_belt_chunks *chunks, const bb_tile *belt) {
    for (int32_t block = 0; block < 4; block++) {
        const int32_t x = belt->x - block % 2;
        const int32_t y = belt->y - block / 2;
        chunks->words[bb_chunk_start(chunks, x, y) + bb_word_in_chunk(x, y) + block % 2] |=
            (uint32_t)bb_drift_of(belt) << (block / 2 * 16);
    }
}

bool bb_belt_chunks_init(bb_belt_chunks *chunks, const bb_world *world,
                         const bb_allocator *allocator) {
    chunks->words = NULL;
    if (!bb_cell_map_init(&chunks->starts, allocator, 0)) {
        return false;
    }
    for (size_t i = 0; i < world->tile_count; i++) {
        if (!number_chunks(chunks, &world->tiles[i])) {
            return false;
        }
    }
    chunks->words =
        bb_allocate(allocator, chunks->starts.count + 1, BB_CHUNK_WORDS * sizeof(uint32_t));
    for (size_t i = 0; chunks->words != NULL && i < world->tile_count; i++) {
        write_belt(chunks, &world->tiles[i]);
    }
    return chunks->words != NULL;
}

void bb_belt_chunks_free(bb_belt_chunks *chunks) {
    bb_release(&chunks->starts.allocator, chunks->words);
    bb_cell_map_free(&chunks->starts);
}

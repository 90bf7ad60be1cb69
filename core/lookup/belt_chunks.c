#include "lookup/belt_chunks.h"

#include "internal/memory.h"

/* Returns the chunks that a belt needs. It is in the 2 by 2 blocks that start at its own cell and
 * at the three cells above and to the left, and it can move a body's corner one cell further. */
static bb_cell_range chunks_near(const bb_tile *belt) {
    return (bb_cell_range){(belt->x - 1 - (belt->facing == BB_WEST)) >> BB_CHUNK_SHIFT,
                           (belt->y - 1 - (belt->facing == BB_NORTH)) >> BB_CHUNK_SHIFT,
                           (belt->x + (belt->facing == BB_EAST)) >> BB_CHUNK_SHIFT,
                           (belt->y + (belt->facing == BB_SOUTH)) >> BB_CHUNK_SHIFT};
}

static bool add_chunk(bb_belt_chunks *chunks, uint64_t key) {
    const size_t start = bb_chunk_count(chunks) * BB_CHUNK_WORDS;
    return bb_cell_map_get(&chunks->starts, key) != BB_NO_INDEX ||
           (start <= INT32_MAX - BB_CHUNK_WORDS &&
            bb_cell_map_put(&chunks->starts, key, (uint32_t)start));
}

static bool number_chunks(bb_belt_chunks *chunks, const bb_world *world) {
    bb_cell_range last = {1, 1, 0, 0};
    for (size_t i = 0; i < world->tile_count; i++) {
        const bb_cell_range near = chunks_near(&world->tiles[i]);
        if (bb_cells_contain(last, near.min_x, near.min_y) &&
            bb_cells_contain(last, near.max_x, near.max_y)) {
            continue; /* most belts need the same chunks as the one before */
        }
        for (int64_t y = near.min_y; y <= near.max_y; y++) {
            for (int64_t x = near.min_x; x <= near.max_x; x++) {
                if (!add_chunk(chunks, bb_cell_key((int32_t)x, (int32_t)y))) {
                    return false;
                }
            }
        }
        last = near;
    }
    return true;
}

/* Remembers the chunk last written to, because the next write is usually to the same one. */
typedef struct cursor {
    uint64_t key;
    int32_t start; /* 0 at first */
} cursor;

static inline uint32_t *word_at(bb_belt_chunks *chunks, cursor *cursor, int32_t x, int32_t y) {
    if (cursor->start == 0 || cursor->key != bb_chunk_key(x, y)) {
        *cursor = (struct cursor){bb_chunk_key(x, y), bb_chunk_start(chunks, x, y)};
    }
    return &chunks->words[cursor->start + bb_word_in_chunk(x, y)];
}

/* Writes each belt into the low half of its own word if `rows_up` is 0, or into the high half of
 * the word above if it is 1. */
static void write_belts(bb_belt_chunks *chunks, const bb_world *world, int32_t rows_up) {
    cursor cursor = {0};
    for (size_t i = 0; i < world->tile_count; i++) {
        const bb_tile *belt = &world->tiles[i];
        const uint32_t half = (uint32_t)bb_velocity_of(belt) << (16 * rows_up);
        if ((belt->x & BB_CHUNK_MASK) == 0) {
            word_at(chunks, &cursor, belt->x - 1, belt->y - rows_up)[1] |= half;
        }
        *word_at(chunks, &cursor, belt->x, belt->y - rows_up) |= half;
    }
}

bool bb_belt_chunks_init(bb_belt_chunks *chunks, const bb_world *world,
                         const bb_allocator *allocator) {
    chunks->words = NULL;
    if (!bb_cell_map_init(&chunks->starts, allocator, 0) || !number_chunks(chunks, world)) {
        return false;
    }
    chunks->words =
        bb_allocate(allocator, bb_chunk_count(chunks), BB_CHUNK_WORDS * sizeof(uint32_t));
    if (chunks->words == NULL) {
        return false;
    }
    write_belts(chunks, world, 0);
    write_belts(chunks, world, 1);
    return true;
}

void bb_belt_chunks_free(bb_belt_chunks *chunks) {
    bb_release(&chunks->starts.allocator, chunks->words);
    bb_cell_map_free(&chunks->starts);
}

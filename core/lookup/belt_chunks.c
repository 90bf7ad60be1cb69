#include "lookup/belt_chunks.h"

#include "internal/memory.h"
#include "lookup/search.h"

enum {
    CHUNK_SIDE = 1 << BB_CHUNK_SHIFT
};

/* Returns the chunks that a belt needs. It is in the 2 by 2 blocks that start at its own cell and
 * at the three cells above and to the left, and it can move a body's corner one cell further. */
static bb_cell_range chunks_near(const bb_tile *belt) {
    return (bb_cell_range){(belt->x - 1 - (belt->facing == BB_WEST)) >> BB_CHUNK_SHIFT,
                           (belt->y - 1 - (belt->facing == BB_NORTH)) >> BB_CHUNK_SHIFT,
                           (belt->x + (belt->facing == BB_EAST)) >> BB_CHUNK_SHIFT,
                           (belt->y + (belt->facing == BB_SOUTH)) >> BB_CHUNK_SHIFT};
}

/* Numbers the chunk whose first cell is (x, y), if it is new, and links it to those beside it. */
static bool add_chunk(bb_belt_chunks *chunks, int32_t x, int32_t y) {
    if (bb_chunk_start(chunks, x, y) != 0) {
        return true;
    }
    const size_t number = bb_chunk_count(chunks);
    const size_t start = number * BB_CHUNK_WORDS;
    if (start > INT32_MAX - BB_CHUNK_WORDS ||
        !bb_reserve(&chunks->starts.allocator, &chunks->links, &chunks->link_capacity, number + 1,
                    sizeof *chunks->links) ||
        !bb_cell_map_put(&chunks->starts, bb_chunk_key(x, y), (uint32_t)start)) {
        return false;
    }
    chunks->links[number] = (bb_chunk_links){
        {x, y},
        {{bb_chunk_start(chunks, x - CHUNK_SIDE, y), bb_chunk_start(chunks, x + CHUNK_SIDE, y)},
         {bb_chunk_start(chunks, x, y - CHUNK_SIDE), bb_chunk_start(chunks, x, y + CHUNK_SIDE)}}};
    for (size_t side = 0; side < 4; side++) {
        const int32_t other = chunks->links[number].beside[side / 2][side % 2];
        if (other != 0) {
            chunks->links[bb_chunk_number(other)].beside[side / 2][1 - side % 2] = (int32_t)start;
        }
    }
    return true;
}

static bool add_chunks(bb_belt_chunks *chunks, const bb_tile *tiles, size_t count) {
    bb_cell_range last = {1, 1, 0, 0};
    for (size_t i = 0; i < count; i++) {
        if (tiles[i].type == BB_TILE_EMPTY) {
            continue;
        }
        const bb_cell_range near = chunks_near(&tiles[i]);
        if (bb_cells_contain(last, near.min_x, near.min_y) &&
            bb_cells_contain(last, near.max_x, near.max_y)) {
            continue; /* most belts need the same chunks as the one before */
        }
        for (int64_t y = near.min_y; y <= near.max_y; y++) {
            for (int64_t x = near.min_x; x <= near.max_x; x++) {
                if (!add_chunk(chunks, (int32_t)x * CHUNK_SIDE, (int32_t)y * CHUNK_SIDE)) {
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

/* Writes each tile into the low half of its own word if `rows_up` is 0, or into the high half of
 * the word above if it is 1. Only an empty tile, which is 0, can fall in the empty chunk. */
static void write_tiles(bb_belt_chunks *chunks, const bb_tile *tiles, size_t count,
                        int32_t rows_up) {
    const uint32_t other_half = 0xFFFF0000U >> (16 * rows_up);
    cursor cursor = {0};
    for (size_t i = 0; i < count; i++) {
        const bb_tile *tile = &tiles[i];
        const uint32_t half = (uint32_t)bb_velocity_of(tile) << (16 * rows_up);
        if ((tile->x & BB_CHUNK_MASK) == 0) {
            uint32_t *ninth = word_at(chunks, &cursor, tile->x - 1, tile->y - rows_up) + 1;
            *ninth = (*ninth & other_half) | half;
        }
        uint32_t *word = word_at(chunks, &cursor, tile->x, tile->y - rows_up);
        *word = (*word & other_half) | half;
    }
}

/* Gives empty cells to the chunks from number `first` on. */
static bool add_words(bb_belt_chunks *chunks, size_t first) {
    const size_t end = bb_chunk_count(chunks) * BB_CHUNK_WORDS;
    if (!bb_reserve(&chunks->starts.allocator, &chunks->words, &chunks->word_capacity, end,
                    sizeof *chunks->words)) {
        return false;
    }
    memset(chunks->words + first * BB_CHUNK_WORDS, 0,
           (end - first * BB_CHUNK_WORDS) * sizeof *chunks->words);
    return true;
}

bool bb_belt_chunks_init(bb_belt_chunks *chunks, const bb_allocator *allocator) {
    *chunks = (bb_belt_chunks){0};
    return bb_cell_map_init(&chunks->starts, allocator, 0) && add_words(chunks, 0);
}

void bb_belt_chunks_free(bb_belt_chunks *chunks) {
    bb_release(&chunks->starts.allocator, chunks->words);
    bb_release(&chunks->starts.allocator, chunks->links);
    bb_cell_map_free(&chunks->starts);
}

bb_status bb_edit_belt_chunks(bb_belt_chunks *chunks, const bb_tile *tiles, size_t count) {
    const size_t first_new = bb_chunk_count(chunks);
    if (!add_chunks(chunks, tiles, count) || !add_words(chunks, first_new)) {
        return BB_OUT_OF_MEMORY;
    }
    write_tiles(chunks, tiles, count, 0);
    write_tiles(chunks, tiles, count, 1);
    return BB_OK;
}

typedef struct search {
    const bb_belt_chunks *chunks;
    bb_box body;
    bb_cell_range cells; /* those that the body covers */
    int64_t units;
    bb_best_belt best;
    uint64_t checks;
} search;

/* Reads the covered cells of the chunk whose first cell is (left, top). */
static inline void search_chunk(search *self, int32_t start, int64_t left, int64_t top) {
    const bb_cell_range cells = bb_shared_cells(
        self->cells, (bb_cell_range){left, top, left + BB_CHUNK_MASK, top + BB_CHUNK_MASK});
    for (int32_t y = (int32_t)cells.min_y; y <= cells.max_y; y++) {
        for (int32_t x = (int32_t)cells.min_x; x <= cells.max_x; x++) {
            const bb_velocity velocity =
                (bb_velocity)bb_block_in_chunk(self->chunks, start, x, y).left;
            self->checks++;
            if (velocity != 0) {
                bb_keep_better_belt(&self->best, self->body, (bb_belt){x, y, velocity},
                                    self->units);
            }
        }
    }
}

bb_belt bb_search_chunks(const bb_belt_chunks *chunks, bb_box body, bb_cell_size tile,
                         uint64_t *checks) {
    const bb_cell_range cells = bb_cells_under(tile, body);
    search self = {.chunks = chunks, .body = body, .cells = cells, .units = tile.units};
    if (bb_cell_count(cells) / CHUNK_SIDE / CHUNK_SIDE >= bb_chunk_count(chunks)) {
        for (size_t i = 1; i < bb_chunk_count(chunks); i++) {
            const int32_t *corner = chunks->links[i].corner;
            search_chunk(&self, (int32_t)i * BB_CHUNK_WORDS, corner[0], corner[1]);
        }
    } else {
        for (int64_t y = cells.min_y & ~BB_CHUNK_MASK; y <= cells.max_y; y += CHUNK_SIDE) {
            for (int64_t x = cells.min_x & ~BB_CHUNK_MASK; x <= cells.max_x; x += CHUNK_SIDE) {
                search_chunk(&self, bb_chunk_start(chunks, (int32_t)x, (int32_t)y), x, y);
            }
        }
    }
    *checks += self.checks;
    return self.best.belt;
}

/* The belts in chunks of 8 by 8 cells, laid out so that one 8-byte read gives any 2 by 2 block.
 *
 * Each word holds a cell's velocity in its low half and that of the cell below in its high half.
 * Each row has a ninth word, a copy of the first in the chunk to its right. A chunk is made once
 * a belt can move a corner that is in it, or move one into it, and then stays. All others are the
 * empty chunk at word 0. */
#ifndef BB_LOOKUP_BELT_CHUNKS_H
#define BB_LOOKUP_BELT_CHUNKS_H

#include "internal/cell_map.h"
#include "lookup/block.h"

enum {
    BB_CHUNK_SHIFT = 3,
    BB_CHUNK_MASK = (1 << BB_CHUNK_SHIFT) - 1,
    BB_CHUNK_ROW_WORDS = (1 << BB_CHUNK_SHIFT) + 1,
    BB_CHUNK_WORDS = BB_CHUNK_ROW_WORDS << BB_CHUNK_SHIFT,
};

typedef struct bb_chunk_links {
    int32_t corner[2];    /* its first cell */
    int32_t beside[2][2]; /* the starts of the chunks before and after it, along x and along y */
} bb_chunk_links;

typedef struct bb_belt_chunks {
    bb_cell_map starts; /* from a chunk's key to the index of its first word */
    uint32_t *words;
    bb_chunk_links *links; /* for each chunk */
    size_t word_capacity, link_capacity;
} bb_belt_chunks;

/* Returns false if memory ran out. Free the chunks either way; a zeroed struct may be freed too. */
bool bb_belt_chunks_init(bb_belt_chunks *chunks, const bb_allocator *allocator);
void bb_belt_chunks_free(bb_belt_chunks *chunks);

/* Places and removes belts, in order. After a failure the chunks can only be freed. */
bb_status bb_edit_belt_chunks(bb_belt_chunks *chunks, const bb_tile *tiles, size_t count);

/* Finds the belt of a body of any size, by reading the cells that it covers. If those would fill
 * more chunks than exist, it goes through the chunks instead. */
bb_belt bb_search_chunks(const bb_belt_chunks *chunks, bb_box body, bb_cell_size tile,
                         uint64_t *checks);

/* The count includes the empty chunk. */
static inline size_t bb_chunk_count(const bb_belt_chunks *chunks) {
    return chunks->starts.count + 1;
}

static inline uint32_t bb_chunk_number(int32_t start) {
    return (uint32_t)start / BB_CHUNK_WORDS;
}

static inline uint64_t bb_chunk_key(int32_t cell_x, int32_t cell_y) {
    return bb_cell_key(cell_x >> BB_CHUNK_SHIFT, cell_y >> BB_CHUNK_SHIFT);
}

static inline int32_t bb_chunk_start(const bb_belt_chunks *chunks, int32_t cell_x, int32_t cell_y) {
    const uint32_t start = bb_cell_map_get(&chunks->starts, bb_chunk_key(cell_x, cell_y));
    return start != BB_NO_INDEX ? (int32_t)start : 0;
}

static inline int32_t bb_word_in_chunk(int32_t cell_x, int32_t cell_y) {
    return (cell_y & BB_CHUNK_MASK) * BB_CHUNK_ROW_WORDS + (cell_x & BB_CHUNK_MASK);
}

/* Returns the block whose first cell is (x, y), in the chunk that starts at `start`. */
static inline bb_block bb_block_in_chunk(const bb_belt_chunks *chunks, int32_t start, int32_t x,
                                         int32_t y) {
    const uint32_t *word = &chunks->words[start + bb_word_in_chunk(x, y)];
    return (bb_block){word[0], word[1]};
}

static inline bb_block bb_block_at(const bb_belt_chunks *chunks, int32_t x, int32_t y) {
    return bb_block_in_chunk(chunks, bb_chunk_start(chunks, x, y), x, y);
}

#endif

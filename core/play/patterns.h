/* A level as bits, in a form that stays in the cache.
 *
 * A pattern is 32 pixels wide and 8 high, with one word for each row. One starts at every multiple
 * of 8 pixels on both axes, so any 25 pixels of a row lie within a single word. A level repeats
 * itself, so each different pattern is kept once, and the level holds only their numbers. Those are
 * kept in chunks, which exist only near tiles and are found through a hash table. */
#ifndef BB_PLAY_PATTERNS_H
#define BB_PLAY_PATTERNS_H

#include "internal/cell_map.h"
#include "play/state.h"

enum {
    BB_PATTERN_STEP = 8, /* pixels from one pattern to the next, on either axis */
    BB_CHUNK_COLUMNS = 8,
    BB_CHUNK_ROWS = 16,
    BB_CHUNK_X_SHIFT = 6, /* from pixels to chunks */
    BB_CHUNK_Y_SHIFT = 7,
    /* A chunk repeats the top of the chunk below, so this many from any of its rows lie in it. */
    BB_PATTERN_RUN = 8,
    BB_CHUNK_HEIGHT = BB_CHUNK_ROWS + BB_PATTERN_RUN,
};

typedef enum bb_plane {
    BB_SOLID_PLANE,
    BB_FLOOR_PLANE, /* solid and ledge pixels */
} bb_plane;

/* Bit k of a row is the pixel k from the left. */
typedef struct bb_pattern {
    uint32_t rows[2][BB_PATTERN_STEP]; /* by bb_plane */
} bb_pattern;

typedef struct bb_pattern_chunk {
    uint32_t patterns[BB_CHUNK_COLUMNS * BB_CHUNK_HEIGHT]; /* column by column */
} bb_pattern_chunk;

/* Where in its chunk the pattern is that starts at or just before a pixel. It suits vectors too. */
#define BB_PLACE_IN_CHUNK(x, y) (((x) >> 3 & 7) * (int32_t)BB_CHUNK_HEIGHT + ((y) >> 3 & 15))

/* A pattern's number is its distance in bytes from the first, which saves a shift at each use. */
BB_INLINE const bb_pattern *bb_pattern_at(const bb_pattern *patterns, uint32_t number) {
    return (const bb_pattern *)((const char *)patterns + number);
}

/* Pattern 0 and chunk 0 are empty. */
typedef struct bb_pattern_level {
    bb_pattern *patterns; /* each fills one cache line */
    void *pattern_block;  /* the allocation that holds them */
    bb_pattern_chunk *chunks;
    bb_cell_map chunk_numbers;
} bb_pattern_level;

/* Fills a level that is all zeros. Whether or not memory runs out, it must then be freed. */
bool bb_build_patterns(bb_pattern_level *level, const bb_play_state *common);
void bb_free_patterns(bb_pattern_level *level, const bb_allocator *allocator);

#endif

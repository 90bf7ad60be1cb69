/* How dense-simd stores its bodies.
 *
 * With many bodies a tick waits for memory, so a body is 16 bytes, of which a tick writes 4. Every
 * move is a whole number of steps, a step being 1/256 tile. So a position is a chunk, a count of
 * steps within it, and a remainder of less than a step that never changes. */
#ifndef BB_LOOKUP_DENSE_SIMD_H
#define BB_LOOKUP_DENSE_SIMD_H

#include "base/thread_pool.h"
#include "lookup/belt_chunks.h"

enum {
    BB_PACK_BODIES = 8,
    BB_STEPS_PER_TILE = 256,
    /* Up to this tile size, lengths fit 16 bits and areas fit 32, which suits vectors. */
    BB_SMALL_TILE_PIXELS = 127,
    BB_REMAINDER_BITS = 10,
};

/* A body's position within its chunk, for x and for y. From the top bit down:
 *   4 bits  the cell of the top-left corner, modulo 16: the top bit flips on entering another chunk
 *   8 bits  steps within that cell
 *   2 bits  for x, BB_POSITION_MOVED if a belt moved the body on the last tick
 *   2 bits  that belt's cell, modulo 4 */
typedef struct bb_chunk_position {
    uint16_t along[2];
} bb_chunk_position;

enum {
    BB_POSITION_CELL_SHIFT = 12,
    BB_POSITION_STEP_SHIFT = 4,
    BB_POSITION_MASK = 0xFFF0,
    BB_POSITION_CHUNK_BIT = 0x8000,
    BB_POSITION_MOVED = 4,
    BB_POSITION_BELT = 3,
};

/* The part of eight bodies that a tick seldom or never writes. An unused slot is in the empty
 * chunk. */
typedef struct bb_pack {
    int32_t chunk[BB_PACK_BODIES];         /* bb_chunk_start of the corner's cell */
    uint16_t size[BB_PACK_BODIES][2];      /* the low 16 bits */
    uint16_t remainder[BB_PACK_BODIES][2]; /* above BB_REMAINDER_BITS, the size's other bits */
} bb_pack;

typedef struct bb_chunk_links {
    int32_t corner[2];    /* its first cell */
    int32_t beside[2][2]; /* the starts of the chunks before and after it, along x and along y */
} bb_chunk_links;

/* The bodies that are no larger than a tile. Body i is slot i % 8 of pack i / 8. */
typedef struct bb_packed {
    bb_chunk_position *positions;
    bb_pack *packs;
    size_t pack_count;
    bb_belt_chunks chunks;
    bb_chunk_links *links; /* for each chunk */
    int32_t tile_pixels;
} bb_packed;

/* Runs one tick for the packs from `first` up to `end`. */
typedef void (*bb_step_packs)(const bb_packed *packed, size_t first, size_t end);

typedef struct bb_dense_simd {
    bb_lookup_state base; /* `bodies` holds only the bodies that are larger than a tile */
    size_t large_count;
    bb_packed packed;
    uint32_t *places; /* each body's index among the packed or the large ones */
    bb_step_packs step_packs;
    bb_thread_pool *pool;
    _Atomic uint64_t large_checks;
} bb_dense_simd;

static inline bool bb_is_large(const bb_body *body, int64_t units) {
    return body->w > units || body->h > units;
}

static inline int32_t bb_position_cell(uint16_t along) {
    return along >> BB_POSITION_CELL_SHIFT & BB_CHUNK_MASK;
}

/* Returns how many units the body's corner is from the start of its cell. */
static inline int32_t bb_position_offset(uint16_t along, uint16_t remainder, int32_t tile_pixels) {
    return (along >> BB_POSITION_STEP_SHIFT) % BB_STEPS_PER_TILE * tile_pixels +
           remainder % (1 << BB_REMAINDER_BITS);
}

/* Updates the chunk of a body that has just left it. The body is now in the first cell of the next
 * chunk, or in the last cell of the one before. */
static inline void bb_cross_chunks(const bb_packed *packed, size_t body, size_t axis) {
    int32_t *chunk = &packed->packs[body / BB_PACK_BODIES].chunk[body % BB_PACK_BODIES];
    const bool forward = bb_position_cell(packed->positions[body].along[axis]) == 0;
    *chunk = packed->links[bb_chunk_number(*chunk)].beside[axis][forward];
}

/* Fills in `packed`, `places` and the large bodies. Returns false if memory ran out. */
bool bb_pack_world(bb_dense_simd *self);

/* Returns where a packed body is now, and the belt that moved it. That belt's velocity is not kept,
 * and tells only whether there was a belt. */
bb_lookup_body bb_unpack_body(const bb_dense_simd *self, size_t body);

#if BB_AVX2_BUILT
void bb_step_packs_avx2(const bb_packed *packed, size_t first, size_t end);
#endif

bb_status bb_dense_simd_create(const bb_world *world, const bb_options *options, bb_cpu_path path,
                               void **state);

#endif

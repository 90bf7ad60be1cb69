/* How dense-simd keeps its bodies, and the parts of it that its other files and its tests need.
 *
 * With many bodies a tick waits for memory, so a body is 16 bytes, of which a tick writes 4. Every
 * move is a whole number of steps, a step being 1/256 tile. So a position is a chunk, a count of
 * steps within it, and a rest of less than a step that never changes. */
#ifndef BB_LOOKUP_DENSE_SIMD_H
#define BB_LOOKUP_DENSE_SIMD_H

#include "base/thread_pool.h"
#include "lookup/belt_chunks.h"

enum {
    BB_PACK_LANES = 8,
    BB_STEPS_PER_TILE = 256,
    /* Up to this, lengths are 16-bit numbers and areas 32-bit ones, which suits vectors. */
    BB_SMALL_TILE_PIXELS = 127,
    BB_REST_BITS = 10,
};

/* What a tick changes, for x and for y. From the top bit down:
 *   4 bits  the cell of the top-left corner, modulo 16: the top bit flips on entering another chunk
 *   8 bits  steps within that cell
 *   2 bits  for x, BB_SPOT_MOVED if a belt moved the body on the last tick
 *   2 bits  that belt's cell, modulo 4 */
typedef struct bb_spot {
    uint16_t along[2];
} bb_spot;

enum {
    BB_SPOT_CELL_SHIFT = 12,
    BB_SPOT_STEP_SHIFT = 4,
    BB_SPOT_POSITION = 0xFFF0,
    BB_SPOT_CHUNK_BIT = 0x8000,
    BB_SPOT_MOVED = 4,
    BB_SPOT_BELT = 3,
};

/* What a tick only reads, of eight bodies. An unused lane is in the empty chunk. */
typedef struct bb_pack {
    int32_t chunk[BB_PACK_LANES];    /* bb_chunk_start of the corner's cell */
    uint16_t size[BB_PACK_LANES][2]; /* the low 16 bits */
    uint16_t rest[BB_PACK_LANES][2]; /* above BB_REST_BITS, the size's other bits */
} bb_pack;

typedef struct bb_chunk_links {
    int32_t corner[2];    /* its first cell */
    int32_t beside[2][2]; /* the starts of the chunks before and after it, along x and along y */
} bb_chunk_links;

/* The bodies that are no larger than a tile. Body i is lane i % 8 of pack i / 8. */
typedef struct bb_packed {
    bb_spot *spots;
    bb_pack *packs;
    size_t pack_count;
    bb_belt_chunks chunks;
    bb_chunk_links *links; /* for each chunk */
    int32_t tile_pixels;
} bb_packed;

/* One tick for the packs from `first` up to `end`. */
typedef void (*bb_step_packs)(const bb_packed *packed, size_t first, size_t end);

typedef struct bb_dense_simd {
    bb_riders riders; /* `all` holds only the bodies that are larger than a tile */
    size_t large_count;
    bb_packed packed;
    uint32_t *places; /* of each body, among the packed or among the large ones */
    bb_step_packs step_packs;
    bb_thread_pool *pool;
    _Atomic uint64_t large_checks;
} bb_dense_simd;

static inline bool bb_is_large(const bb_body *body, int64_t units) {
    return body->w > units || body->h > units;
}

static inline int32_t bb_spot_cell(uint16_t along) {
    return along >> BB_SPOT_CELL_SHIFT & BB_CHUNK_MASK;
}

/* Units from the start of the corner's cell. */
static inline int32_t bb_spot_offset(uint16_t along, uint16_t rest, int32_t tile_pixels) {
    return (along >> BB_SPOT_STEP_SHIFT) % BB_STEPS_PER_TILE * tile_pixels +
           rest % (1 << BB_REST_BITS);
}

/* For a body that has just left its chunk: it is in the first cell of the next, or the last of the
 * one before. */
static inline void bb_cross_chunks(const bb_packed *packed, size_t body, size_t axis) {
    int32_t *chunk = &packed->packs[body / BB_PACK_LANES].chunk[body % BB_PACK_LANES];
    const bool forward = bb_spot_cell(packed->spots[body].along[axis]) == 0;
    *chunk = packed->links[bb_chunk_number(*chunk)].beside[axis][forward];
}

/* Fills `packed`, `places` and the large riders. False if memory ran out. */
bool bb_pack_world(bb_dense_simd *self);

/* Where a packed body is now, and what moved it. Its belt's drift tells only whether there is one.
 */
bb_rider bb_unpack_rider(const bb_dense_simd *self, size_t body);

#if BB_AVX2_BUILT
void bb_step_packs_avx2(const bb_packed *packed, size_t first, size_t end);
#endif

bb_status bb_dense_simd_create(const bb_world *world, const bb_options *options, bb_cpu_path path,
                               void **state);

#endif

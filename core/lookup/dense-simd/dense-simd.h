/* How dense-simd stores its bodies.
 *
 * With many bodies a tick waits for memory, so it reads 16 bytes a body and writes 4. Every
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

/* The part of eight bodies that only a read needs. */
typedef struct bb_pack_labels {
    int32_t corner[BB_PACK_BODIES][2]; /* the chunk's first cell, even for the empty chunk */
    uint32_t number[BB_PACK_BODIES];
} bb_pack_labels;

/* The bodies that are no larger than a tile. The body at place i is slot i % 8 of pack i / 8. The
 * last body fills the place of one that is removed. */
typedef struct bb_packed {
    bb_chunk_position *positions;
    bb_pack *packs;
    bb_pack_labels *labels;
    size_t count, pack_count;
    size_t position_capacity, pack_capacity, label_capacity; /* in packs */
    bb_body_places places;                                   /* BB_NO_INDEX for a large body */
    bb_belt_chunks chunks;
    bb_cell_size tile;
    int32_t tile_pixels;
} bb_packed;

/* Writes the eight answers of each of `count` packs, from pack `first` on. */
typedef void (*bb_read_packs)(const bb_packed *packed, size_t first, size_t count,
                              bb_lookup_answer *answers);

/* Runs one tick for the packs from `first` up to `end`. */
typedef void (*bb_step_packs)(const bb_packed *packed, size_t first, size_t end);

typedef struct bb_dense_simd {
    bb_lookup_state base; /* `bodies` holds only the bodies that are larger than a tile */
    bb_packed packed;
    size_t chunks_seen; /* how many chunks there were at the last tick */
    bb_step_packs step_packs;
    bb_read_packs read_packs;
    bb_thread_pool *pool;
    _Atomic uint64_t large_checks;
} bb_dense_simd;

static inline bool bb_is_large(bb_box body, int64_t units) {
    return body.w > units || body.h > units;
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
    *chunk = packed->chunks.links[bb_chunk_number(*chunk)].beside[axis][forward];
    packed->labels[body / BB_PACK_BODIES].corner[body % BB_PACK_BODIES][axis] +=
        (forward ? 1 : -1) * (1 << BB_CHUNK_SHIFT);
}

/* Fills in `packed` and the large bodies. Returns false if memory ran out. */
bool bb_pack_world(bb_dense_simd *self, const bb_world *world);

/* Moves the bodies of the empty chunk into any chunks that have since been made where they are. */
void bb_join_new_chunks(const bb_packed *packed);

/* Returns where the body at a place is now, and the belt that moved it. */
bb_lookup_answer bb_unpack_answer(const bb_packed *packed, size_t place);

/* These go in the bb_algorithm. */
bb_status bb_dense_simd_change(void *state, const bb_body_change *changes, size_t count);
bb_status bb_dense_simd_set_positions(void *state, const bb_body_vector *positions, size_t count);
void bb_dense_simd_get(const void *state, uint32_t number, bb_body_state *body);

#if BB_AVX2_BUILT
void bb_step_packs_avx2(const bb_packed *packed, size_t first, size_t end);
void bb_read_packs_avx2(const bb_packed *packed, size_t first, size_t count,
                        bb_lookup_answer *answers);
#endif

bb_status bb_dense_simd_create(const bb_world *world, const bb_options *options, bb_cpu_path path,
                               void **state);

#endif

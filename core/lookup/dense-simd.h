/* The parts of dense-simd that its AVX2 file and its tests need. */
#ifndef BB_LOOKUP_DENSE_SIMD_H
#define BB_LOOKUP_DENSE_SIMD_H

#include "lookup/belt_chunks.h"

enum {
    BB_PACK_LANES = 8,
    /* The AVX2 path multiplies lengths as 16-bit numbers. */
    BB_AVX2_MAX_TILE_PIXELS = 127,
};

/* Eight bodies, each no larger than a tile. An unused lane has no size, and so finds no belt. */
typedef struct bb_pack {
    int32_t cell_x[BB_PACK_LANES], cell_y[BB_PACK_LANES];     /* of the top-left corner */
    int32_t offset_x[BB_PACK_LANES], offset_y[BB_PACK_LANES]; /* within that cell */
    int32_t w[BB_PACK_LANES], h[BB_PACK_LANES];
    int32_t chunk[BB_PACK_LANES];    /* bb_chunk_start of that cell */
    bb_choice choice[BB_PACK_LANES]; /* on the last tick */
} bb_pack;

/* One tick for `count` packs. */
typedef void (*bb_step_packs)(bb_pack *packs, size_t count, const bb_belt_chunks *chunks,
                              int32_t tile_pixels);

#if BB_AVX2_BUILT
void bb_step_packs_avx2(bb_pack *packs, size_t count, const bb_belt_chunks *chunks,
                        int32_t tile_pixels);
#endif

bb_status bb_dense_simd_create(const bb_world *world, const bb_options *options, bb_cpu_path path,
                               void **state);

#endif

/* Small worlds of belts or walls with bodies among them, for `validate --random`. They lean on
 * ties, exact touching, odd tile sizes, negative coordinates and the limits. */
#ifndef BENCH_RANDOM_RANDOM_TILES_H
#define BENCH_RANDOM_RANDOM_TILES_H

#include "internal/random.h"
#include "util/text.h"

typedef struct tile_world {
    bool belts;        /* still bodies lie on belts; or else moving ones go among walls */
    int32_t last_tick; /* for edits and changes */
    uint32_t features; /* as for a problem's `random_world` */
} tile_world;

/* Writes the keys `tile`, `tiles` and `bodies`, and sometimes edits. Bodies on belts may change
 * too. */
void write_random_tiles_and_bodies(bb_random *random, const tile_world *world, text *yaml);

#endif

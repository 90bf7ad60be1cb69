/* Small worlds of belts or walls with bodies among them, for `validate --random`. They lean on
 * ties, exact touching, odd tile sizes, negative coordinates and the limits. */
#ifndef BENCH_RANDOM_RANDOM_TILES_H
#define BENCH_RANDOM_RANDOM_TILES_H

#include "internal/random.h"
#include "util/text.h"

/* Writes the keys `tile`, `tiles` and `bodies`. With `belts`, still bodies lie on belts; without,
 * moving bodies go among walls. */
void write_random_tiles_and_bodies(bb_random *random, bool belts, text *yaml);

#endif

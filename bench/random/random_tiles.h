/* Small worlds of belts or walls with bodies among them, for `validate --random`. They lean on
 * ties, exact touching, odd tile sizes, negative coordinates and the limits. */
#ifndef BENCH_RANDOM_RANDOM_TILES_H
#define BENCH_RANDOM_RANDOM_TILES_H

#include "internal/random.h"
#include "util/text.h"

void write_random_lookup_world(bb_random *random, text *yaml);
void write_random_tunnel_world(bb_random *random, text *yaml);

#endif

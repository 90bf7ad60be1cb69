/* The parts of the tunnel descriptor that have files of their own. */
#ifndef BENCH_PROBLEMS_TUNNEL_TUNNEL_H
#define BENCH_PROBLEMS_TUNNEL_TUNNEL_H

#include "scenario/problem.h"

void generate_scatter(scenario *scenario, const node *request, bb_random *random, error *error);
void generate_wall(scenario *scenario, const node *request, bb_random *random, error *error);

void advise_substeps(struct judge *judge, text *advice);
void compare_moves_loosely(const struct tick_comparison *comparison);

extern const bb_algorithm chipmunk_tunnel_hash; /* only in a build that has Chipmunk2D */

#endif

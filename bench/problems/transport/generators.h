/* The kinds of `generate` for transport, and what they share. */
#ifndef BENCH_PROBLEMS_TRANSPORT_GENERATORS_H
#define BENCH_PROBLEMS_TRANSPORT_GENERATORS_H

#include "problems/transport/transport.h"

void generate_lines(scenario *scenario, const node *request, bb_random *random, error *error);

/* `belts`: a number, or {per_item: X} for that many tiles to each of `items.count`. */
int64_t as_belt_count(const scenario *scenario, const node *value, int64_t fallback, error *error);

/* Adds three sources of different kinds that beat against each other, and so fill about four fifths
 * of each lane with irregular gaps. */
void add_ragged_feed(scenario *scenario, const bb_tile *tile, bb_random *random, place place);

#endif

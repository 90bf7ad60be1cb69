/* The kinds of `generate` for transport, and what they share. */
#ifndef BENCH_PROBLEMS_TRANSPORT_GENERATORS_H
#define BENCH_PROBLEMS_TRANSPORT_GENERATORS_H

#include "problems/transport/transport.h"

void generate_lines(scenario *scenario, const node *request, bb_random *random, error *error);
void generate_loops(scenario *scenario, const node *request, bb_random *random, error *error);
void generate_factory(scenario *scenario, const node *request, bb_random *random, error *error);

/* Where the next tile goes. */
typedef struct pen {
    scenario *scenario;
    int32_t x, y;
    bb_facing facing;
    uint8_t speed;
} pen;

/* Gives the tile the pen's place, facing and speed, and moves the pen on. */
void lay_tile(pen *pen, bb_tile tile);
void lay_belts(pen *pen, int32_t count);

/* A multiple of the scenario's speed, as far as the spacing allows. */
uint8_t speed_times(const scenario *scenario, int32_t factor);

/* `edits`: that many times, evenly over the ticks, a tile is removed and put back a tick later. */
void add_random_edits(scenario *scenario, const node *request, bb_random *random, error *error);

/* `belts`: a number, or {per_item: X} for that many tiles to each of `items.count`. */
int64_t as_belt_count(const scenario *scenario, const node *value, int64_t fallback, error *error);

/* Adds three sources of different kinds that beat against each other, and so fill about four fifths
 * of each lane with irregular gaps. */
void add_ragged_feed(scenario *scenario, const bb_tile *tile, bb_random *random, place place);

#endif

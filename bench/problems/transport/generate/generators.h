/* What the kinds of `generate` for transport share. */
#ifndef BENCH_PROBLEMS_TRANSPORT_GENERATE_GENERATORS_H
#define BENCH_PROBLEMS_TRANSPORT_GENERATE_GENERATORS_H

#include "problems/transport/transport.h"

/* Where the next tile goes. */
typedef struct belt_cursor {
    scenario *scenario;
    int32_t x, y;
    bb_facing facing;
    uint8_t speed;
} belt_cursor;

/* Gives the tile the cursor's place, facing and speed, and moves the cursor on. */
void lay_tile(belt_cursor *cursor, bb_tile tile);
void lay_belts(belt_cursor *cursor, int32_t count);

/* Returns a multiple of the scenario's speed, capped at what the spacing allows. */
uint8_t speed_times(const scenario *scenario, int32_t factor);

/* Reads `edits`, a number of tiles that are each removed and put back a tick later. */
void add_random_edits(scenario *scenario, const node *request, bb_random *random, error *error);

/* Reads `belts`: a number, or {per_item: X} for X tiles to each of `items.count`. */
int64_t as_belt_count(const scenario *scenario, const node *value, int64_t fallback, error *error);

#endif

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

/* Reads a number of fixtures in the same way. An absent node gives 0. */
int64_t as_part_count(const scenario *scenario, const node *value, error *error);

/* The stretches of a factory's buses that are only two rows of plain belts, which run east. */
typedef struct bus_runs {
    bb_area *areas;
    size_t count, capacity;
} bus_runs;

/* Reads `arms`, and adds that many, rounded up to an even number. `kinds` are three ores and a
 * product. */
void add_bus_arms(scenario *scenario, const node *request, const bus_runs *runs,
                  const uint16_t kinds[4], error *error);

#endif

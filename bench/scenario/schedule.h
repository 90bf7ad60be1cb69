/* Running a scenario's ticks, with the changes that it makes on each.
 *
 * The changes are no part of the world. They reach an algorithm through the calls that a game would
 * make, each just before its tick, so that no algorithm can look ahead. */
#ifndef BENCH_SCENARIO_SCHEDULE_H
#define BENCH_SCENARIO_SCHEDULE_H

#include "scenario/scenario.h"

#include <beltbench/bodies.h>

/* What is handed over at the start of one tick, in this order. */
typedef struct tick_changes {
    uint32_t tick;
    const bb_tile *tiles;
    size_t tile_count;
    const bb_body_change *bodies;
    size_t body_count;
    const bb_body_vector *moves;
    size_t move_count;
} tick_changes;

/* Returns the changes of the first tick after `tick` that has any, or NULL. */
const tick_changes *changes_after(const scenario *scenario, uint64_t tick);

bb_status hand_over_changes(bb_simulation *simulation, const tick_changes *changes);

/* Does what bb_step does, and hands over each tick's changes or calls before it. */
bb_status step_scenario(const scenario *scenario, bb_simulation *simulation, uint32_t ticks);

/* Does the same until the simulation has run `tick` ticks in all. */
static inline bb_status step_scenario_to(const scenario *scenario, bb_simulation *simulation,
                                         uint64_t tick) {
    return step_scenario(scenario, simulation, (uint32_t)(tick - bb_tick(simulation)));
}

#endif

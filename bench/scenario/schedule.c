#include "scenario/schedule.h"

const tick_changes *changes_after(const scenario *scenario, uint64_t tick) {
    size_t low = 0;
    size_t high = scenario->schedule_count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (scenario->schedule[middle].tick <= tick) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < scenario->schedule_count ? &scenario->schedule[low] : NULL;
}

bb_status hand_over_changes(bb_simulation *simulation, const tick_changes *changes) {
    bb_status status = BB_OK;
    if (changes->tile_count > 0) {
        status = bb_edit(simulation, changes->tiles, changes->tile_count);
    }
    if (changes->body_count > 0 && status == BB_OK) {
        status = bb_change_bodies(simulation, changes->bodies, changes->body_count);
    }
    if (changes->move_count > 0 && status == BB_OK) {
        status = bb_set_moves(simulation, changes->moves, changes->move_count);
    }
    return status;
}

static bb_status step_with_calls(const call_plan *plan, bb_simulation *simulation, uint32_t ticks) {
    bb_status status = BB_OK;
    for (; ticks > 0 && status == BB_OK; ticks--) {
        status = make_calls(plan, simulation, NULL);
        status = status == BB_OK ? bb_step(simulation, 1) : status;
    }
    return status;
}

bb_status step_scenario(const scenario *scenario, bb_simulation *simulation, uint32_t ticks) {
    /* A problem that takes calls has its edits in the world, and so has no schedule. */
    if (scenario->calls.count > 0) {
        return step_with_calls(&scenario->calls, simulation, ticks);
    }
    const uint64_t last = bb_tick(simulation) + ticks;
    const tick_changes *next = changes_after(scenario, bb_tick(simulation));
    for (; next != NULL && next->tick <= last; next = changes_after(scenario, next->tick)) {
        bb_status status = bb_step(simulation, (uint32_t)(next->tick - 1 - bb_tick(simulation)));
        status = status == BB_OK ? hand_over_changes(simulation, next) : status;
        if (status != BB_OK) {
            return status;
        }
    }
    return bb_step(simulation, (uint32_t)(last - bb_tick(simulation)));
}

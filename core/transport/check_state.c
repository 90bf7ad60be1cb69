#include "base/problem.h"
#include "transport/check.h"

bb_status bb_check_belt_state(const bb_topology *topology, bb_world_report *report) {
    return topology->input.resume->tick >> 48 != 0
               ? bb_reject(report, BB_PART_WORLD, 0, "the tick is too large")
               : BB_OK;
}

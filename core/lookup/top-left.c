/* top-left (flawed): snap the body's top-left corner to the grid and look up that one cell.
 *
 * Cost: one look-up a body. Fault: the rest of the body is never tested, so it turns too early
 * going up or left, and ignores a belt under all of it but that corner. */
#include "lookup/algorithms.h"
#include "lookup/belt_table.h"

static bb_belt find_belt(const bb_lookup_state *base, bb_box body, uint64_t *checks) {
    const int32_t x = (int32_t)bb_cell_of(base->tile, body.x);
    const int32_t y = (int32_t)bb_cell_of(base->tile, body.y);
    ++*checks;
    return (bb_belt){x, y, bb_belt_table_read(base, x, y)};
}

static bb_status step(void *state, uint32_t ticks) {
    return bb_run_lookups(state, ticks, find_belt);
}

const bb_algorithm bb_lookup_top_left = {
    BB_PLAIN_LOOKUP_ALGORITHM,
    .promise = BB_FLAWED,
    .name = "top-left",
    .summary = "snaps the top-left corner only",
    .create = bb_belt_table_create,
    .step = step,
    .edit = bb_belt_table_edit,
    .destroy = bb_belt_table_destroy,
};

/* four-quads (flawed): snap the top-left corner to the grid, then look for a belt positioned there
 * and at three more points a body's size apart. The greatest overlap among those found wins.
 *
 * Cost: four look-ups a body. Fault: it is right only for tile-sized bodies. For any other size the
 * three points fall between belts' positions, or skip cells that the body covers. */
#include "lookup/algorithms.h"
#include "lookup/belt_table.h"

static bb_belt find_belt(const bb_lookup_state *base, bb_box body, uint64_t *checks) {
    const int64_t units = base->tile.units;
    const int64_t x = bb_cell_of(base->tile, body.x) * units;
    const int64_t y = bb_cell_of(base->tile, body.y) * units;
    bb_best_belt best = {0};
    for (int64_t quad = 0; quad < 4; quad++) {
        const int64_t probe_x = x + quad % 2 * body.w;
        const int64_t probe_y = y + quad / 2 * body.h;
        const int32_t cell_x = (int32_t)bb_cell_of(base->tile, probe_x);
        const int32_t cell_y = (int32_t)bb_cell_of(base->tile, probe_y);
        const bb_belt belt = {cell_x, cell_y, bb_belt_table_read(base, cell_x, cell_y)};
        if (belt.x * units == probe_x && belt.y * units == probe_y) {
            bb_keep_better_belt(&best, body, belt, units);
        }
    }
    *checks += 4;
    return best.belt;
}

static bb_status step(void *state, uint32_t ticks) {
    return bb_run_lookups(state, ticks, find_belt);
}

const bb_algorithm bb_lookup_four_quads = {
    BB_PLAIN_LOOKUP_ALGORITHM,
    .promise = BB_FLAWED,
    .name = "four-quads",
    .summary = "probes four points a body's size apart: right only for tile-sized bodies",
    .create = bb_belt_table_create,
    .step = step,
    .edit = bb_belt_table_edit,
    .destroy = bb_belt_table_destroy,
};

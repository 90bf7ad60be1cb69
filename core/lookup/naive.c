/* naive: every body against every belt. This is the oracle.
 *
 * Cost: n·m checks a tick for n bodies and m belts, and no index. Most checks are one or two
 * comparisons, since only a belt that is overlapped needs an area. It wins only with a handful of
 * belts. */
#include "lookup/algorithms.h"
#include "lookup/belt_list.h"

/* The boxes must overlap. */
static int64_t shared_area(bb_box a, bb_box b) {
    const int64_t w = bb_min(a.x + a.w, b.x + b.w) - bb_max(a.x, b.x);
    const int64_t h = bb_min(a.y + a.h, b.y + b.h) - bb_max(a.y, b.y);
    return w * h;
}

/* Belts are listed by y, then x, so keeping the first of equals settles ties as the rule asks. */
static bb_belt find_belt(const bb_lookup_state *base, bb_box body, uint64_t *checks) {
    const bb_tile_list *belts = &((const bb_belt_list *)base)->belts;
    const bb_cell_range cells = bb_covered_cells(body, base->tile.units);
    const bb_tile *best = NULL;
    int64_t best_area = 0;
    for (size_t i = 0; i < belts->count; i++) {
        const bb_tile *belt = &belts->tiles[i];
        if (!bb_belt_is_in(belt, cells)) {
            continue;
        }
        const int64_t area = shared_area(body, bb_cell_box(belt->x, belt->y, base->tile.units));
        if (area > best_area) {
            best = belt;
            best_area = area;
        }
    }
    *checks += belts->count;
    return bb_belt_of(best);
}

static bb_status step(void *state, uint32_t ticks) {
    return bb_run_lookups(state, ticks, find_belt);
}

const bb_algorithm bb_lookup_naive = {
    BB_PLAIN_LOOKUP_ALGORITHM,
    .promise = BB_EXACT,
    .name = "naive",
    .summary = "every body against every belt",
    .create = bb_belt_list_create,
    .step = step,
    .edit = bb_belt_list_edit,
    .destroy = bb_belt_list_destroy,
};

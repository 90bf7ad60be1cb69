/* The law of lookup: from wherever a body is, it rides some belt of greatest overlap. Ties may go
 * either way, so each move is judged from where the candidate's own belts have taken it. */
#include "problems/lookup/lookup.h"

#include "check/tolerance.h"
#include "internal/tile_scan.h"
#include "internal/tiles.h"

#include <beltbench/lookup.h>

#include <stdlib.h>

static int64_t shared_area(bb_box a, bb_box b) {
    const int64_t w = bb_min(a.x + a.w, b.x + b.w) - bb_max(a.x, b.x);
    const int64_t h = bb_min(a.y + a.h, b.y + b.h) - bb_max(a.y, b.y);
    return bb_max(w, 0) * bb_max(h, 0);
}

static int64_t greatest_overlap(const bb_world *world, bb_box box) {
    const int64_t tile = bb_tile_units(world);
    bb_tile_scan scan = bb_scan_tiles(world, bb_covered_cells(box, tile));
    int64_t greatest = 0;
    for (const bb_tile *belt = NULL; (belt = bb_next_tile(&scan)) != NULL;) {
        greatest = bb_max(greatest, shared_area(box, bb_cell_box(belt->x, belt->y, tile)));
    }
    return greatest;
}

/* A change on this tick overrides where the candidate left the body. */
static bb_box box_before(const tick_comparison *comparison, const bb_lookup_answer *got) {
    const live_body body = body_at(comparison->scenario, got->body, comparison->tick);
    bb_box box = body.mover.box;
    const answer_set *before = &comparison->before;
    const bb_lookup_answer *last = before->count == 0
                                       ? NULL
                                       : bsearch(got, before->records, before->count, sizeof *got,
                                                 comparison->scenario->problem->compare);
    if (last != NULL && is_sane_position(last->x, last->y)) {
        box.x = was_set_on(&body, comparison->tick, BB_FIELD_X) ? box.x : last->x;
        box.y = was_set_on(&body, comparison->tick, BB_FIELD_Y) ? box.y : last->y;
    }
    return box;
}

/* Returns why the belt is the wrong one, or NULL. With a tolerance, the chosen belt is measured at
 * its best and the others at their worst. */
static const char *fault_in_belt(const tick_comparison *comparison, bb_box box,
                                 const bb_lookup_answer *got, const bb_tile *belt) {
    const bb_world *world = &comparison->scenario->world;
    const int64_t to_beat = greatest_overlap(world, grown_box(box, -comparison->tolerance.units));
    if (got->on_belt == 0) {
        return to_beat > 0 ? "it is on a belt, but names none" : NULL;
    }
    const int64_t area = shared_area(grown_box(box, comparison->tolerance.units),
                                     bb_cell_box(got->belt_x, got->belt_y, bb_tile_units(world)));
    if (belt == NULL || area == 0) {
        return "it is not on a belt at the tile named";
    }
    return area < to_beat ? "it overlaps another belt by more" : NULL;
}

static void apply_laws(const tick_comparison *comparison, const bb_lookup_answer *got) {
    const bb_world *world = &comparison->scenario->world;
    bb_box box = box_before(comparison, got);
    const bb_tile *belt =
        got->on_belt == 0 ? NULL
                          : bb_find_tile(world->tiles, world->tile_count, got->belt_x, got->belt_y);
    const char *fault = fault_in_belt(comparison, box, got, belt);
    if (fault != NULL) {
        add_answer_breach(comparison, got, LAW_WRONG_BELT, fault);
    }
    if (belt != NULL) {
        const int64_t distance = (int64_t)belt->speed * world->tile_pixels;
        box.x += distance * bb_facing_dx((bb_facing)belt->facing);
        box.y += distance * bb_facing_dy((bb_facing)belt->facing);
    }
    if (!is_near(comparison, box.x, got->x) || !is_near(comparison, box.y, got->y)) {
        add_answer_breach(comparison, got, LAW_NOT_CARRIED,
                          belt != NULL ? "it did not move as its belt does"
                                       : "it moved with no belt");
        return;
    }
    /* The next tick starts from the exact place. Otherwise the tolerance would be granted afresh on
     * each tick, and a body that never moves would pass on any belt slower than that. */
    bb_lookup_answer *kept = comparison->got.records;
    kept += got - kept;
    kept->x = box.x;
    kept->y = box.y;
}

static const char *object(const tick_comparison *comparison, const void *expected,
                          const void *given) {
    const bb_lookup_answer *right = expected;
    const bb_lookup_answer *got = given;
    if (right == NULL || got == NULL) {
        return reject_answer(comparison, right, got);
    }
    if (comparison->tolerance.laws) {
        apply_laws(comparison, got);
        return NULL;
    }
    const bool same_belt = right->on_belt == got->on_belt && right->belt_x == got->belt_x &&
                           right->belt_y == got->belt_y;
    return same_belt && is_near(comparison, right->x, got->x) &&
                   is_near(comparison, right->y, got->y)
               ? NULL
               : JUST_WRONG;
}

void compare_lookups_loosely(const tick_comparison *comparison) {
    compare_each_object(comparison, object);
}

/* The law of lookup: from wherever a body is, it rides some belt of greatest overlap. Ties may go
 * either way, so each move is judged from the candidate's own last position. */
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

/* With a tolerance, the chosen belt is measured at its best and the others at their worst. */
static const char *broken_law(const tick_comparison *comparison, const bb_lookup_answer *got) {
    const bb_world *world = &comparison->scenario->world;
    const bb_box box = box_before(comparison, got);
    const int64_t to_beat = greatest_overlap(world, grown_box(box, -comparison->tolerance.units));
    if (got->on_belt == 0) {
        if (to_beat > 0) {
            return "it is on a belt, but names none";
        }
        return is_near(comparison, box.x, got->x) && is_near(comparison, box.y, got->y)
                   ? NULL
                   : "it moved with no belt";
    }
    const bb_tile *belt = bb_find_tile(world->tiles, world->tile_count, got->belt_x, got->belt_y);
    const int64_t area = shared_area(grown_box(box, comparison->tolerance.units),
                                     bb_cell_box(got->belt_x, got->belt_y, bb_tile_units(world)));
    if (belt == NULL || area == 0) {
        return "it is not on a belt at the tile named";
    }
    if (area < to_beat) {
        return "it overlaps another belt by more";
    }
    const int64_t distance = (int64_t)belt->speed * world->tile_pixels;
    const bool carried =
        is_near(comparison, box.x + distance * bb_facing_dx((bb_facing)belt->facing), got->x) &&
        is_near(comparison, box.y + distance * bb_facing_dy((bb_facing)belt->facing), got->y);
    return carried ? NULL : "it did not move as its belt does";
}

static const char *object(const tick_comparison *comparison, const void *expected,
                          const void *given) {
    const bb_lookup_answer *right = expected;
    const bb_lookup_answer *got = given;
    if (right == NULL || got == NULL) {
        return JUST_WRONG;
    }
    if (comparison->tolerance.laws) {
        return broken_law(comparison, got);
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

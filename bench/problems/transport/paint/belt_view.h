/* The belts in view at one tick. They are kept from frame to frame, since finding the chains of a
 * large world costs far more than drawing a window of it. */
#ifndef BENCH_PROBLEMS_TRANSPORT_PAINT_BELT_VIEW_H
#define BENCH_PROBLEMS_TRANSPORT_PAINT_BELT_VIEW_H

#include "draw/painter.h"
#include "internal/cell_map.h"
#include "scenario/scenario.h"

#include <beltbench/layout.h>

/* Starts as all zeros. */
typedef struct belt_view {
    bb_layout *layout;
    size_t edits_made;
    uint64_t last_edit_tick;
    bb_area area;
    bb_tile_shape *shapes; /* those within `area`, by place */
    size_t count, capacity;
    bb_cell_map tints; /* by chain */
} belt_view;

/* Makes the edits of ticks up to `tick`, and collects the shapes in `area`. */
bool belt_view_update(belt_view *view, const bb_world *world, uint32_t tick, bb_area area,
                      error *error);

/* Returns the tint of a lane of one of the view's shapes. */
static inline uint16_t tint_of(const belt_view *view, const bb_tile_lane *lane) {
    return (uint16_t)bb_cell_map_get(&view->tints, lane->chain);
}

static inline point place_of(bb_pose pose) {
    return (point){pose.x, pose.y};
}

void belt_view_free(belt_view *view);

/* Paints all that does not move: lanes, splitters, buildings, sources, sinks and edits. The cache
 * must be up to date. */
void paint_layout(scene *scene, const paint_context *now);

/* Returns a rectangle that holds every tile, now or after an edit, and all drawn beside them. */
rect layout_extent(const scenario *scenario);

/* Paints the arms, and the items that they hold if the algorithm tells of those. */
void paint_arms(scene *scene, const paint_context *now);

/* Returns a rectangle that holds all that is drawn of an arm. */
rect arm_extent(const bb_arm *arm);

/* Returns the mark of a visible item. */
mark item_mark(const scenario *scenario, uint16_t kind, point centre);

#endif

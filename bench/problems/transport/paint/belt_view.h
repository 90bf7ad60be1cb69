/* The belts in view at one tick. They are kept from frame to frame, since finding the chains of a
 * large world costs far more than drawing a window of it. */
#ifndef BENCH_PROBLEMS_TRANSPORT_PAINT_BELT_VIEW_H
#define BENCH_PROBLEMS_TRANSPORT_PAINT_BELT_VIEW_H

#include "draw/painter.h"
#include "internal/belt_layout.h"
#include "scenario/scenario.h"

typedef struct lane_piece {
    bb_piece piece;
    uint16_t tint; /* the same along a chain, and for both lanes of a belt */
    bool looped;
    bool side_loads; /* it is the last piece of a chain that feeds another's side */
} lane_piece;

/* Starts as all zeros. */
typedef struct belt_view {
    bb_layout *layout;
    size_t edits_made;
    uint64_t last_edit_tick;
    bb_area area;
    lane_piece *pieces; /* those listed within `area`, by place */
    size_t count, capacity;
} belt_view;

/* Makes the edits of ticks up to `tick`, and collects the pieces in `area`. */
bool belt_view_update(belt_view *view, const bb_world *world, uint32_t tick, bb_area area,
                      error *error);

/* Returns the piece that an item is on, or NULL. */
const lane_piece *piece_under(const belt_view *view, const bb_item *item);

/* Returns the centre line of a piece's lane, in tiles. */
stretch centre_line(const bb_piece *piece);

/* Returns the point of that line at an item's offset. */
point point_at_offset(const bb_piece *piece, int32_t offset);

void belt_view_free(belt_view *view);

/* Paints all that does not move: lanes, splitters, buildings, sources, sinks and edits. The cache
 * must be up to date. */
void paint_layout(scene *scene, const paint_context *now);

/* Returns a rectangle that holds every tile, now or after an edit, and all drawn beside them. */
rect layout_extent(const scenario *scenario);

#endif

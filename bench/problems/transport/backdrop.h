/* The belts as they lie at one tick. It is kept from frame to frame, since finding the chains of a
 * large world costs far more than drawing a window of it. */
#ifndef BENCH_PROBLEMS_TRANSPORT_BACKDROP_H
#define BENCH_PROBLEMS_TRANSPORT_BACKDROP_H

#include "draw/plane.h"
#include "internal/belt_layout.h"
#include "scenario/scenario.h"

typedef struct track {
    bb_piece piece;
    uint16_t tint; /* the same along a chain, and for both lanes of a belt */
    bool looped;
    bool side_loads; /* it is the last piece of a chain that feeds another's side */
} track;

/* Starts as all zeros. */
typedef struct backdrop {
    bb_layout *layout;
    size_t edits_made;
    uint64_t last_edit_tick;
    bb_area area;
    track *tracks; /* those listed within `area`, by place */
    size_t count, capacity;
} backdrop;

/* Afterwards it holds the tracks of `area`, with the edits of ticks up to `tick` made. */
bool backdrop_update(backdrop *backdrop, const bb_world *world, uint32_t tick, bb_area area,
                     error *error);

/* The track that an item is on, or NULL. */
const track *track_under(const backdrop *backdrop, const bb_item *item);

/* The middle of a piece's lane, in tiles. */
stretch course_of(const bb_piece *piece);

/* The point on it that an offset names. */
point point_at_offset(const bb_piece *piece, int32_t offset);

void backdrop_free(backdrop *backdrop);

#endif

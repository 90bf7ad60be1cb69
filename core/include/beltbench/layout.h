/* transport: what drawing needs. A layout is the tiles of a world, and the chains that they form.
 * bb_get_layout in factory.h gives a simulation's own. None of the calls that read it allocates. */
#ifndef BELTBENCH_LAYOUT_H
#define BELTBENCH_LAYOUT_H

#include "algorithm.h"
#include "transport.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The distance from the middle of a belt to that of its left or right lane, in positions. The
 * lengths of a curve's lanes follow from it, so items are drawn at one speed all the way round. */
#define BB_LANE_ASIDE 60

typedef struct bb_layout bb_layout;

/* Where a chain's last tile leads. A sink or a building may take items there in any case. */
typedef enum bb_chain_end {
    BB_END_OPEN = 0, /* nowhere */
    BB_END_LOOP = 1,
    BB_END_SIDE_LOAD = 2,
    BB_END_SPLITTER = 3,
} bb_chain_end;

/* The part of a chain that is listed at one tile. */
typedef struct bb_tile_lane {
    int64_t start;  /* its position on the chain */
    uint32_t chain; /* a number that lasts until an edit or a change of fixtures touches it */
    int32_t length; /* in positions; 0 if the tile has no such lane */
} bb_tile_lane;

/* One cell of a belt, an underground's mouth or a splitter, as its neighbours have shaped it. */
typedef struct bb_tile_shape {
    int32_t x, y;
    bb_tile tile;             /* as it was placed; a splitter has the place of its left half */
    bb_tile_lane lanes[2];    /* the left or only one, and the right; on a splitter, the ways in */
    bb_tile_lane ways_out[2]; /* of a splitter, from offset 128 */
    uint8_t turn;             /* a bb_side: which way a curve turns, and otherwise BB_CENTER */
    uint8_t half;             /* a bb_side: which half of a splitter, and otherwise BB_CENTER */
    uint8_t span;             /* the tiles to an underground's other mouth; 0 if it has none */
    /* These two are about the tile's chains; on a splitter, those of the ways out. */
    uint8_t ends[2]; /* by lane, a bb_chain_end */
    bool is_last;    /* they end at this tile, which in a loop is the front */
} bb_tile_shape;

/* Returns false if the cell has no lanes. */
bool bb_layout_tile(const bb_layout *layout, int32_t x, int32_t y, bb_tile_shape *shape);

/* Adds a bb_tile_shape for each cell of the area that has lanes, in no set order. */
void bb_layout_read(const bb_layout *layout, const bb_area *area, bb_answers *shapes);

/* Where to draw something. The tile at x, y reaches from there to x + 1, y + 1. These are the
 * library's only floating-point numbers, and nothing in a simulation depends on them. */
typedef struct bb_pose {
    double x, y;
    double heading_x, heading_y; /* the direction of travel, of length 1 */
    bool hidden;                 /* between two mouths of an underground */
} bb_pose;

/* Gives the middle of an item, or returns false if it is on no lane.
 *
 * Place and heading change smoothly along a chain, and through a splitter. An item does not record
 * which half it came in by, so both ways in bend to a splitter's middle, and both ways out start
 * there. Only a side-load jumps, from the edge of its target to the landing point. */
bool bb_item_pose(const bb_layout *layout, const bb_item *item, bb_pose *pose);

/* Returns the same for any offset from 0 to the end of a lane, which is a bb_side. It serves to
 * draw the lane itself, or an item between two ticks. */
bb_pose bb_lane_pose(const bb_tile_shape *shape, bb_side lane, double offset);

/* The rest is for a layout without a simulation, such as the preview of a blueprint. */

/* Takes the world's tiles, lanes and fixtures, and ignores its items and edits. The world must
 * outlive the layout. After BB_BAD_INPUT, bb_check_world tells why. `allocator` may be NULL. */
bb_status bb_layout_create(const bb_world *world, const bb_allocator *allocator, bb_layout **made);

/* Replaces tiles as a scheduled edit does. After BB_OUT_OF_MEMORY it can only be destroyed. */
bb_status bb_layout_edit(bb_layout *layout, const bb_tile *tiles, size_t count);

/* Frees the layout, which may be NULL. */
void bb_layout_destroy(bb_layout *layout);

#ifdef __cplusplus
}
#endif

#endif

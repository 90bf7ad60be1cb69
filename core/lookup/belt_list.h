/* The state of the algorithms that have no index, and scan a list of the belts. */
#ifndef BB_LOOKUP_BELT_LIST_H
#define BB_LOOKUP_BELT_LIST_H

#include "internal/tile_list.h"
#include "lookup/state.h"

typedef struct bb_belt_list {
    bb_lookup_state base;
    bb_tile_list belts;
} bb_belt_list;

/* The row is tested first, because in a sorted list a processor predicts that test. */
static inline bool bb_belt_is_in(const bb_tile *belt, bb_cell_range cells) {
    return belt->y >= cells.min_y && belt->y <= cells.max_y && belt->x >= cells.min_x &&
           belt->x <= cells.max_x;
}

/* These go in a bb_algorithm. */
bb_status bb_belt_list_create(const bb_world *world, const bb_options *options, void **state);
bb_status bb_belt_list_edit(void *state, const bb_tile *tiles, size_t count);
void bb_belt_list_destroy(void *state);

#endif

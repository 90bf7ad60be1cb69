/* Finding the belt under a box by the rule of lookup.h, with no simulation: for a game's own loop.
 *
 *     bb_belt_set *belts = NULL;
 *     bb_create_belt_set(8, tiles, tile_count, NULL, &belts, NULL);
 *
 *     bb_found_belt belt;
 *     bb_belt_under(belts, &crate, &belt);
 *     crate.x += belt.dx;
 *     crate.y += belt.dy;
 *
 *     bb_edit_belts(belts, &(bb_tile){.x = 3, .y = 5, .type = BB_TILE_EMPTY}, 1, NULL);
 *     bb_destroy_belt_set(belts);
 *
 * The search is that of the algorithm keyed-best-first. It allocates nothing, and any number of
 * threads may search at once while none edits the set. */
#ifndef BELTBENCH_BELT_SET_H
#define BELTBENCH_BELT_SET_H

#include "lookup.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct bb_belt_set bb_belt_set;

/* Every field is 0 if the box is on no belt. */
typedef struct bb_found_belt {
    uint32_t on_belt; /* 0 or 1 */
    int32_t x, y;     /* the belt's tile */
    int32_t dx, dy;   /* how far it moves the box in one tick, in units */
} bb_found_belt;

/* Makes a set from tiles in any order, which the caller need not keep. `allocator` may be NULL for
 * the default. After BB_BAD_INPUT, `report` says why; it may be NULL too. */
bb_status bb_create_belt_set(int32_t tile_pixels, const bb_tile *tiles, size_t count,
                             const bb_allocator *allocator, bb_belt_set **belts,
                             bb_world_report *report);

/* Frees the set, which may be NULL. */
void bb_destroy_belt_set(bb_belt_set *belts);

/* Places each BB_TILE_BELT and clears each BB_TILE_EMPTY, in order. After BB_BAD_INPUT nothing has
 * changed. After BB_OUT_OF_MEMORY the set has only some of the tiles, and the call can be repeated.
 */
bb_status bb_edit_belts(bb_belt_set *belts, const bb_tile *tiles, size_t count,
                        bb_world_report *report);

/* Uses only the box's position and size. Returns BB_BAD_INPUT if the size is not positive. */
bb_status bb_belt_under(const bb_belt_set *belts, const bb_body *box, bb_found_belt *found);

#ifdef __cplusplus
}
#endif

#endif

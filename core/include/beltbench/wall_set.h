/* Moving boxes through walls by the rule of tunnel.h, with no simulation: for a game's own loop.
 *
 *     bb_wall_set *walls = NULL;
 *     bb_create_wall_set(8, tiles, tile_count, NULL, &walls, NULL);
 *
 *     bb_move_result move;
 *     bb_move_box(walls, &player, &move);
 *     player.x = move.x;
 *     player.y = move.y;
 *
 *     bb_edit_walls(walls, &(bb_tile){.x = 3, .y = 5, .type = BB_TILE_EMPTY}, 1, NULL);
 *     bb_destroy_wall_set(walls);
 *
 * The moves are those of the algorithm swept-walk. They allocate nothing, and any number of threads
 * may make them at once while none edits the set. */
#ifndef BELTBENCH_WALL_SET_H
#define BELTBENCH_WALL_SET_H

#include "tunnel.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct bb_wall_set bb_wall_set;

/* Makes a set from tiles in any order, which the caller need not keep. `allocator` may be NULL for
 * the default. After BB_BAD_INPUT, `report` says why; it may be NULL too. */
bb_status bb_create_wall_set(int32_t tile_pixels, const bb_tile *tiles, size_t count,
                             const bb_allocator *allocator, bb_wall_set **walls,
                             bb_world_report *report);

/* Frees the set, which may be NULL. */
void bb_destroy_wall_set(bb_wall_set *walls);

/* Places each BB_TILE_WALL and clears each BB_TILE_EMPTY, in order. After BB_BAD_INPUT nothing has
 * changed. After BB_OUT_OF_MEMORY the set has only some of the tiles, and the call can be repeated.
 */
bb_status bb_edit_walls(bb_wall_set *walls, const bb_tile *tiles, size_t count,
                        bb_world_report *report);

/* Moves a box by its `dx` and `dy`. Returns BB_BAD_INPUT if its size is not positive, or if its
 * position, size or move is beyond BB_MAX_UNITS. */
bb_status bb_move_box(const bb_wall_set *walls, const bb_body *box, bb_move_result *result);

/* Does the same for each box, at less cost for each. If one is refused, no result is written. */
bb_status bb_move_boxes(const bb_wall_set *walls, const bb_body *boxes, size_t count,
                        bb_move_result *results);

#ifdef __cplusplus
}
#endif

#endif

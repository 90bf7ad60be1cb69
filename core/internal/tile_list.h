/* A sorted list of tiles that can be edited, for the algorithms that have no index. It reads the
 * world's own array until the first edit. An edit shifts the tiles after it, which costs less than
 * one body's scan of the list. */
#ifndef BB_INTERNAL_TILE_LIST_H
#define BB_INTERNAL_TILE_LIST_H

#include <beltbench/world.h>

typedef struct bb_tile_list {
    const bb_tile *tiles;
    size_t count;
    bb_tile *copy; /* NULL until the first edit; the owner releases it */
    size_t capacity;
} bb_tile_list;

static inline bb_tile_list bb_list_tiles(const bb_world *world) {
    return (bb_tile_list){.tiles = world->tiles, .count = world->tile_count};
}

bb_status bb_edit_tile_list(bb_tile_list *list, const bb_allocator *allocator, const bb_tile *edits,
                            size_t count);

#endif

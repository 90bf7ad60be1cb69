#include "internal/tile_scan.h"

#include "internal/tiles.h"

bb_tile_scan bb_scan_tiles(const bb_world *world, bb_cell_range cells) {
    const bb_tile *tiles = world->tiles;
    return (bb_tile_scan){
        .cells = cells,
        .tiles = tiles,
        .next = bb_first_tile_from(tiles, world->tile_count, cells.min_x, cells.min_y),
        .end = bb_first_tile_from(tiles, world->tile_count, cells.max_x + 1, cells.max_y),
    };
}

/* Strides double before the binary search, so that a short skip stays cheap. */
static void skip_to_row(bb_tile_scan *scan, int64_t y) {
    const bb_tile *rest = &scan->tiles[scan->next];
    const size_t left = scan->end - scan->next;
    size_t stride = 1;
    while (stride < left && bb_tile_is_before(&rest[stride], scan->cells.min_x, y)) {
        stride *= 2;
    }
    scan->next += bb_first_tile_from(rest, stride < left ? stride : left, scan->cells.min_x, y);
}

const bb_tile *bb_next_tile(bb_tile_scan *scan) {
    while (scan->next < scan->end) {
        const bb_tile *tile = &scan->tiles[scan->next];
        if (tile->x >= scan->cells.min_x && tile->x <= scan->cells.max_x) {
            scan->next++;
            return tile;
        }
        skip_to_row(scan, tile->x < scan->cells.min_x ? tile->y : tile->y + 1);
    }
    return NULL;
}

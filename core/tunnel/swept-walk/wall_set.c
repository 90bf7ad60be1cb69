/* A wall set is the index of swept-walk, and its moves are that algorithm's walks. */
#include <beltbench/wall_set.h>

#include "base/problem.h"
#include "internal/memory.h"
#include "tunnel/swept-walk/swept-walk.h"

struct bb_wall_set {
    bb_walls walls;
    bb_walk_bodies walk_bodies;
    int32_t tile_pixels;
};

bb_status bb_create_wall_set(int32_t tile_pixels, const bb_tile *tiles, size_t count,
                             const bb_allocator *allocator, bb_wall_set **walls,
                             bb_world_report *report) {
    *walls = NULL;
    const bb_status status = bb_check_set_tiles(BB_TUNNEL, tile_pixels, tiles, count, report);
    if (status != BB_OK) {
        return status;
    }
    const bb_world world = {.tile_pixels = tile_pixels, .tiles = tiles, .tile_count = count};
    const bb_allocator memory = bb_allocator_or_default(allocator);
    bb_wall_set *set = bb_allocate(&memory, 1, sizeof *set);
    if (set == NULL || !bb_walls_init(&set->walls, &world, &memory)) {
        bb_destroy_wall_set(set);
        return BB_OUT_OF_MEMORY;
    }
    set->walk_bodies = bb_walk_for_path(bb_best_cpu_path());
    set->tile_pixels = tile_pixels;
    *walls = set;
    return BB_OK;
}

void bb_destroy_wall_set(bb_wall_set *walls) {
    if (walls != NULL) {
        const bb_allocator allocator = walls->walls.allocator;
        bb_walls_free(&walls->walls);
        bb_release(&allocator, walls);
    }
}

bb_status bb_edit_walls(bb_wall_set *walls, const bb_tile *tiles, size_t count,
                        bb_world_report *report) {
    const bb_status status =
        bb_check_set_tiles(BB_TUNNEL, walls->tile_pixels, tiles, count, report);
    return status != BB_OK ? status : bb_walls_edit(&walls->walls, tiles, count);
}

bb_status bb_move_box(const bb_wall_set *walls, const bb_body *box, bb_move_result *result) {
    if (bb_body_defect(box) != NULL) {
        return BB_BAD_INPUT;
    }
    bb_walk_singly(&walls->walls, box, result, 1);
    return BB_OK;
}

bb_status bb_move_boxes(const bb_wall_set *walls, const bb_body *boxes, size_t count,
                        bb_move_result *results) {
    for (size_t i = 0; i < count; i++) {
        if (bb_body_defect(&boxes[i]) != NULL) {
            return BB_BAD_INPUT;
        }
    }
    walls->walk_bodies(&walls->walls, boxes, results, count);
    return BB_OK;
}

/* A belt set is the state of keyed-best-first, with no bodies. */
#include <beltbench/belt_set.h>

#include "base/problem.h"
#include "internal/memory.h"
#include "lookup/belt_table.h"

struct bb_belt_set {
    bb_belt_table table;
};

bb_status bb_create_belt_set(int32_t tile_pixels, const bb_tile *tiles, size_t count,
                             const bb_allocator *allocator, bb_belt_set **belts,
                             bb_world_report *report) {
    const bb_world world = {.tile_pixels = tile_pixels, .tiles = tiles, .tile_count = count};
    const bb_options options = {.allocator = bb_allocator_or_default(allocator)};
    void *state = NULL;
    bb_status status = bb_check_set_tiles(BB_LOOKUP, tile_pixels, tiles, count, report);
    if (status == BB_OK) {
        status = bb_belt_table_create(&world, &options, &state);
    }
    *belts = state;
    return status;
}

void bb_destroy_belt_set(bb_belt_set *belts) {
    if (belts != NULL) {
        bb_belt_table_destroy(&belts->table);
    }
}

bb_status bb_edit_belts(bb_belt_set *belts, const bb_tile *tiles, size_t count,
                        bb_world_report *report) {
    const bb_status status =
        bb_check_set_tiles(BB_LOOKUP, belts->table.base.tile_pixels, tiles, count, report);
    return status != BB_OK ? status : bb_belt_table_edit(&belts->table, tiles, count);
}

bb_status bb_belt_under(const bb_belt_set *belts, const bb_body *box, bb_found_belt *found) {
    if (box->w <= 0 || box->h <= 0) {
        return BB_BAD_INPUT;
    }
    const bb_lookup_state *base = &belts->table.base;
    uint64_t checks = 0;
    bb_lookup_answer move = {0};
    bb_move_with_belt(&move, bb_search_best_first(base, bb_body_box(box), &checks),
                      base->tile_pixels);
    *found =
        (bb_found_belt){move.on_belt, move.belt_x, move.belt_y, (int32_t)move.x, (int32_t)move.y};
    return BB_OK;
}

#include "lookup/search.h"

#include "internal/tile_scan.h"

bb_belt bb_search_list(const bb_world *world, bb_box body, uint64_t *checks) {
    const int64_t units = bb_tile_units(world);
    bb_tile_scan scan = bb_scan_tiles(world, bb_covered_cells(body, units));
    bb_best_belt best = {0};
    for (const bb_tile *tile = bb_next_tile(&scan); tile != NULL; tile = bb_next_tile(&scan)) {
        bb_keep_better_belt(&best, body, bb_belt_of(tile), units);
        ++*checks;
    }
    return best.belt;
}

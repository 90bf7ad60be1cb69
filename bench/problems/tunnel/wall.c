/* One upright wall, with its top-left corner at the origin. */
#include "problems/tunnel/tunnel.h"

#include "scenario/layout.h"
#include "yaml/fields.h"

void generate_wall(scenario *scenario, const node *request, bb_random *random, error *error) {
    (void)random;
    const int64_t length =
        as_integer(error, child(request, "length"), 16, 1, BB_MAX_TILE_COORDINATE);
    const int64_t thickness =
        as_integer(error, child(request, "thickness"), 1, 1, BB_MAX_TILE_COORDINATE);
    if (!check_tile_count(error, request, (uint64_t)(length * thickness))) {
        return;
    }
    for (int32_t y = 0; y < length; y++) {
        for (int32_t x = 0; x < thickness; x++) {
            add_tile(scenario, (bb_tile){.x = x, .y = y, .type = BB_TILE_WALL});
        }
    }
}

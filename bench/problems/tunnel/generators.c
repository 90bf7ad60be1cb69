#include "problems/tunnel/tunnel.h"

#include "scenario/layout.h"
#include "yaml/fields.h"

#include <math.h>

enum {
    LONGEST_SIDE = 100000
};

/* Strews single walls over a rectangle. */
void generate_scatter(scenario *scenario, const node *request, bb_random *random, error *error) {
    const int64_t width = as_integer(error, child(request, "width"), 256, 1, LONGEST_SIDE);
    const int64_t height = as_integer(error, child(request, "height"), width, 1, LONGEST_SIDE);
    const double share = as_real(error, child(request, "walls"), 0.1, 0, 1);
    const uint64_t cells = (uint64_t)(width * height);
    if (!check_tile_count(error, request, cells)) {
        return;
    }
    /* A cell's chance is the walls left over the cells left, which gives exactly the count asked
     * for. */
    uint64_t walls = (uint64_t)llround(share * (double)cells);
    for (uint64_t cell = 0; cell < cells; cell++) {
        if (bb_random_below(random, cells - cell) < walls) {
            walls--;
            add_tile(scenario, (bb_tile){.x = (int32_t)((int64_t)cell % width),
                                         .y = (int32_t)((int64_t)cell / width),
                                         .type = BB_TILE_WALL});
        }
    }
    scenario->map_area = (bb_area){0, 0, (int32_t)width, (int32_t)height};
}

/* Makes one upright wall, with its top-left corner at the origin. */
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

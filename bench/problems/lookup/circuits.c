/* Closed circuits, so that a body that is on a belt stays on one and the workload never goes idle.
 */
#include "problems/lookup/lookup.h"

#include "scenario/layout.h"
#include "yaml/fields.h"

#include <math.h>

enum {
    BLOCK = 4, /* tiles along a side; the circuits of a block fill it */
    MOST_RINGS = 4,
};

/* Each pattern lists the rings that fill one block. The last is for a block that will be cut short.
 */
static const bb_area patterns[][MOST_RINGS] = {
    {{0, 0, 4, 4}, {1, 1, 2, 2}},
    {{0, 0, 4, 2}, {0, 2, 4, 2}},
    {{0, 0, 2, 4}, {2, 0, 2, 4}},
    {{0, 0, 2, 2}, {2, 0, 2, 2}, {0, 2, 2, 2}, {2, 2, 2, 2}},
};

static bb_facing facing_on_ring(bb_area ring, int32_t x, int32_t y, bool clockwise) {
    const bool top = y == 0;
    const bool bottom = y == ring.h - 1;
    const bool left = x == 0;
    const bool right = x == ring.w - 1;
    if (clockwise ? top && !right : bottom && !right) {
        return BB_EAST;
    }
    if (clockwise ? bottom && !left : top && !left) {
        return BB_WEST;
    }
    return right == clockwise ? BB_SOUTH : BB_NORTH;
}

static void add_ring(scenario *scenario, bb_area ring, bool clockwise, size_t most_belts) {
    for (int32_t y = 0; y < ring.h; y++) {
        for (int32_t x = 0; x < ring.w && scenario->tile_count < most_belts; x++) {
            if (x == 0 || y == 0 || x == ring.w - 1 || y == ring.h - 1) {
                add_tile(scenario,
                         (bb_tile){.x = ring.x + x,
                                   .y = ring.y + y,
                                   .type = BB_TILE_BELT,
                                   .facing = (uint8_t)facing_on_ring(ring, x, y, clockwise),
                                   .speed = scenario->speed});
            }
        }
    }
}

void generate_circuits(scenario *scenario, const node *request, bb_random *random, error *error) {
    const size_t belts = (size_t)as_integer(error, child(request, "belts"), 256, 1, BB_MAX_TILES);
    const int32_t pitch = BLOCK + (int32_t)as_integer(error, child(request, "gap"), 0, 0, 1000);
    const int32_t across = (int32_t)ceil(sqrt((double)belts) / BLOCK);
    for (int32_t block = 0; scenario->tile_count < belts && !failed(error); block++) {
        const bool whole = belts - scenario->tile_count >= (size_t)BLOCK * BLOCK;
        const bb_area *rings =
            patterns[whole ? bb_random_below(random, COUNT_OF(patterns)) : COUNT_OF(patterns) - 1];
        for (size_t i = 0; i < MOST_RINGS && rings[i].w > 0; i++) {
            bb_area ring = rings[i];
            ring.x += block % across * pitch;
            ring.y += block / across * pitch;
            add_ring(scenario, ring, bb_random_percent(random, 50), belts);
        }
    }
}

/* Generates closed rings of many sizes. Nothing is handed over, so they measure motion alone. */
#include "problems/transport/generate/generators.h"

#include "internal/geometry.h"
#include "scenario/layout.h"

#include <math.h>

enum {
    WIDEST = 24,
    TALLEST = 12,
    CELLS_A_BELT = 5, /* on average */
    MIXED_PERCENT = 25,
};

/* In some loops the first side is faster, so that items spread out and close up again. */
static void add_loop(scenario *scenario, bb_area area, bb_random *random) {
    const bool clockwise = bb_random_percent(random, 50);
    const bool mixed = bb_random_percent(random, MIXED_PERCENT);
    belt_cursor cursor = {scenario, area.x, area.y, clockwise ? BB_EAST : BB_SOUTH,
                          scenario->speed};
    for (int32_t side = 0; side < 4; side++) {
        cursor.speed = speed_times(scenario, mixed && side == 0 ? 2 : 1);
        lay_belts(&cursor, (bb_facing_dx(cursor.facing) != 0 ? area.w : area.h) - 1);
        cursor.facing = clockwise ? bb_turn_right(cursor.facing) : bb_turn_left(cursor.facing);
    }
}

void generate_loops(scenario *scenario, const node *request, bb_random *random, error *error) {
    const int64_t belts = as_belt_count(scenario, child(request, "belts"), 1000, error);
    const int32_t width = (int32_t)sqrt((double)belts * CELLS_A_BELT);
    bb_area area = {0};
    while ((int64_t)scenario->tile_count < belts && !failed(error)) {
        const int64_t half_left = bb_max(2, (belts - (int64_t)scenario->tile_count + 1) / 2);
        area.w = bb_random_between(random, 2, (int32_t)bb_min(WIDEST, half_left));
        area.h = bb_random_between(random, 2, (int32_t)bb_min(TALLEST, half_left + 2 - area.w));
        add_loop(scenario, area, random);
        area.x += area.w;
        if (area.x >= width) {
            area = (bb_area){.y = area.y + TALLEST};
        }
    }
    add_random_edits(scenario, request, random, error);
}

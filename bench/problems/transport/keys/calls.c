/* Reads `calls`, and draws the places at which they are made. */
#include "problems/transport/transport.h"

#include "internal/belt_measures.h"
#include "yaml/fields.h"

enum {
    MOST_CALLS = 1000000,
};

void load_calls(scenario *scenario, error *error) {
    const bb_world *world = &scenario->world;
    const bb_transport_input *input = world->transport;
    const size_t count =
        (size_t)as_integer(error, child(scenario->root, "calls"), 0, 0, MOST_CALLS);
    if (count == 0 || failed(error)) {
        return;
    }
    bb_reach *places = arena_allocate(&scenario->arena, count * CALL_TURNS, sizeof *places);
    bb_random random = scenario_random(scenario, STREAM_CALLS);
    for (size_t i = 0; i < count * CALL_TURNS; i++) {
        const bb_tile *tile = &world->tiles[bb_random_below(&random, world->tile_count)];
        const uint32_t lane = (uint32_t)bb_random_below(&random, input->lanes);
        places[i] = (bb_reach){tile->x, tile->y, BB_TILE_MIDDLE, input->spacing / 2,
                               .lane = (uint8_t)bb_lane_at_index(input->lanes, lane)};
    }
    scenario->calls = (call_plan){places, (uint32_t)count};
}

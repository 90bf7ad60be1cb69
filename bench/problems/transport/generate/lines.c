/* Generates straight lines side by side, each a chain of its own. */
#include "problems/transport/generate/generators.h"

#include "internal/geometry.h"
#include "scenario/layout.h"
#include "yaml/fields.h"

typedef enum feed {
    FEED_STEADY,
    FEED_RAGGED,
    FEED_NONE,
} feed;

static int64_t read_belts(const scenario *scenario, const node *request, int64_t length,
                          error *error) {
    const node *lines = child(request, "lines");
    const node *belts = child(request, "belts");
    if (lines != NULL && belts != NULL) {
        fail_at(error, belts->key_place, "`belts` takes the place of `lines`; keep one");
    }
    const int64_t of_lines = as_integer(error, lines, 10, 1, BB_MAX_TILE_COORDINATE) * length;
    return as_belt_count(scenario, belts, of_lines, error);
}

void generate_lines(scenario *scenario, const node *request, bb_random *random, error *error) {
    const int64_t length =
        as_integer(error, child(request, "length"), 100, 1, BB_MAX_TILE_COORDINATE);
    const int64_t belts = read_belts(scenario, request, length, error);
    const feed supply = (feed)as_choice(error, child(request, "feed"), "steady ragged none", 0);
    const bool drained = as_boolean(error, child(request, "drain"), true);
    if (!check_tile_count(error, request, (uint64_t)belts)) {
        return;
    }
    for (int32_t y = 0; y * length < belts; y++) {
        bb_tile tile = {.y = y, .type = BB_TILE_BELT, .facing = BB_EAST, .speed = scenario->speed};
        if (supply == FEED_STEADY) {
            add_source(scenario, (bb_source){.y = y, .every = 1}, request->place);
        } else if (supply == FEED_RAGGED) {
            add_ragged_feed(scenario, &tile, random, request->place);
        }
        for (; tile.x < bb_min(length, belts - y * length); tile.x++) {
            add_tile(scenario, tile);
        }
        if (drained) {
            add_sink(scenario, (bb_sink){.x = tile.x - 1, .y = y, .every = 1}, request->place);
        }
    }
    add_random_edits(scenario, request, random, error);
}

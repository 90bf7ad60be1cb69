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

/* Adds three sources of different kinds and periods, which together fill about four fifths of each
 * lane and leave irregular gaps. */
static void add_ragged_feed(scenario *scenario, int32_t y, bb_random *random, place place) {
    static const char *const kinds[] = {"iron", "copper", "coal"};
    const int32_t slowest = 5 * details_of(scenario)->input.spacing / scenario->speed;
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        bb_source source = {.y = y};
        source.every = (uint32_t)bb_max(1, bb_random_between(random, slowest / 2, slowest));
        source.kind = kind_number(scenario, kinds[i], place, &(error){0});
        add_source(scenario, source, place);
    }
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
        belt_cursor cursor = {scenario, 0, y, BB_EAST, scenario->speed};
        if (supply == FEED_STEADY) {
            add_source(scenario, (bb_source){.y = y, .every = 1}, request->place);
        } else if (supply == FEED_RAGGED) {
            add_ragged_feed(scenario, y, random, request->place);
        }
        lay_belts(&cursor, (int32_t)bb_min(length, belts - y * length));
        if (drained) {
            add_sink(scenario, (bb_sink){.x = cursor.x - 1, .y = y, .every = 1}, request->place);
        }
    }
    add_random_edits(scenario, request, random, error);
}

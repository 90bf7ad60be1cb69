/* Times what a game pays besides the ticks: reading positions back to draw them, edits and calls.
 */
#include "problems/transport/transport.h"

#include "internal/geometry.h"
#include "internal/tiles.h"
#include "util/clock.h"
#include "util/statistics.h"

#include <stdlib.h>

enum {
    SCREEN_WIDTH = 60, /* tiles: 1920 by 1080 pixels, at 32 pixels a tile */
    SCREEN_HEIGHT = 34,
    SCREENS_TRIED = 15,
    MOST_REPEATS = 31,
    BUDGET_NS = 2000000, /* for each median; a slow call is repeated less often */
    BUFFER_ITEMS = 1024,
};

typedef struct screen {
    bb_area area;
    size_t tile_count;
} screen;

/* Centres a span on `middle`, but keeps it within the bounds if it fits there. */
static int32_t span_start(int32_t middle, int32_t length, int32_t bounds_start, int32_t bounds) {
    return (int32_t)bb_max(bounds_start,
                           bb_min(middle - length / 2, bounds_start + bounds - length));
}

static screen screen_around(const bb_world *world, bb_area bounds, const bb_tile *tile) {
    screen made = {.area = {span_start(tile->x, SCREEN_WIDTH, bounds.x, bounds.w),
                            span_start(tile->y, SCREEN_HEIGHT, bounds.y, bounds.h), SCREEN_WIDTH,
                            SCREEN_HEIGHT}};
    for (int32_t y = made.area.y; y < made.area.y + SCREEN_HEIGHT; y++) {
        made.tile_count +=
            bb_first_tile_from(world->tiles, world->tile_count, made.area.x + SCREEN_WIDTH, y) -
            bb_first_tile_from(world->tiles, world->tile_count, made.area.x, y);
    }
    return made;
}

static int by_tile_count(const void *left, const void *right) {
    const screen *a = left;
    const screen *b = right;
    if (a->tile_count != b->tile_count) {
        return a->tile_count < b->tile_count ? -1 : 1;
    }
    return a->area.y != b->area.y ? compare_numbers(a->area.y, b->area.y)
                                  : compare_numbers(a->area.x, b->area.x);
}

/* Of the screens around a few random belts, this is the one with the median number of belts. */
bb_area typical_screen(const scenario *scenario) {
    const bb_world *world = &scenario->world;
    if (world->tile_count == 0) {
        return (bb_area){0, 0, SCREEN_WIDTH, SCREEN_HEIGHT};
    }
    const bb_area bounds = bb_tile_bounds(world->tiles, world->tile_count);
    bb_random random = scenario_random(scenario, STREAM_ITEMS + 1);
    screen screens[SCREENS_TRIED];
    for (size_t i = 0; i < SCREENS_TRIED; i++) {
        screens[i] = screen_around(world, bounds,
                                   &world->tiles[bb_random_below(&random, world->tile_count)]);
    }
    qsort(screens, SCREENS_TRIED, sizeof *screens, by_tile_count);
    return screens[SCREENS_TRIED / 2].area;
}

bool is_item_on_screen(const void *record, const bb_area *area) {
    const bb_item *item = record;
    return bb_area_contains(area, item->x, item->y);
}

/* Returns the nanoseconds of one try at `tile`, or a negative number if it is unsupported. */
typedef double (*timed_call)(bb_simulation *simulation, const bb_tile *tile);

/* Empties the buffer, as a game would after drawing a batch. */
static bool discard_batch(bb_answers *answers) {
    answers->count = 0;
    return true;
}

static double time_read(const bb_simulation *simulation, const bb_area *area) {
    bb_item buffer[BUFFER_ITEMS];
    bb_answers answers = {.records = buffer, .capacity = BUFFER_ITEMS, .make_room = discard_batch};
    const int64_t start = now_ns();
    return bb_read(simulation, area, &answers) == BB_OK ? (double)(now_ns() - start) : -1;
}

static double time_screen(bb_simulation *simulation, const bb_tile *tile) {
    return time_read(simulation, &(bb_area){tile->x - SCREEN_WIDTH / 2, tile->y - SCREEN_HEIGHT / 2,
                                            SCREEN_WIDTH, SCREEN_HEIGHT});
}

static double time_everything(bb_simulation *simulation, const bb_tile *tile) {
    (void)tile;
    return time_read(simulation, NULL);
}

/* Returns the mean time to remove the tile, which splits chains, and to put it back. */
static double time_edit(bb_simulation *simulation, const bb_tile *tile) {
    const bb_tile nothing = {.x = tile->x, .y = tile->y, .type = BB_TILE_EMPTY};
    const int64_t start = now_ns();
    const bool done =
        bb_edit(simulation, &nothing, 1) == BB_OK && bb_edit(simulation, tile, 1) == BB_OK;
    return done ? (double)(now_ns() - start) / 2 : -1;
}

/* Each try is at another tile, so that none finds the cache warmed by the last. Every algorithm
 * gets the same tiles. */
static double median_time(const scenario *scenario, bb_simulation *simulation, timed_call call,
                          uint64_t stream) {
    const bb_world *world = &scenario->world;
    bb_random random = scenario_random(scenario, stream);
    double times[MOST_REPEATS];
    size_t count = 0;
    for (double spent = 0; count < MOST_REPEATS && spent < BUDGET_NS; count++) {
        times[count] = call(simulation, &world->tiles[bb_random_below(&random, world->tile_count)]);
        if (times[count] < 0) {
            break;
        }
        spent += times[count];
    }
    return estimate_median(times, count).value;
}

/* Returns the mean time of one call, on the median of some further ticks. */
static double time_calls(const call_plan *plan, bb_simulation *simulation) {
    double times[CALL_TURNS];
    size_t count = 0;
    for (double spent = 0; count < CALL_TURNS && spent < 2 * BUDGET_NS; count++) {
        const int64_t start = now_ns();
        const bb_status status = make_calls(plan, simulation, NULL);
        times[count] = (double)(now_ns() - start);
        if (status != BB_OK || bb_step(simulation, 1) != BB_OK) {
            break;
        }
        spent += times[count];
    }
    return estimate_median(times, count).value / plan->count;
}

void time_transport_extras(const scenario *scenario, bb_simulation *simulation,
                           extra_times *times) {
    times->read_screen_ns = median_time(scenario, simulation, time_screen, STREAM_ITEMS + 1);
    times->read_all_ns = median_time(scenario, simulation, time_everything, STREAM_ITEMS + 1);
    times->edit_ns = scenario->calls.count > 0
                         ? time_calls(&scenario->calls, simulation)
                         : median_time(scenario, simulation, time_edit, STREAM_ITEMS + 2);
}

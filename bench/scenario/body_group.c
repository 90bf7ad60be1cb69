/* This places bodies from the seed. Changing the order of the draws would change every user's
 * worlds. */
#include "scenario/bodies.h"

#include "internal/motion.h"
#include "internal/tiles.h"
#include "scenario/layout.h"
#include "scenario/problem.h"
#include "util/number.h"
#include "yaml/fields.h"

#include <math.h>

enum {
    PLACING_TRIES = 10000,
    DISC_RADIUS = 1 << 20,
};

typedef struct span {
    int32_t low, high;
} span;

typedef struct group_plan {
    body_range range;
    span width, height;
    bool square; /* one draw serves both sides */
    bool has_walls, has_angle;
    double angle; /* in degrees, clockwise from east */
} group_plan;

typedef int32_t (*length_reader)(error *error, const node *value, int32_t fallback);

static span as_span(error *error, const node *value, length_reader read, int32_t fallback) {
    if (value == NULL || value->kind != NODE_MAP) {
        const int32_t only = read(error, value, fallback);
        return (span){only, only};
    }
    check_keys(error, value, "min max");
    const int32_t low = read(error, required(error, value, "min"), fallback);
    const int32_t high = read(error, required(error, value, "max"), fallback);
    if (low > high) {
        fail_at(error, value->place, "`%s` has its `min` above its `max`", value->key);
    }
    return (span){low, high};
}

static int32_t as_distance(error *error, const node *value, int32_t fallback) {
    as_real(error, value, 0, 0, BB_MAX_PIXELS);
    return as_length(error, value, fallback);
}

static int32_t as_whole_size(error *error, const node *value, int32_t fallback) {
    return value != NULL
               ? (int32_t)as_integer(error, value, 1, 1, BB_MAX_PIXELS) * BB_UNITS_PER_PIXEL
               : fallback;
}

/* A size that is drawn is rounded down to whole pixels, so the greatest needs a pixel's range. */
static span as_size_span(const scenario *scenario, const node *value, error *error) {
    const bool whole = scenario->problem->whole_pixels;
    span sizes = as_span(error, value, whole ? as_whole_size : as_size, default_body(scenario).w);
    sizes.high += whole && sizes.high > sizes.low ? BB_UNITS_PER_PIXEL - 1 : 0;
    return sizes;
}

static void read_size(const scenario *scenario, const node *size, group_plan *plan, error *error) {
    plan->square = size == NULL || size->kind != NODE_LIST;
    if (plan->square) {
        plan->width = plan->height = as_size_span(scenario, size, error);
    } else if (check_tuple(error, size, 2, "[w, h]")) {
        plan->width = as_size_span(scenario, size->children[0], error);
        plan->height = as_size_span(scenario, size->children[1], error);
    }
}

bb_box default_body_area(const scenario *scenario, const body_rules *rules) {
    if (rules->area.w > 0) {
        return rules->area;
    }
    const bb_area bounds = scenario_bounds(scenario);
    const int64_t tile = bb_tile_units(&scenario->world);
    return (bb_box){bounds.x * tile, bounds.y * tile, bounds.w * tile, bounds.h * tile};
}

static bb_box read_area(const scenario *scenario, const body_rules *rules, const node *entry,
                        error *error) {
    const node *area = child(entry, "area");
    if (check_tuple(error, area, 4, "[x, y, w, h], in pixels")) {
        return (bb_box){as_length(error, area->children[0], 0),
                        as_length(error, area->children[1], 0),
                        as_size(error, area->children[2], 1), as_size(error, area->children[3], 1)};
    }
    return default_body_area(scenario, rules);
}

/* Returns a square at the origin that the bodies cover a quarter of, for a world with no tiles or
 * edges. */
static bb_box roomy_area(const group_plan *plan, size_t count) {
    const double width = (plan->width.low + plan->width.high) / 2.0;
    const double height = (plan->height.low + plan->height.high) / 2.0;
    const int64_t side =
        bb_min(llround(2 * sqrt((double)count * width * height)), (int64_t)BB_MAX_UNITS);
    return (bb_box){0, 0, side, side};
}

static size_t count_of_type(const scenario *scenario, bb_tile_type type) {
    size_t count = 0;
    for (size_t i = 0; i < scenario->tile_count; i++) {
        count += scenario->tiles[i].type == type;
    }
    return count;
}

static size_t read_count(const scenario *scenario, const node *count, bb_box area, error *error) {
    double wanted = 0;
    if (count == NULL || count->kind != NODE_MAP) {
        wanted = (double)as_integer(error, count, 0, 0, BB_MAX_BODIES);
    } else if (check_keys(error, count, "per_belt per_wall per_tile")) {
        const double tile = (double)bb_tile_units(&scenario->world);
        const double shares[] = {(double)count_of_type(scenario, BB_TILE_BELT),
                                 (double)count_of_type(scenario, BB_TILE_WALL),
                                 (double)area.w / tile * ((double)area.h / tile)};
        const char *const keys[] = {"per_belt", "per_wall", "per_tile"};
        for (size_t i = 0; i < COUNT_OF(keys); i++) {
            wanted += round(shares[i] * as_real(error, child(count, keys[i]), 0, 0, BB_MAX_BODIES));
        }
    }
    if (count != NULL && wanted + (double)scenario->body_count > BB_MAX_BODIES) {
        fail_at(error, count->place, "this would make more than %s bodies",
                format_grouped(BB_MAX_BODIES).text);
    }
    return failed(error) ? 0 : (size_t)wanted;
}

static bb_box snapped(const scenario *scenario, bb_box box) {
    const int64_t keep = scenario->problem->whole_pixels ? -BB_UNITS_PER_PIXEL : -1;
    const int64_t half = -keep / 2;
    return (bb_box){(box.x + half) & keep, (box.y + half) & keep, box.w & keep, box.h & keep};
}

static bool overlaps_wall(const scenario *scenario, bb_box box) {
    const wall_shapes *shapes = scenario->problem->wall_shapes;
    const bb_cell_range cells = bb_covered_cells(box, bb_tile_units(&scenario->world));
    const bb_tile *tiles = scenario->tiles;
    const size_t count = scenario->tile_count;
    size_t i = bb_first_tile_from(tiles, count, cells.min_x, cells.min_y);
    while (i < count && tiles[i].y <= cells.max_y) {
        if (tiles[i].x < cells.min_x || tiles[i].x > cells.max_x) {
            const int64_t row = (int64_t)tiles[i].y + (tiles[i].x > cells.max_x);
            i += bb_first_tile_from(tiles + i, count - i, cells.min_x, row);
        } else if (tiles[i].type == BB_TILE_WALL &&
                   (shapes == NULL || shapes->covers_solid(scenario, &tiles[i], box))) {
            return true;
        } else {
            i++;
        }
    }
    return false;
}

/* Draws a position that keeps `size` within the range, or returns `start` if it cannot fit. */
static int64_t draw_start(bb_random *random, int64_t start, int64_t length, int64_t size) {
    return start + (int64_t)bb_random_below(random, (uint64_t)bb_max(length - size, 0) + 1);
}

static bb_box draw_position(const scenario *scenario, const body_range *range, bb_box box,
                            bb_random *random) {
    const int64_t tile = bb_tile_units(&scenario->world);
    if (range->on_belts) {
        const bb_world *world = &scenario->world;
        const bb_tile *belt = &world->tiles[bb_random_below(random, world->tile_count)];
        box.x = draw_start(random, belt->x * tile - box.w / 2, tile, 1);
        box.y = draw_start(random, belt->y * tile - box.h / 2, tile, 1);
    } else {
        box.x = draw_start(random, range->area.x, range->area.w, box.w);
        box.y = draw_start(random, range->area.y, range->area.h, box.h);
    }
    if (range->aligned) {
        box.x = bb_floor_div(box.x + tile / 2, tile) * tile;
        box.y = bb_floor_div(box.y + tile / 2, tile) * tile;
    }
    return box;
}

static bb_box draw_box(const scenario *scenario, const group_plan *plan, bb_random *random) {
    bb_box box = {.w = bb_random_between(random, plan->width.low, plan->width.high)};
    box.h = plan->square ? box.w : bb_random_between(random, plan->height.low, plan->height.high);
    return draw_position(scenario, &plan->range, box, random);
}

/* `side` is that of the world's edges, or 0. */
static int64_t within_limits(int64_t start, int64_t size, int64_t side) {
    const int64_t reach = (int64_t)BB_MAX_UNITS;
    return bb_max(side > 0 ? 0 : -reach, bb_min(start, side > 0 ? side - size : reach));
}

bool draw_new_place(const scenario *scenario, const body_range *range, bb_random *random,
                    bb_box *box) {
    const bb_edges edges = bb_world_edges(&scenario->world);
    body_range used = *range;
    used.area = used.area.w > 0 ? used.area : scenario->body_area;
    for (uint32_t tries = 0; tries < PLACING_TRIES; tries++) {
        *box = draw_position(scenario, &used, *box, random);
        box->x = within_limits(box->x, box->w, edges.w);
        box->y = within_limits(box->y, box->h, edges.h);
        *box = snapped(scenario, *box);
        if (!overlaps_wall(scenario, *box)) {
            return true;
        }
    }
    return false;
}

/* A point drawn in a disc gives an even direction from arithmetic that is the same everywhere. */
static void draw_move(const group_plan *plan, bb_random *random, bb_body *body) {
    const double speed = bb_random_between(random, plan->range.min_speed, plan->range.max_speed);
    if (plan->has_angle) {
        body->dx = (int32_t)llround(speed * cos(plan->angle * M_PI / 180));
        body->dy = (int32_t)llround(speed * sin(plan->angle * M_PI / 180));
        return;
    }
    for (;;) {
        const int64_t x = bb_random_between(random, -DISC_RADIUS, DISC_RADIUS);
        const int64_t y = bb_random_between(random, -DISC_RADIUS, DISC_RADIUS);
        const int64_t squared = x * x + y * y;
        if (squared > 0 && squared <= (int64_t)DISC_RADIUS * DISC_RADIUS) {
            body->dx = (int32_t)llround(speed * (double)x / sqrt((double)squared));
            body->dy = (int32_t)llround(speed * (double)y / sqrt((double)squared));
            return;
        }
    }
}

static bool place_one(scenario *scenario, const group_plan *plan, bb_random *random) {
    for (uint32_t tries = 0; tries < PLACING_TRIES; tries++) {
        const bb_box box = snapped(scenario, draw_box(scenario, plan, random));
        if (bb_max(bb_abs(box.x), bb_abs(box.y)) <= (int64_t)BB_MAX_UNITS &&
            !(plan->has_walls && overlaps_wall(scenario, box))) {
            bb_body body = default_body(scenario);
            body.x = (int32_t)box.x;
            body.y = (int32_t)box.y;
            body.w = (int32_t)box.w;
            body.h = (int32_t)box.h;
            draw_move(plan, random, &body);
            add_body(scenario, body, &plan->range);
            return true;
        }
    }
    return false;
}

static group_plan read_plan(const scenario *scenario, const body_rules *rules, const node *entry,
                            error *error) {
    group_plan plan = {.range.area = read_area(scenario, rules, entry, error)};
    read_size(scenario, child(entry, "size"), &plan, error);
    const span speed = as_span(error, child(entry, "speed"), as_distance, 0);
    plan.range.min_speed = speed.low;
    plan.range.max_speed = speed.high;
    plan.has_angle = child(entry, "angle") != NULL;
    plan.angle = as_real(error, child(entry, "angle"), 0, -360, 360);
    plan.range.aligned = as_boolean(error, child(entry, "aligned"), false);
    plan.range.on_belts = as_boolean(error, child(entry, "on_belts"), false);
    plan.has_walls = count_of_type(scenario, BB_TILE_WALL) > 0;
    if (plan.range.on_belts && (scenario->world.tile_count == 0 || child(entry, "area") != NULL)) {
        fail_at(error, entry->place, "`on_belts` needs belts, and takes the place of `area`");
    }
    return plan;
}

void place_body_group(scenario *scenario, const body_rules *rules, const node *entry, size_t number,
                      error *error) {
    if (child(entry, "count") == NULL) {
        fail_at(error, entry->place, "`bodies` needs `x` and `y` for one body, or a `count`");
    }
    group_plan plan = read_plan(scenario, rules, entry, error);
    const size_t count = read_count(scenario, child(entry, "count"), plan.range.area, error);
    plan.range.area = plan.range.area.w > 0 ? plan.range.area : roomy_area(&plan, count);
    bb_random random = scenario_random(scenario, STREAM_FIRST_BODY_GROUP + number);
    for (size_t i = 0; i < count; i++) {
        if (!place_one(scenario, &plan, &random)) {
            fail_at(error, entry->place,
                    "found no place for these bodies that is clear of walls and within 1,000,000 "
                    "pixels of the origin; make them smaller, or give an `area`");
            return;
        }
    }
}

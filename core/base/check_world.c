/* The checks that are common to all problems. */
#include "base/problem.h"
#include "base/sized_structs.h"
#include "internal/motion.h"
#include "internal/tiles.h"

#include <stdarg.h>
#include <stdio.h>

bb_status bb_reject(bb_world_report *report, bb_input_part part, size_t index, const char *format,
                    ...) {
    report->part = part;
    report->index = index;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(report->message, sizeof report->message, format, arguments);
    va_end(arguments);
    return BB_BAD_INPUT;
}

const char *bb_tile_defect(const bb_tile *tile) {
    if (bb_abs(tile->x) > BB_MAX_TILE_COORDINATE || bb_abs(tile->y) > BB_MAX_TILE_COORDINATE) {
        return "is more than 10,000,000 tiles from the origin";
    }
    if (tile->type > BB_TILE_SPLITTER) {
        return "has an unknown type";
    }
    if (tile->type == BB_TILE_EMPTY || tile->type == BB_TILE_WALL) {
        return NULL;
    }
    if (tile->facing > BB_WEST) {
        return "has an unknown facing";
    }
    if (tile->speed < 1 || tile->speed > BB_MAX_BELT_SPEED) {
        return "has a speed outside 1..64";
    }
    if (tile->input_priority > BB_RIGHT || tile->output_priority > BB_RIGHT) {
        return "has an unknown priority";
    }
    return NULL;
}

/* `types` has a BB_TYPE_BIT for each type that is allowed. */
static const char *typed_tile_defect(const bb_tile *tile, uint32_t types) {
    if (tile->type <= BB_TILE_SPLITTER && (types & BB_TYPE_BIT(tile->type)) == 0) {
        return "has a type that this problem does not use";
    }
    return bb_tile_defect(tile);
}

bb_status bb_check_edits(bb_problem problem, uint32_t supported, const bb_tile *tiles, size_t count,
                         bb_world_report *report) {
    const uint32_t types = bb_problem_info_of(problem)->tile_types | BB_TYPE_BIT(BB_TILE_EMPTY);
    /* An algorithm that does not claim tile changes has always been given edits at any place. */
    const bool refuses_negative = (supported & BB_FEATURE_TILE_CHANGES) != 0 &&
                                  (supported & BB_FEATURE_NEGATIVE_COORDINATES) == 0;
    for (size_t i = 0; i < count; i++) {
        const bb_tile *tile = &tiles[i];
        const char *defect = typed_tile_defect(tile, types);
        if (defect != NULL) {
            return bb_reject(report, BB_PART_CHANGE, i, "the tile at [%d, %d] %s", tile->x, tile->y,
                             defect);
        }
        if (refuses_negative && (tile->x < 0 || tile->y < 0)) {
            bb_reject(report, BB_PART_CHANGE, i, "the tile at [%d, %d] needs the feature %s",
                      tile->x, tile->y, bb_feature_name(BB_FEATURE_NEGATIVE_COORDINATES));
            return BB_UNSUPPORTED;
        }
    }
    return BB_OK;
}

static const char *listed_tile_defect(const bb_world *world, const bb_problem_info *info,
                                      size_t index) {
    const bb_tile *tile = &world->tiles[index];
    const char *defect = typed_tile_defect(tile, info->tile_types);
    if (defect == NULL && index > 0 && !bb_tile_is_before(tile - 1, tile->x, tile->y)) {
        return "is repeated or out of order";
    }
    return defect;
}

static bb_status check_tiles(const bb_world *world, const bb_problem_info *info,
                             bb_world_report *report) {
    for (size_t i = 0; i < world->tile_count; i++) {
        const bb_tile *tile = &world->tiles[i];
        const char *defect = listed_tile_defect(world, info, i);
        if (defect != NULL) {
            return bb_reject(report, BB_PART_TILE, i, "the tile at [%d, %d] %s", tile->x, tile->y,
                             defect);
        }
        if (tile->x < 0 || tile->y < 0) {
            report->features |= BB_FEATURE_NEGATIVE_COORDINATES;
        }
    }
    return BB_OK;
}

static bool within_limits(int32_t x, int32_t y) {
    return bb_max(bb_abs(x), bb_abs(y)) <= (int64_t)BB_MAX_PIXELS * BB_UNITS_PER_PIXEL;
}

const char *bb_body_defect(const bb_body *body) {
    if (body->w <= 0 || body->h <= 0) {
        return "needs a positive size";
    }
    if (!within_limits(body->x, body->y) || !within_limits(body->w, body->h) ||
        !within_limits(body->dx, body->dy)) {
        return "has a position, size or move beyond 1,000,000 pixels";
    }
    return NULL;
}

uint32_t bb_body_features(const bb_world *world, const bb_body *body) {
    const bool is_one_tile = body->w == bb_tile_units(world) && body->h == bb_tile_units(world);
    return (body->x < 0 || body->y < 0 ? BB_FEATURE_NEGATIVE_COORDINATES : 0U) |
           (is_one_tile ? 0U : BB_FEATURE_ANY_BODY_SIZE);
}

static bb_status check_bodies(const bb_world *world, bb_world_report *report) {
    for (size_t i = 0; i < world->body_count; i++) {
        const char *defect = bb_body_defect(&world->bodies[i]);
        if (defect != NULL) {
            return bb_reject(report, BB_PART_BODY, i, "body %zu %s", i, defect);
        }
        report->features |= bb_body_features(world, &world->bodies[i]);
    }
    return BB_OK;
}

bb_status bb_check_edges(const bb_world *world, bb_edges edges, bb_world_report *report) {
    if (edges.w == 0 && edges.h == 0) {
        return BB_OK;
    }
    if (bb_min(edges.w, edges.h) <= 0 || bb_max(edges.w, edges.h) > (int64_t)BB_MAX_UNITS) {
        return bb_reject(report, BB_PART_WORLD, 0,
                         "the world's width and height must be positive, up to 1,000,000 pixels");
    }
    for (size_t i = 0; i < world->body_count; i++) {
        if (!bb_is_inside_edges(&world->bodies[i], edges)) {
            return bb_reject(report, BB_PART_BODY, i,
                             "body %zu does not start wholly inside the world's edges", i);
        }
    }
    report->features |= BB_FEATURE_BOUNCE;
    return BB_OK;
}

static const char *world_defect(const bb_world *world) {
    if (bb_problem_info_of(world->problem) == NULL) {
        return "the problem is unknown";
    }
    if (world->tile_pixels < 1 || world->tile_pixels > BB_MAX_TILE_PIXELS) {
        return "the tile size is outside 1..1024 pixels";
    }
    if (world->tile_count > BB_MAX_TILES || world->body_count > BB_MAX_BODIES) {
        return "the world has more than 50,000,000 tiles or 20,000,000 bodies";
    }
    if ((world->tile_count > 0 && world->tiles == NULL) ||
        (world->body_count > 0 && world->bodies == NULL)) {
        return "the world has a count without its array";
    }
    return NULL;
}

bb_status bb_check_set_tiles(bb_problem problem, int32_t tile_pixels, const bb_tile *tiles,
                             size_t count, bb_world_report *report) {
    bb_world_report unused;
    report = report != NULL ? report : &unused;
    const bb_world world = {
        .problem = problem, .tile_pixels = tile_pixels, .tiles = tiles, .tile_count = count};
    const char *defect = world_defect(&world);
    return defect != NULL ? bb_reject(report, BB_PART_WORLD, 0, "%s", defect)
                          : bb_check_edits(problem, BB_ALL_FEATURES, tiles, count, report);
}

bb_status bb_check_world(const bb_world *world, const bb_allocator *allocator,
                         bb_world_report *report) {
    *report = (bb_world_report){0};
    bb_world_copy copy;
    const char *refused = bb_copy_world(&copy, world);
    if (refused != NULL) {
        return bb_reject(report, BB_PART_WORLD, 0,
                         "the struct_size of the bb_%s is wrong: it did not start from "
                         "bb_default_%s(), or it sets a field that is newer than this library",
                         refused, refused);
    }
    world = &copy.world;
    const char *defect = world_defect(world);
    if (defect != NULL) {
        return bb_reject(report, BB_PART_WORLD, 0, "%s", defect);
    }
    const bb_problem_info *info = bb_problem_info_of(world->problem);
    bb_status status = check_tiles(world, info, report);
    if (status == BB_OK) {
        status = check_bodies(world, report);
    }
    if (status == BB_OK && info->check != NULL) {
        const bb_allocator fallback = bb_default_allocator();
        status = info->check(world, allocator != NULL ? allocator : &fallback, report);
    }
    return status;
}

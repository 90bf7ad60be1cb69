#include "play/check.h"

#include "base/problem.h"
#include "internal/geometry.h"
#include "internal/memory.h"

enum {
    PIXEL = BB_UNITS_PER_PIXEL,
    MOST_UNITS = BB_MAX_PLAY_PIXELS * PIXEL,
};

const char *bb_play_rules_defect(const bb_play_input *rules) {
    if (bb_min(rules->gravity, rules->max_fall) < 0 ||
        bb_max(rules->gravity, rules->max_fall) > MOST_UNITS) {
        return "gravity and max_fall must be from 0 to 1,024 pixels";
    }
    return rules->climb < 0 || rules->climb > BB_MAX_CLIMB ? "climb must be from 0 to 64 pixels"
                                                           : NULL;
}

const char *bb_play_body_defect(const bb_body *body) {
    if (((body->x | body->y | body->w | body->h) & (PIXEL - 1)) != 0) {
        return "needs a position and a size in whole pixels";
    }
    if (bb_max(body->w, body->h) > MOST_UNITS ||
        bb_max(bb_abs(body->dx), bb_abs(body->dy)) > MOST_UNITS) {
        return "has a size or a speed beyond 1,024 pixels";
    }
    return NULL;
}

bool bb_is_valid_character(const bb_character *character) {
    const int64_t reach = INT64_C(1) << 60;
    const bb_body body = {.x = (int32_t)(character->x % PIXEL),
                          .y = (int32_t)(character->y % PIXEL),
                          .w = character->w,
                          .h = character->h,
                          .dx = character->dx,
                          .dy = character->dy};
    return body.w > 0 && body.h > 0 && bb_play_body_defect(&body) == NULL &&
           bb_min(character->x, character->y) > -reach &&
           bb_max(character->x, character->y) < reach &&
           bb_max(bb_abs(character->remainder_x), bb_abs(character->remainder_y)) < PIXEL;
}

/* Finds the bb_feature bits that a tile of this shape needs. */
static bb_status check_shape(const bb_world *world, size_t index, uint32_t *features,
                             bb_world_report *report) {
    const bb_bitmap *shape = &world->play->shapes[index];
    if (shape->w != world->tile_pixels || shape->h != shape->w || shape->pixels == NULL) {
        return bb_reject(report, BB_PART_SPRITE, index,
                         "shape %zu needs pixels, and the size of a tile", index);
    }
    const size_t area = (size_t)shape->w * (size_t)shape->h;
    size_t counts[BB_PIXEL_LEDGE + 1] = {0};
    for (size_t i = 0; i < area; i++) {
        if (shape->pixels[i] > BB_PIXEL_LEDGE) {
            return bb_reject(report, BB_PART_SPRITE, index,
                             "shape %zu has a pixel that is not empty, solid or a ledge", index);
        }
        counts[shape->pixels[i]]++;
    }
    const bool is_bare_ledge = counts[BB_PIXEL_SOLID] == 0 && counts[BB_PIXEL_LEDGE] > 0;
    const bool is_slope = counts[BB_PIXEL_SOLID] < area && !is_bare_ledge;
    *features =
        (is_slope ? BB_FEATURE_SLOPES : 0U) | (counts[BB_PIXEL_LEDGE] > 0 ? BB_FEATURE_LEDGES : 0U);
    return BB_OK;
}

static bb_status check_shapes(const bb_world *world, const bb_allocator *allocator,
                              bb_world_report *report) {
    const bb_play_input *input = world->play;
    const size_t area = (size_t)world->tile_pixels * (size_t)world->tile_pixels;
    if (input->shape_count > BB_MAX_BITMAP_PIXELS / area ||
        (input->shape_count > 0 && input->shapes == NULL)) {
        return bb_reject(report, BB_PART_WORLD, 0,
                         "the shapes lack their array, or have over 2^30 pixels in all");
    }
    uint32_t *features = bb_allocate(allocator, input->shape_count, sizeof *features);
    bb_status status = features != NULL ? BB_OK : BB_OUT_OF_MEMORY;
    for (size_t i = 0; status == BB_OK && i < input->shape_count; i++) {
        status = check_shape(world, i, &features[i], report);
    }
    for (size_t i = 0; status == BB_OK && input->tile_shapes != NULL && i < world->tile_count;
         i++) {
        if (input->tile_shapes[i] < input->shape_count) {
            report->features |= features[input->tile_shapes[i]];
        } else {
            status = bb_reject(report, BB_PART_TILE, i, "the tile at [%d, %d] has an unknown shape",
                               world->tiles[i].x, world->tiles[i].y);
        }
    }
    bb_release(allocator, features);
    return status;
}

bb_status bb_check_play(const bb_world *world, const bb_allocator *allocator,
                        bb_world_report *report) {
    for (size_t i = 0; i < world->body_count; i++) {
        const char *defect = bb_play_body_defect(&world->bodies[i]);
        if (defect != NULL) {
            return bb_reject(report, BB_PART_BODY, i, "body %zu %s", i, defect);
        }
    }
    if (world->play == NULL) {
        return BB_OK;
    }
    const char *defect = bb_play_rules_defect(world->play);
    return defect != NULL ? bb_reject(report, BB_PART_WORLD, 0, "%s", defect)
                          : check_shapes(world, allocator, report);
}

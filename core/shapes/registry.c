#include "base/problem.h"
#include "shapes/algorithms.h"
#include "shapes/state.h"

static const bb_algorithm *const algorithms[] = {
    &bb_shapes_naive,
    &bb_shapes_bit_rows,
    &bb_shapes_bounding_box,
    NULL,
};

static bool within_limits(int32_t x, int32_t y) {
    return bb_max(bb_abs(x), bb_abs(y)) <= BB_MAX_PIXELS;
}

static const char *bitmap_error(const bb_bitmap *bitmap) {
    if (bitmap->w <= 0 || bitmap->h <= 0 || bitmap->pixels == NULL) {
        return "needs pixels and a positive size";
    }
    if (!within_limits(bitmap->w, bitmap->h) ||
        (int64_t)bitmap->w * bitmap->h > BB_MAX_BITMAP_PIXELS) {
        return "has a side over 1,000,000 pixels, or over 2^30 pixels in all";
    }
    return NULL;
}

static bb_status check_bitmaps(const bb_shapes_input *input, bb_world_report *report) {
    const char *error = bitmap_error(&input->terrain);
    if (error == NULL && !within_limits(input->terrain_x, input->terrain_y)) {
        error = "starts more than 1,000,000 pixels from the origin";
    }
    if (error != NULL) {
        return bb_reject(report, BB_PART_WORLD, 0, "the terrain %s", error);
    }
    for (size_t i = 0; i < input->sprite_count; i++) {
        error = bitmap_error(&input->sprites[i]);
        if (error != NULL) {
            return bb_reject(report, BB_PART_SPRITE, i, "sprite %zu %s", i, error);
        }
    }
    if (input->terrain_x < 0 || input->terrain_y < 0) {
        report->features |= BB_FEATURE_NEGATIVE_COORDINATES;
    }
    return BB_OK;
}

static bb_status check_body_sprites(const bb_world *world, bb_world_report *report) {
    const bb_shapes_input *input = world->shapes;
    for (size_t i = 0; i < world->body_count; i++) {
        if (input->body_sprites[i] >= input->sprite_count) {
            return bb_reject(report, BB_PART_BODY, i, "body %zu has an unknown sprite", i);
        }
        const bb_bitmap *sprite = &input->sprites[input->body_sprites[i]];
        if (world->bodies[i].w != sprite->w * BB_UNITS_PER_PIXEL ||
            world->bodies[i].h != sprite->h * BB_UNITS_PER_PIXEL) {
            return bb_reject(report, BB_PART_BODY, i,
                             "body %zu is not the size of its sprite, %d by %d pixels", i,
                             sprite->w, sprite->h);
        }
    }
    return BB_OK;
}

static const char *stroke_error(const bb_shapes_input *input, size_t index) {
    const bb_stroke *stroke = &input->strokes[index];
    if (stroke->tick == 0 || (index > 0 && stroke->tick < stroke[-1].tick)) {
        return "is at tick 0, or out of order";
    }
    if (stroke->sprite >= input->sprite_count) {
        return "has an unknown sprite";
    }
    return within_limits(stroke->x, stroke->y) ? NULL
                                               : "is more than 1,000,000 pixels from the origin";
}

static bb_status check_strokes(const bb_shapes_input *input, bb_world_report *report) {
    for (size_t i = 0; i < input->stroke_count; i++) {
        const char *error = stroke_error(input, i);
        if (error != NULL) {
            return bb_reject(report, BB_PART_EDIT, i, "stroke %zu %s", i, error);
        }
        report->features |= BB_FEATURE_EDITS;
    }
    return BB_OK;
}

static bb_status check(const bb_world *world, const bb_allocator *allocator,
                       bb_world_report *report) {
    (void)allocator;
    const bb_shapes_input *input = world->shapes;
    if (input == NULL) {
        return bb_reject(report, BB_PART_WORLD, 0,
                         "shapes needs an input that starts from bb_default_shapes_input()");
    }
    if ((input->sprite_count > 0 && input->sprites == NULL) ||
        (input->stroke_count > 0 && input->strokes == NULL) ||
        (world->body_count > 0 && input->body_sprites == NULL)) {
        return bb_reject(report, BB_PART_WORLD, 0, "the shapes input lacks one of its arrays");
    }
    bb_status status = check_bitmaps(input, report);
    if (status == BB_OK) {
        status = check_body_sprites(world, report);
    }
    if (status == BB_OK) {
        status = check_strokes(input, report);
    }
    return status == BB_OK ? bb_check_edges(world, input->edges, report) : status;
}

const bb_problem_info bb_shapes_info = {
    .name = "shapes",
    .record_size = sizeof(bb_shapes_answer),
    .algorithms = algorithms,
    .body_fields = BB_SHAPES_BODY_FIELDS,
    .check = check,
    .step = bb_step_within_tick_limit,
};

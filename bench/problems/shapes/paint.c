#include "draw/painter.h"

#include <beltbench/shapes.h>

#include <stdlib.h>

enum {
    MOST_SPRITES = 300,
    TEXT_GRAIN = 2, /* in pixels; with more, some would get no character */
    IMAGE_GRAIN = 6,
    MOST_TERRAIN_PIXELS = 1 << 24,
};

static const style terrain_style = {"terrain", SHAPE_BOX, '#', false,
                                    0xC4B398,  NO_COLOUR, "2", .layer = 0};
static const style sprite_style = {"sprite", SHAPE_BOX, 'o',    false,
                                   0x4A8FE0, NO_COLOUR, "1;34", .layer = 28};
static const style wrong_sprite_style = {"wrong",  SHAPE_BOX, '!',    false,
                                         0xEE6B72, NO_COLOUR, "1;31", .layer = 29};

/* A bitmap together with its position in the world. */
typedef struct patch {
    rect area;
    const uint8_t *pixels;
} patch;

static const bb_shapes_input *input_of(const paint_context *now) {
    return now->scenario->world.shapes;
}

static patch patch_at(const bb_bitmap *bitmap, double x, double y) {
    return (patch){{x, y, bitmap->w, bitmap->h}, bitmap->pixels};
}

static size_t pixel_index(rect area, int64_t x, int64_t y) {
    return (size_t)(y - (int64_t)area.y) * (size_t)area.w + (size_t)(x - (int64_t)area.x);
}

static bool is_solid(const patch *patch, int64_t x, int64_t y) {
    return patch->pixels[pixel_index(patch->area, x, y)] != 0;
}

static patch first_terrain(const paint_context *now) {
    const bb_shapes_input *input = input_of(now);
    return patch_at(&input->terrain, input->terrain_x, input->terrain_y);
}

static patch sprite_of(const paint_context *now, size_t body) {
    const bb_shapes_input *input = input_of(now);
    const rect place = moving_body_rect(now, body);
    return patch_at(&input->sprites[body_now(now, body).sprite], floor(place.x), floor(place.y));
}

static rect place_of(const paint_context *now, size_t body) {
    return sprite_of(now, body).area;
}

static world_bounds measure_world(const paint_context *now) {
    const bb_shapes_answer *first = now->answers->count > 0 ? now->answers->records : NULL;
    return (world_bounds){joined(first_terrain(now).area, moving_extent(now)),
                          first != NULL ? cell_rect(first->x, first->y)
                                        : place_of(now, next_body(now, 0)),
                          now->medium == MEDIUM_TEXT ? TEXT_GRAIN : IMAGE_GRAIN};
}

static fault_site locate(const paint_context *now, const void *expected, const void *got) {
    const uint32_t body = ((const bb_shapes_answer *)(expected != NULL ? expected : got))->body;
    if (!body_now(now, body).exists) {
        return (fault_site){0};
    }
    return (fault_site){place_of(now, body), place_of(now, body), {body}, 1};
}

static void stamp(uint8_t *pixels, rect area, patch bodies, uint8_t value) {
    const rect part = common_part(area, bodies.area);
    for (int64_t y = (int64_t)part.y; y < (int64_t)(part.y + part.h); y++) {
        for (int64_t x = (int64_t)part.x; x < (int64_t)(part.x + part.w); x++) {
            if (is_solid(&bodies, x, y)) {
                pixels[pixel_index(area, x, y)] = value;
            }
        }
    }
}

/* Returns a part of the terrain as the strokes so far have left it. free() releases it. */
static uint8_t *terrain_now(const paint_context *now, rect area) {
    const bb_shapes_input *input = input_of(now);
    uint8_t *pixels = must_allocate((size_t)(area.w * area.h) + 1, 1);
    stamp(pixels, area, first_terrain(now), 1);
    for (size_t i = 0; i < input->stroke_count && input->strokes[i].tick <= now->tick; i++) {
        const bb_stroke *stroke = &input->strokes[i];
        stamp(pixels, area, patch_at(&input->sprites[stroke->sprite], stroke->x, stroke->y),
              !stroke->erase);
    }
    return pixels;
}

/* Draws what is solid in both patches, a run of each row at a time. */
static void paint_runs(scene *scene, const style *role, const patch *a, const patch *b) {
    const rect part = common_part(scene->window, common_part(a->area, b->area));
    const int64_t end = (int64_t)(part.x + part.w);
    for (int64_t y = (int64_t)part.y; y < (int64_t)(part.y + part.h); y++) {
        for (int64_t x = (int64_t)part.x; x < end; x++) {
            const int64_t start = x;
            while (x < end && is_solid(a, x, y) && is_solid(b, x, y)) {
                x++;
            }
            if (x > start) {
                draw_area(scene, role, (rect){(double)start, (double)y, (double)(x - start), 1});
            }
        }
    }
}

/* Draws the terrain: all of it, or only what lies under a sprite. */
static void paint_terrain(scene *scene, const paint_context *now, const style *role,
                          const patch *sprite) {
    const rect seen = common_part(scene->window, first_terrain(now).area);
    const rect area = sprite != NULL ? common_part(seen, sprite->area) : seen;
    if (area.w * area.h > MOST_TERRAIN_PIXELS) {
        scene->overflowed = true;
        return;
    }
    uint8_t *pixels = terrain_now(now, area);
    const patch terrain = {area, pixels};
    paint_runs(scene, role, &terrain, sprite != NULL ? sprite : &terrain);
    free(pixels);
}

static void paint_sprite(scene *scene, const paint_context *now, size_t body) {
    const bb_shapes_answer key = {.body = (uint32_t)body};
    const void *answer = find_answer(now, now->answers, &key);
    const bool wrong = answer != NULL ? is_disputed(now, answer, now->expected)
                                      : find_answer(now, now->expected, &key) != NULL;
    const patch sprite = sprite_of(now, body);
    paint_runs(scene, wrong ? &wrong_sprite_style : &sprite_style, &sprite, &sprite);
    if (answer != NULL) {
        paint_terrain(scene, now, wrong ? &missed_contact_style : &contact_style, &sprite);
    }
}

static void paint(scene *scene, const paint_context *now) {
    paint_terrain(scene, now, &terrain_style, NULL);
    paint_bodies(scene, now, &(body_painter){MOST_SPRITES, place_of, paint_sprite});
}

const painter shapes_painter = {.measure = measure_world, .locate = locate, .paint = paint};

/* bit-rows against the oracle, on bitmaps whose widths straddle the 64-pixel words. */
#include "internal/random.h"
#include "shapes/algorithms.h"
#include "support/agreement.h"
#include "support/testing.h"

#include <beltbench/shapes.h>

enum {
    SPRITES = 3,
    BODIES = 12,
    TICKS = 10,
    WIDEST = 200,
    TALLEST = 12,
};

typedef struct scene {
    bb_world world;
    bb_shapes_input input;
    uint8_t pixels[SPRITES + 1][WIDEST * TALLEST]; /* the last is the terrain's */
    bb_bitmap sprites[SPRITES];
    bb_body bodies[BODIES];
    uint32_t body_sprites[BODIES];
    bb_stroke strokes[TICKS];
} scene;

static bb_bitmap random_bitmap(bb_random *random, uint8_t *pixels) {
    static const int32_t widths[] = {1, 2, 7, 63, 64, 65, 127, 128, 129, WIDEST};
    bb_bitmap bitmap = {widths[bb_random_below(random, LENGTH(widths))], 0, pixels};
    bitmap.h = bb_random_between(random, 1, TALLEST);
    const uint32_t percent = 100U >> bb_random_below(random, 6);
    for (int32_t i = 0; i < bitmap.w * bitmap.h; i++) {
        pixels[i] = bb_random_percent(random, percent) ? 1U << i % 8 : 0;
    }
    return bitmap;
}

/* A stroke anywhere from just clear of the terrain on one side to just clear on the other. */
static bb_stroke random_stroke(bb_random *random, const scene *s) {
    bb_stroke stroke = {.sprite = (uint32_t)bb_random_below(random, SPRITES)};
    const bb_bitmap *brush = &s->sprites[stroke.sprite];
    stroke.x = s->input.terrain_x + bb_random_between(random, -brush->w, s->input.terrain.w);
    stroke.y = s->input.terrain_y + bb_random_between(random, -brush->h, s->input.terrain.h);
    stroke.erase = bb_random_percent(random, 50);
    return stroke;
}

static void fill_scene(scene *s, uint64_t seed) {
    static const int32_t corners[] = {0, -70, 3, BB_MAX_PIXELS - WIDEST, WIDEST - BB_MAX_PIXELS};
    bb_random random = bb_seed_random(seed, 0);
    s->world = bb_default_world(BB_SHAPES);
    s->world.shapes = &s->input;
    s->world.bodies = s->bodies;
    s->world.body_count = BODIES;
    s->input = bb_default_shapes_input();
    s->input.terrain = random_bitmap(&random, s->pixels[SPRITES]);
    s->input.terrain_x = s->input.terrain_y = corners[seed % LENGTH(corners)];
    s->input.sprites = s->sprites;
    s->input.sprite_count = SPRITES;
    s->input.body_sprites = s->body_sprites;
    s->input.strokes = s->strokes;
    s->input.stroke_count = TICKS;
    for (size_t i = 0; i < SPRITES; i++) {
        s->sprites[i] = random_bitmap(&random, s->pixels[i]);
    }
    for (size_t i = 0; i < BODIES; i++) {
        const bb_stroke place = random_stroke(&random, s);
        const bb_bitmap *sprite = &s->sprites[place.sprite];
        const int32_t speed = i == 0 ? BB_MAX_UNITS : PX(1);
        s->body_sprites[i] = place.sprite;
        s->bodies[i] =
            (bb_body){.x = PX(place.x), .y = PX(place.y), .w = PX(sprite->w), .h = PX(sprite->h)};
        s->bodies[i].dx = bb_random_between(&random, -speed, speed);
        s->bodies[i].dy = bb_random_between(&random, -speed, speed);
    }
    for (uint32_t i = 0; i < TICKS; i++) {
        s->strokes[i] = random_stroke(&random, s);
        s->strokes[i].tick = 1 + i / 2 * 2;
    }
}

static void on_random_worlds(void **state) {
    (void)state;
    scene s;
    uint32_t bounding_box_caught = 0;
    for (uint64_t seed = 0; seed < 500; seed++) {
        fill_scene(&s, seed);
        assert_exact_algorithms_agree(&s.world, TICKS, seed);
        bounding_box_caught += first_disagreement(&bb_shapes_bounding_box, NULL, &s.world, 2) > 0;
    }
    assert_true(bounding_box_caught > 100);
}

static void bounding_box_is_right_for_solid_sprites(void **state) {
    (void)state;
    scene s;
    for (uint64_t seed = 0; seed < 100; seed++) {
        fill_scene(&s, seed);
        memset(s.pixels, 1, SPRITES * sizeof s.pixels[0]);
        assert_int_equal(first_disagreement(&bb_shapes_bounding_box, NULL, &s.world, TICKS), 0);
    }
}

static void every_failed_allocation_is_reported(void **state) {
    (void)state;
    scene s;
    fill_scene(&s, 1);
    assert_out_of_memory_is_clean(&s.world, TICKS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_random_worlds),
        cmocka_unit_test(bounding_box_is_right_for_solid_sprites),
        cmocka_unit_test(every_failed_allocation_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* bit-rows against the oracle, on bitmaps whose widths straddle the 64-pixel words. */
#include "internal/movers.h"
#include "internal/random.h"
#include "shapes/algorithms.h"
#include "support/agreement.h"
#include "support/testing.h"

#include <beltbench/shapes.h>

#include <stdlib.h>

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

/* The world keeps some of its bodies, or none. One in five has edges round its terrain. */
static random_changes fill_changing_scene(scene *s, uint64_t seed) {
    fill_scene(s, seed);
    s->world.body_count = seed % 8 == 0 ? 0 : BODIES * 3 / 4;
    if (s->input.terrain_x == 0) {
        s->input.edges = (bb_edges){PX(WIDEST), PX(TALLEST + 2)};
        for (bb_body *body = s->bodies; body < s->bodies + BODIES; body++) {
            body->x = (int32_t)bb_min(bb_abs(body->x), s->input.edges.w - body->w);
            body->y = (int32_t)bb_min(bb_abs(body->y), s->input.edges.h - body->h);
        }
    }
    return (random_changes){seed, BB_SHAPES_BODY_FIELDS, s->bodies, s->body_sprites, BODIES};
}

static void while_bodies_change(void **state) {
    (void)state;
    scene s;
    for (uint64_t seed = 0; seed < 300; seed++) {
        const random_changes changes = fill_changing_scene(&s, seed);
        assert_agrees_with_changes(&bb_shapes_bit_rows, NULL, &s.world, &changes, TICKS);
        for (size_t i = 0; seed < 2 && bb_algorithm_at(BB_SHAPES, i) != NULL; i++) {
            assert_failures_are_clean(bb_algorithm_at(BB_SHAPES, i), &s.world, &changes, TICKS);
        }
        memset(s.pixels, 1, SPRITES * sizeof s.pixels[0]);
        assert_agrees_with_changes(&bb_shapes_bounding_box, NULL, &s.world, &changes, TICKS);
    }
}

/* The algorithms share their bodies, so what a change does to one is checked against known values.
 */
static void a_body_keeps_its_number_and_its_sprite(void **state) {
    (void)state;
    static const uint8_t solid[] = {1, 1, 1, 1, 1, 1};
    const bb_bitmap sprites[] = {{1, 1, solid}, {2, 1, solid}, {3, 2, solid}};
    bb_shapes_input input = bb_default_shapes_input();
    input.terrain = sprites[2];
    input.sprites = sprites;
    input.sprite_count = LENGTH(sprites);
    bb_world world = bb_default_world(BB_SHAPES);
    world.shapes = &input;
    const bb_body_change changes[] = {
        {.number = 0, .action = BB_ADD_BODY, .sprite = 0},
        {.number = 4, .action = BB_ADD_BODY, .sprite = 0},
        {.number = 9, .action = BB_ADD_BODY, .body.dy = PX(1), .sprite = 1},
        {.number = 0, .action = BB_REMOVE_BODY},
        {.number = 4, .fields = BB_FIELD_SPRITE, .sprite = 2},
        {.number = 4, .fields = BB_FIELD_SPRITE, .sprite = 3},
    };
    bb_simulation *simulation = NULL;
    assert_int_equal(bb_create(&bb_shapes_naive, &world, NULL, &simulation), BB_OK);
    assert_int_equal(bb_change_bodies(simulation, changes, 6), BB_BAD_INPUT);
    assert_string_equal(bb_last_error(simulation)->message, "body 4 has an unknown sprite");
    assert_int_equal(bb_change_bodies(simulation, changes, 5), BB_OK);
    assert_int_equal(bb_set_body(simulation, 4, BB_FIELD_W, &(bb_body){.w = 1}), BB_BAD_INPUT);
    assert_int_equal(bb_step(simulation, 1), BB_OK);
    const bb_shapes_answer expected[] = {{4, 6, 0, 0}, {9, 2, 0, 1}};
    const bb_answers answers = read_sorted(simulation, BB_SHAPES, NULL);
    assert_int_equal(answers.count, LENGTH(expected));
    assert_memory_equal(answers.records, expected, sizeof expected);
    bb_body_state body;
    assert_int_equal(bb_get_body(simulation, 4, &body), BB_OK);
    assert_true(body.w == PX(3) && body.h == PX(2));
    free(answers.records);
    bb_destroy(simulation);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_random_worlds),
        cmocka_unit_test(bounding_box_is_right_for_solid_sprites),
        cmocka_unit_test(every_failed_allocation_is_reported),
        cmocka_unit_test(while_bodies_change),
        cmocka_unit_test(a_body_keeps_its_number_and_its_sprite),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

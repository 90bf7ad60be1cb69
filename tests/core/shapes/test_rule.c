/* The oracle, on cases worked out from the rule. */
#include "shapes/algorithms.h"
#include "support/agreement.h"
#include "support/testing.h"

#include <beltbench/shapes.h>

#include <stdlib.h>

static const uint8_t slope[] = {
    0, 0, 0, 1, //
    0, 0, 1, 1, //
    0, 1, 1, 1, //
    1, 1, 1, 1, //
};

static const uint8_t ball[] = {
    0, 1, 0, //
    1, 1, 1, //
    0, 1, 0, //
};

static const bb_bitmap sprite = {3, 3, ball};
static const uint32_t first_sprite = 0;

typedef struct fixture {
    bb_world world;
    bb_shapes_input input;
    bb_body body;
    bb_stroke strokes[2];
} fixture;

/* One ball, and the slope with its top-left corner at (-2, -2). */
static int set_up(void **state) {
    fixture *f = calloc(1, sizeof *f);
    f->input = bb_default_shapes_input();
    f->input.terrain = (bb_bitmap){4, 4, slope};
    f->input.terrain_x = f->input.terrain_y = -2;
    f->input.sprites = &sprite;
    f->input.sprite_count = 1;
    f->input.body_sprites = &first_sprite;
    f->input.strokes = f->strokes;
    f->body = (bb_body){.x = PX(-2), .y = PX(-2), .w = PX(3), .h = PX(3)};
    f->world = bb_default_world(BB_SHAPES);
    f->world.shapes = &f->input;
    f->world.bodies = &f->body;
    f->world.body_count = 1;
    *state = f;
    return 0;
}

static int tear_down(void **state) {
    free(*state);
    return 0;
}

/* All zeros without a contact. */
static bb_shapes_answer contact_at(const bb_algorithm *algorithm, const fixture *f, uint32_t tick) {
    bb_simulation *simulation = NULL;
    assert_int_equal(bb_create(algorithm, &f->world, NULL, &simulation), BB_OK);
    assert_int_equal(bb_step(simulation, tick), BB_OK);
    bb_shapes_answer contact = {0};
    bb_answers answers = {.records = &contact, .capacity = 1};
    assert_int_equal(bb_read(simulation, NULL, &answers), BB_OK);
    bb_destroy(simulation);
    return contact;
}

static void assert_contact(const fixture *f, uint32_t tick, uint32_t pixels, int32_t x, int32_t y) {
    const bb_shapes_answer got = contact_at(&bb_shapes_naive, f, tick);
    const bb_shapes_answer expected = {0, pixels, x, y};
    assert_memory_equal(&got, &expected, sizeof got);
}

static void counts_shared_pixels_and_names_the_topmost(void **state) {
    assert_contact(*state, 1, 2, 0, -1);
}

static void a_sprite_lies_on_the_pixel_that_holds_its_corner(void **state) {
    fixture *f = *state;
    f->body.dx = -1; /* a 256th of a pixel left of -2 is in pixel -3 */
    assert_contact(f, 1, 0, 0, 0);
    f->body.dx = 1;
    assert_contact(f, 255, 2, 0, -1);
    assert_contact(f, 256, 3, 0, -1);
}

static void nothing_outside_the_terrain_is_solid_or_can_be_drawn(void **state) {
    fixture *f = *state;
    f->body.x = f->body.y = PX(1);
    f->strokes[0] = (bb_stroke){.tick = 1, .x = 1, .y = 1};
    f->input.stroke_count = 1;
    assert_contact(f, 1, 0, 0, 0);
}

static void strokes_apply_in_order_before_the_test(void **state) {
    fixture *f = *state;
    f->strokes[0] = (bb_stroke){.tick = 2, .x = -2, .y = -2};
    f->strokes[1] = (bb_stroke){.tick = 2, .x = -2, .y = -3, .erase = true};
    f->input.stroke_count = 1;
    assert_contact(f, 1, 2, 0, -1);
    assert_contact(f, 2, 5, -1, -2);
    f->input.stroke_count = 2;
    assert_contact(f, 2, 3, -2, -1);
}

static void bounding_box_hits_with_an_empty_corner(void **state) {
    fixture *f = *state;
    f->body.x = PX(-3);
    assert_int_equal(contact_at(&bb_shapes_naive, f, 1).pixels, 0);
    assert_int_equal(contact_at(&bb_shapes_bounding_box, f, 1).pixels, 1);
}

static void assert_refused(const fixture *f, bb_input_part part) {
    bb_world_report report;
    assert_int_equal(bb_check_world(&f->world, NULL, &report), BB_BAD_INPUT);
    assert_int_equal(report.part, part);
}

/* Each defect is one that is checked before the last. */
static void bad_input_is_refused_with_its_place(void **state) {
    fixture *f = *state;
    f->input.stroke_count = 1;
    assert_refused(f, BB_PART_EDIT);
    f->strokes[0] = (bb_stroke){.tick = 1, .sprite = 1};
    assert_refused(f, BB_PART_EDIT);
    f->body.w++;
    assert_refused(f, BB_PART_BODY);
    const bb_bitmap oversized = {BB_MAX_PIXELS, BB_MAX_PIXELS, ball};
    f->input.sprites = &oversized;
    assert_refused(f, BB_PART_SPRITE);
    f->input.terrain.pixels = NULL;
    assert_refused(f, BB_PART_WORLD);
    f->world.shapes = NULL;
    assert_refused(f, BB_PART_WORLD);
}

#define WITH_FIXTURE(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(counts_shared_pixels_and_names_the_topmost),
        WITH_FIXTURE(a_sprite_lies_on_the_pixel_that_holds_its_corner),
        WITH_FIXTURE(nothing_outside_the_terrain_is_solid_or_can_be_drawn),
        WITH_FIXTURE(strokes_apply_in_order_before_the_test),
        WITH_FIXTURE(bounding_box_hits_with_an_empty_corner),
        WITH_FIXTURE(bad_input_is_refused_with_its_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Cases worked out from the rule, for the oracle and every other algorithm. */
#include "support/agreement.h"
#include "support/testing.h"
#include "support/tile_scene.h"

#include <beltbench/lookup.h>

static bb_body box(double x, double y, double w, double h) {
    return (bb_body){.x = PX(x), .y = PX(y), .w = PX(w), .h = PX(h)};
}

static bb_lookup_answer carried(double x, double y, int32_t belt_x, int32_t belt_y) {
    return (bb_lookup_answer){PX(x), PX(y), 0, 1, belt_x, belt_y};
}

static bb_lookup_answer left_at(double x, double y) {
    return (bb_lookup_answer){.x = PX(x), .y = PX(y)};
}

static void assert_answer(const char *name, const tile_scene *scene, uint32_t ticks,
                          bb_lookup_answer expected) {
    bb_lookup_answer got;
    run_named(name, &scene->world, ticks, &got);
    assert_memory_equal(&got, &expected, sizeof got);
    assert_exact_algorithms_agree(&scene->world, ticks, 0);
}

static void assert_tick(const char *name, const char *map, bb_body body,
                        bb_lookup_answer expected) {
    tile_scene scene;
    draw_tile_scene(&scene, BB_LOOKUP, map, 0, 0);
    add_scene_body(&scene, body);
    assert_answer(name, &scene, 1, expected);
}

static void the_greatest_area_wins(void **state) {
    (void)state;
    assert_tick("naive", ">v", box(3, 0, 8, 8), carried(4, 0, 0, 0));
    assert_tick("naive", ">v", box(5, 0, 8, 8), carried(5, 1, 1, 0));
    /* 3 by 6 on the upper right against 5 by 2 on the lower left. */
    assert_tick("naive", ".^\n<.", box(3, 2, 8, 8), carried(3, 1, 1, 0));
}

static void a_tie_goes_to_smaller_y_then_smaller_x(void **state) {
    (void)state;
    assert_tick("naive", "><\n^v", box(4, 4, 8, 8), carried(5, 4, 0, 0));
    assert_tick("naive", ".<\n^v", box(4, 4, 8, 8), carried(3, 4, 1, 0));
    assert_tick("naive", "..\n^v", box(4, 4, 8, 8), carried(4, 3, 0, 1));
}

static void touching_is_not_riding(void **state) {
    (void)state;
    assert_tick("naive", ".>\n>>", box(0, 0, 8, 8), left_at(0, 0));
    assert_tick("naive", ".>", box(1.0 / 256, 0, 8, 8), carried(1 + 1.0 / 256, 0, 1, 0));
    assert_tick("naive", "", box(0, 0, 8, 8), left_at(0, 0));
}

static void a_large_body_rides_a_belt_under_its_middle(void **state) {
    (void)state;
    assert_tick("naive", ">>>\n>v>\n>>>", box(1, 1, 22, 22), carried(1, 2, 1, 1));
}

static void cells_left_of_zero_are_negative(void **state) {
    (void)state;
    tile_scene scene;
    draw_tile_scene(&scene, BB_LOOKUP, "<.\n.>", -1, -1);
    add_scene_body(&scene, box(-2, -2, 1, 1));
    assert_answer("naive", &scene, 1, carried(-3, -2, -1, -1));
}

static void a_move_is_speed_256ths_of_a_tile(void **state) {
    (void)state;
    tile_scene scene;
    draw_tile_scene(&scene, BB_LOOKUP, ">", 0, 0);
    scene.world.tile_pixels = 10;
    scene.tiles[0].speed = 64;
    add_scene_body(&scene, box(0, 0, 10, 10));
    assert_answer("naive", &scene, 4, carried(10, 0, 0, 0));
    assert_answer("naive", &scene, 5, left_at(10, 0));
}

static void each_flawed_method_errs_in_its_own_way(void **state) {
    (void)state;
    assert_tick("first-hit", ">v", box(7, 0, 8, 8), carried(8, 0, 0, 0));
    assert_tick("top-left", ".v", box(7, 0, 8, 8), left_at(7, 0));
    assert_tick("four-quads", ">v", box(7, 0, 4, 4), carried(8, 0, 0, 0));
    assert_tick("four-quads", "...\n.v.", box(0, 0, 24, 24), left_at(0, 0));
    assert_tick("four-quads", ">v", box(7, 0, 8, 8), carried(7, 1, 1, 0));
}

static void unsnapped_key_matches_one_position_in_64(void **state) {
    (void)state;
    uint64_t matches = 0;
    for (int32_t pixel = 0; pixel < 64; pixel++) {
        tile_scene scene;
        draw_tile_scene(&scene, BB_LOOKUP, ">", -1, 2);
        add_scene_body(
            &scene, (bb_body){.x = PX(pixel % 8 - 8), .y = PX(16 + (pixel >> 3)), .w = 1, .h = 1});
        matches += run_named("unsnapped-key", &scene.world, 1, NULL).moved;
    }
    assert_int_equal(matches, 1);
}

static void grids_count_four_checks_where_naive_counts_a_thousand(void **state) {
    (void)state;
    static bb_tile belts[1000];
    static bb_body bodies[1000];
    for (int32_t i = 0; i < 1000; i++) {
        belts[i] = (bb_tile){.x = i % 40, .y = i / 40, .type = BB_TILE_BELT, .speed = 1};
        bodies[i] = box(belts[i].x * 8 + 3, belts[i].y * 8 + 3, 8, 8);
    }
    bb_world world = bb_default_world(BB_LOOKUP);
    world.tiles = belts;
    world.bodies = bodies;
    world.tile_count = world.body_count = 1000;
    const char *const names[] = {"naive", "keyed-string", "keyed-grid", "dense-grid", "dense-simd"};
    for (size_t i = 0; i < LENGTH(names); i++) {
        const bb_counters counters = run_named(names[i], &world, 2, NULL);
        assert_int_equal(counters.checks, i == 0 ? 2000000 : 8000);
        assert_int_equal(counters.objects, 1000);
        assert_int_equal(counters.moved, 1000);
    }
    assert_int_equal(run_named("keyed-best-first", &world, 2, NULL).checks, 2000);
    assert_exact_algorithms_agree(&world, 1, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_greatest_area_wins),
        cmocka_unit_test(a_tie_goes_to_smaller_y_then_smaller_x),
        cmocka_unit_test(touching_is_not_riding),
        cmocka_unit_test(a_large_body_rides_a_belt_under_its_middle),
        cmocka_unit_test(cells_left_of_zero_are_negative),
        cmocka_unit_test(a_move_is_speed_256ths_of_a_tile),
        cmocka_unit_test(each_flawed_method_errs_in_its_own_way),
        cmocka_unit_test(unsnapped_key_matches_one_position_in_64),
        cmocka_unit_test(grids_count_four_checks_where_naive_counts_a_thousand),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The rule of play on worked examples, and its limits. */
#include "core/play/play_scene.h"
#include "support/agreement.h"
#include "support/testing.h"

static play_scene scene;

static bb_body small_body(int32_t x, int32_t y, int32_t dx, int32_t dy) {
    return (bb_body){.x = PX(x), .y = PX(y), .w = PX(4), .h = PX(4), .dx = dx, .dy = dy};
}

static bb_play_answer step_first_body(bb_simulation *simulation) {
    bb_play_answer answer;
    bb_answers answers = {.records = &answer, .capacity = 1};
    assert_int_equal(bb_step(simulation, 1), BB_OK);
    assert_int_equal(bb_read(simulation, NULL, &answers), BB_OK);
    assert_int_equal(answers.count, 1);
    return answer;
}

/* Every exact algorithm must give this x, y and ground after each tick. */
static void assert_path(const int32_t (*path)[3], size_t ticks) {
    for (size_t i = 0; bb_algorithm_at(BB_PLAY, i)->promise == BB_EXACT; i++) {
        bb_simulation *simulation = NULL;
        assert_int_equal(bb_create(bb_algorithm_at(BB_PLAY, i), &scene.world, NULL, &simulation),
                         BB_OK);
        for (size_t tick = 0; tick < ticks; tick++) {
            const bb_play_answer answer = step_first_body(simulation);
            assert_int_equal(answer.x, PX(path[tick][0]));
            assert_int_equal(answer.y, PX(path[tick][1]));
            assert_int_equal(answer.ground, path[tick][2]);
        }
        bb_destroy(simulation);
    }
}

#define ASSERT_PATH(...)                                                                           \
    static const int32_t path[][3] = {__VA_ARGS__};                                                \
    assert_path(path, LENGTH(path))

static void a_body_walks_up_a_slope(void **state) {
    (void)state;
    draw_play_scene(&scene, "../##;#####", small_body(4, 4, PX(5), 0));
    ASSERT_PATH({9, 4, 1}, {14, 2, 1}, {19, -3, 1}, {24, -4, 1});
}

static void without_climb_a_slope_is_a_wall(void **state) {
    (void)state;
    draw_play_scene(&scene, "../##;#####", small_body(4, 4, PX(5), 0));
    scene.input.climb = 0;
    ASSERT_PATH({9, 4, 1}, {12, 4, 1}, {12, 4, 1});
}

static void a_body_stays_on_a_slope_going_down(void **state) {
    (void)state;
    draw_play_scene(&scene, "##\\..;#####", small_body(12, -4, PX(5), 0));
    ASSERT_PATH({17, -3, 1}, {22, 2, 1}, {27, 4, 1});
}

static void a_jump_passes_a_ledge_and_lands_on_it(void **state) {
    (void)state;
    draw_play_scene(&scene, ".;=;.;#", small_body(0, 20, 0, PX(-7)));
    scene.input.gravity = PX(1);
    ASSERT_PATH({0, 14, 0}, {0, 9, 0}, {0, 5, 0}, {0, 2, 0}, {0, 0, 0}, {0, -1, 0}, {0, -1, 0},
                {0, 0, 0}, {0, 2, 0}, {0, 4, 1}, {0, 4, 1});
}

static void remainders_round_toward_zero(void **state) {
    (void)state;
    draw_play_scene(&scene, "...;###", small_body(12, 4, PX(-0.75), 0));
    ASSERT_PATH({12, 4, 1}, {11, 4, 1}, {10, 4, 1}, {9, 4, 1}, {9, 4, 1});
}

static void a_ceiling_stops_a_climb(void **state) {
    (void)state;
    draw_play_scene(&scene, "###;./.;###", small_body(2, 12, PX(4), 0));
    ASSERT_PATH({6, 10, 1}, {8, 8, 1}, {8, 8, 1});
}

static uint32_t features_of(const char *map) {
    draw_play_scene(&scene, map, (bb_body){.w = PX(8), .h = PX(8)});
    bb_world_report report;
    assert_int_equal(bb_check_world(&scene.world, NULL, &report), BB_OK);
    return report.features;
}

static void only_the_shapes_in_use_need_features(void **state) {
    (void)state;
    assert_int_equal(features_of("##"), 0);
    assert_int_equal(features_of("#/"), BB_FEATURE_SLOPES);
    assert_int_equal(features_of("#="), BB_FEATURE_LEDGES);
}

static void assert_refused(const char *cause) {
    bb_world_report report;
    assert_int_equal(bb_check_world(&scene.world, NULL, &report), BB_BAD_INPUT);
    assert_non_null(strstr(report.message, cause));
    draw_play_scene(&scene, "#", small_body(0, 0, 0, 0));
}

static void a_world_beyond_the_limits_is_refused(void **state) {
    (void)state;
    draw_play_scene(&scene, "#", small_body(0, 0, PX(1024) + 1, 0));
    assert_refused("speed beyond");
    scene.bodies[0].x = 1;
    assert_refused("whole pixels");
    scene.input.gravity = -1;
    assert_refused("gravity");
    scene.input.climb = BB_MAX_CLIMB + 1;
    assert_refused("climb");
    scene.tile_shapes[0] = PLAY_SHAPES;
    assert_refused("unknown shape");
    scene.shapes[1].h = 7;
    assert_refused("size of a tile");
    scene.pixels[1][5] = 3;
    assert_refused("has a pixel");
    scene.input.struct_size = 4;
    assert_refused("bb_play_input");
}

static void a_change_beyond_the_limits_is_refused(void **state) {
    (void)state;
    draw_play_scene(&scene, ".;#", small_body(0, 4, 0, 0));
    bb_simulation *simulation = NULL;
    assert_int_equal(bb_create(bb_algorithm_at(BB_PLAY, 0), &scene.world, NULL, &simulation),
                     BB_OK);
    assert_int_equal(bb_set_positions(simulation, &(bb_body_vector){0, 1, 0}, 1), BB_BAD_INPUT);
    assert_non_null(strstr(bb_last_error(simulation)->message, "whole pixels"));
    assert_int_equal(bb_set_moves(simulation, &(bb_body_vector){0, 0, PX(-1025)}, 1), BB_BAD_INPUT);
    assert_int_equal(bb_set_body(simulation, 0, BB_FIELD_H, &(bb_body){.h = 300}), BB_BAD_INPUT);
    assert_int_equal(step_first_body(simulation).y, PX(4));
    bb_destroy(simulation);
}

static void the_lone_mover_refuses_what_a_world_would(void **state) {
    (void)state;
    draw_play_scene(&scene, "#", small_body(0, 0, 0, 0));
    const bb_tile_map map = {8, play_scene_pixels, &scene};
    bb_character wrong[] = {{.x = -1, .w = PX(1), .h = PX(1)},
                            {.w = PX(1)},
                            {.w = PX(1), .h = PX(1), .dy = INT32_MIN},
                            {.w = PX(1), .h = PX(1), .remainder_x = PX(1)},
                            {.y = INT64_MIN, .w = PX(1), .h = PX(1)}};
    bb_play_answer answer;
    for (size_t i = 0; i < LENGTH(wrong); i++) {
        assert_int_equal(bb_move_character(&scene.input, &map, &wrong[i], &answer), BB_BAD_INPUT);
    }
    /* A cell 2^32 tiles down is not the cell at the origin. */
    bb_character far = {.y = ((int64_t)PX(8) << 32) - PX(1), .w = PX(1), .h = PX(1)};
    assert_int_equal(bb_move_character(&scene.input, &map, &far, &answer), BB_OK);
    assert_int_equal(answer.ground, 0);
}

static void every_failed_allocation_is_reported(void **state) {
    (void)state;
    draw_play_scene(&scene, "../##=......#;#####", small_body(4, 4, PX(5), 0));
    assert_out_of_memory_is_clean(&scene.world, 3);
    scene.world.play = NULL;
    assert_out_of_memory_is_clean(&scene.world, 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_body_walks_up_a_slope),
        cmocka_unit_test(without_climb_a_slope_is_a_wall),
        cmocka_unit_test(a_body_stays_on_a_slope_going_down),
        cmocka_unit_test(a_jump_passes_a_ledge_and_lands_on_it),
        cmocka_unit_test(remainders_round_toward_zero),
        cmocka_unit_test(a_ceiling_stops_a_climb),
        cmocka_unit_test(only_the_shapes_in_use_need_features),
        cmocka_unit_test(a_world_beyond_the_limits_is_refused),
        cmocka_unit_test(a_change_beyond_the_limits_is_refused),
        cmocka_unit_test(the_lone_mover_refuses_what_a_world_would),
        cmocka_unit_test(every_failed_allocation_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The calls that need no simulation, refused edits, and putting times in lowest terms. */
#include "internal/geometry.h"
#include "support/agreement.h"
#include "support/testing.h"
#include "support/tile_changes.h"
#include "tunnel/answers.h"

#include <beltbench/wall_set.h>

static void assert_same_move(const bb_move_result *got, const bb_tunnel_answer *expected) {
    assert_int_equal(got->x, expected->x);
    assert_int_equal(got->y, expected->y);
    assert_int_equal(got->face, expected->face);
    assert_int_equal(got->t_denominator == 0, expected->t_denominator == 0);
    assert_true(got->t_denominator != 0 || got->t_numerator == 0);
    assert_int_equal((int64_t)got->t_numerator * expected->t_denominator,
                     (int64_t)got->t_denominator * expected->t_numerator);
}

static void assert_moves_match_oracle(const bb_wall_set *walls, const tile_scene *scene) {
    bb_tunnel_answer expected[SCENE_MOST_BODIES];
    bb_move_result batch[SCENE_MOST_BODIES];
    run_named("naive", &scene->world, 1, expected);
    assert_int_equal(bb_move_boxes(walls, scene->bodies, scene->world.body_count, batch), BB_OK);
    for (size_t i = 0; i < scene->world.body_count; i++) {
        bb_move_result alone;
        assert_int_equal(bb_move_box(walls, &scene->bodies[i], &alone), BB_OK);
        assert_same_move(&alone, &expected[i]);
        assert_same_move(&batch[i], &expected[i]);
    }
}

/* The tiles are given last first, since a set takes any order. */
static bb_status create_set(const tile_scene *scene, const bb_allocator *allocator,
                            bb_wall_set **walls) {
    bb_tile tiles[SCENE_MOST_TILES];
    const size_t count = scene->world.tile_count;
    for (size_t i = 0; i < count; i++) {
        tiles[i] = scene->tiles[count - 1 - i];
    }
    return bb_create_wall_set(scene->world.tile_pixels, tiles, count, allocator, walls, NULL);
}

static void moves_match_the_oracle_as_walls_change(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 200; seed++) {
        tile_scene scene;
        (seed % 20 == 0 ? extreme_tile_scene : changing_tile_scene)(&scene, BB_TUNNEL, seed);
        bb_random random = bb_seed_random(seed, 2);
        bb_wall_set *walls = NULL;
        assert_int_equal(create_set(&scene, NULL, &walls), BB_OK);
        for (uint32_t round = 0; round < 6; round++) {
            assert_moves_match_oracle(walls, &scene);
            bb_tile edits[MOST_SCENE_EDITS];
            const size_t count = edit_tile_scene(&scene, &random, edits);
            assert_int_equal(bb_edit_walls(walls, edits, count, NULL), BB_OK);
        }
        bb_destroy_wall_set(walls);
    }
}

static void an_edit_that_ran_out_of_memory_can_be_repeated(void **state) {
    (void)state;
    size_t failed_edits = 0;
    for (size_t allowed = 0; allowed < 12; allowed++) {
        tile_scene scene;
        changing_tile_scene(&scene, BB_TUNNEL, 2);
        bb_random random = bb_seed_random(2, 2);
        limited_memory memory = {.allocations_left = allowed};
        bb_wall_set *walls = NULL;
        const bb_status status =
            create_set(&scene, &(bb_allocator){resize_limited, &memory}, &walls);
        assert_int_equal(status, memory.refused ? BB_OUT_OF_MEMORY : BB_OK);
        for (uint32_t round = 0; walls != NULL && round < 6; round++) {
            bb_tile edits[MOST_SCENE_EDITS];
            const size_t count = edit_tile_scene(&scene, &random, edits);
            if (bb_edit_walls(walls, edits, count, NULL) == BB_OUT_OF_MEMORY) {
                failed_edits++;
                memory.allocations_left = SIZE_MAX;
                assert_int_equal(bb_edit_walls(walls, edits, count, NULL), BB_OK);
            }
            assert_moves_match_oracle(walls, &scene);
        }
        bb_destroy_wall_set(walls);
        assert_int_equal(memory.live_blocks, 0);
    }
    assert_true(failed_edits > 2);
}

static void bad_input_is_refused_and_changes_nothing(void **state) {
    (void)state;
    tile_scene scene;
    draw_tile_scene(&scene, BB_TUNNEL, "..#", 0, 0);
    add_scene_body(&scene, (bb_body){.w = PX(8), .h = PX(8), .dx = PX(12)});
    const bb_tile edits[] = {{.x = 2}, {.x = 5, .type = BB_TILE_BELT, .speed = 1}};
    const char *reason = "the tile at [5, 0] has a type that this problem does not use";
    assert_edit_is_refused(&scene, edits[1], reason);
    assert_edit_is_refused(
        &scene, (bb_tile){.y = INT32_MIN, .type = BB_TILE_WALL},
        "the tile at [0, -2147483648] is more than 10,000,000 tiles from the origin");

    bb_wall_set *walls = NULL;
    bb_world_report report;
    assert_int_equal(bb_create_wall_set(0, NULL, 0, NULL, &walls, &report), BB_BAD_INPUT);
    assert_string_equal(report.message, "the tile size is outside 1..1024 pixels");
    assert_int_equal(bb_create_wall_set(8, edits, 2, NULL, &walls, NULL), BB_BAD_INPUT);
    assert_null(walls);
    assert_int_equal(create_set(&scene, NULL, &walls), BB_OK);
    assert_int_equal(bb_edit_walls(walls, edits, 2, &report), BB_BAD_INPUT);
    assert_int_equal(report.index, 1);
    assert_string_equal(report.message, reason);
    assert_moves_match_oracle(walls, &scene);

    const bb_body boxes[] = {scene.bodies[0], {.w = 1, .h = 1, .dx = INT32_MIN}, {.w = 1}};
    bb_move_result results[2] = {{.x = 7}};
    assert_int_equal(bb_move_boxes(walls, boxes, 2, results), BB_BAD_INPUT);
    assert_int_equal(bb_move_box(walls, &boxes[2], results), BB_BAD_INPUT);
    assert_int_equal(results[0].x, 7);
    bb_destroy_wall_set(walls);
}

/* The oracle's records come from the same code, so this holds it to plain integer division. */
static void times_come_out_in_lowest_terms(void **state) {
    (void)state;
    bb_random random = bb_seed_random(1, 0);
    for (uint32_t round = 0; round < 2800; round++) {
        bb_move_result results[100];
        bb_tunnel_answer answers[LENGTH(results)];
        const int32_t most = (1 << (1 + round / 100)) - 1;
        for (size_t i = 0; i < LENGTH(results); i++) {
            const int32_t factor = bb_random_between(&random, 1, 1 + (most >> (1 + i % 28)));
            const int32_t whole =
                i % 9 == 0 ? most / factor : bb_random_between(&random, 0, most / factor);
            const int32_t part = i % 4 == 0 ? whole != 0 : bb_random_between(&random, 0, whole);
            results[i] = (bb_move_result){-1, 2, part * factor, whole * factor, whole != 0};
        }
        bb_write_tunnel_answers(results, 5, LENGTH(results), answers,
                                round % 2 == 0 ? BB_PORTABLE_PATH : bb_best_cpu_path());
        for (uint32_t i = 0; i < LENGTH(results); i++) {
            const uint32_t part = (uint32_t)results[i].t_numerator;
            const uint32_t whole = (uint32_t)results[i].t_denominator;
            const uint32_t common = whole != 0 ? (uint32_t)bb_gcd(part, whole) : 1;
            const bb_tunnel_answer expected = {
                -1, 2, 5 + i, whole != 0, part / common, whole / common};
            assert_memory_equal(&answers[i], &expected, sizeof expected);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(moves_match_the_oracle_as_walls_change),
        cmocka_unit_test(an_edit_that_ran_out_of_memory_can_be_repeated),
        cmocka_unit_test(bad_input_is_refused_and_changes_nothing),
        cmocka_unit_test(times_come_out_in_lowest_terms),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

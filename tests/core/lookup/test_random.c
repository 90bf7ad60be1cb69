#include "lookup/algorithms.h"
#include "lookup/dense-simd/dense-simd.h"
#include "support/agreement.h"
#include "support/testing.h"
#include "support/tile_changes.h"

static bb_status create_portable(const bb_world *world, const bb_options *options, void **state) {
    return bb_dense_simd_create(world, options, BB_PORTABLE_PATH, state);
}

static void assert_all_agree(const bb_world *world, uint32_t ticks, uint64_t seed) {
    bb_algorithm portable = bb_lookup_dense_simd;
    portable.create = create_portable;
    assert_exact_algorithms_agree(world, ticks, seed);
    assert_paths_agree(&bb_lookup_dense_simd, &portable, world, 1, ticks);
}

static void exact_algorithms_agree_on_random_worlds(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 200; seed++) {
        tile_scene scene;
        random_tile_scene(&scene, BB_LOOKUP, seed);
        assert_all_agree(&scene.world, 12, seed);
    }
}

/* Ties favour the upper left, so a turned copy has answers of its own. */
static void exact_algorithms_agree_in_every_orientation(void **state) {
    (void)state;
    for (uint64_t seed = 1001; seed < 1008; seed++) {
        tile_scene scene;
        random_tile_scene(&scene, BB_LOOKUP, seed);
        for (uint32_t turn = 0; turn < 8; turn++) {
            (turn % 2 == 0 ? mirror_tile_scene : transpose_tile_scene)(&scene);
            assert_all_agree(&scene.world, 12, seed);
        }
    }
}

static void the_limits_neither_overflow_nor_hang(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 24; seed++) {
        tile_scene scene;
        extreme_tile_scene(&scene, BB_LOOKUP, seed);
        assert_all_agree(&scene.world, 6, seed);
    }
}

static void bodies_ride_on_beyond_where_they_may_start(void **state) {
    (void)state;
    tile_scene scene;
    draw_tile_scene(&scene, BB_LOOKUP, ">>>>>>>>>>>>>>>>>>>>", BB_MAX_PIXELS / 8, -1);
    add_scene_body(&scene, (bb_body){.x = BB_MAX_UNITS, .y = PX(-8), .w = PX(8), .h = PX(8)});
    bb_lookup_answer answer;
    run_named("dense-simd", &scene.world, 200, &answer);
    assert_int_equal(answer.x, BB_MAX_UNITS + PX(160));
    assert_all_agree(&scene.world, 200, 1);
}

/* This tries every alignment with the chunks, so that some bodies stop in a chunk with no belt. */
static void bodies_move_off_the_ends_of_belts(void **state) {
    (void)state;
    const char *const maps[] = {">>>", "<<<", "v\nv\nv", "^\n^\n^"};
    const int32_t tile_sizes[] = {1, 8, 127, 128, 257, BB_MAX_TILE_PIXELS};
    for (uint32_t trial = 0; trial < LENGTH(maps) * LENGTH(tile_sizes) * 8; trial++) {
        const int32_t first = (int32_t)(trial % 8) - 12;
        tile_scene scene;
        draw_tile_scene(&scene, BB_LOOKUP, maps[trial / 8 % LENGTH(maps)], first, first);
        scene.world.tile_pixels = tile_sizes[trial / 8 / LENGTH(maps)];
        const int32_t units = PX(scene.world.tile_pixels);
        const int32_t sizes[] = {1, units / 2 + 1, units - 1, units};
        for (size_t i = 0; i < LENGTH(sizes) * 2; i++) {
            const int32_t size = sizes[i / 2];
            const int32_t corner = first * units + (i % 2 == 0 ? 1 - size : units - 1);
            add_scene_body(&scene, (bb_body){.x = corner, .y = corner, .w = size, .h = size});
        }
        assert_all_agree(&scene.world, 36, trial);
    }
}

static void every_flawed_algorithm_is_caught(void **state) {
    (void)state;
    const char *const names[] = {"first-hit", "unsnapped-key", "top-left", "four-quads"};
    for (size_t i = 0; i < LENGTH(names); i++) {
        const bb_algorithm *flawed = bb_find_algorithm(BB_LOOKUP, names[i], NULL);
        uint32_t caught = 0;
        for (uint64_t seed = 0; seed < 20; seed++) {
            tile_scene scene;
            (seed < 14 ? random_tile_scene : extreme_tile_scene)(&scene, BB_LOOKUP, seed);
            caught += first_disagreement(flawed, NULL, &scene.world, 4) != 0;
        }
        assert_int_equal(flawed->promise, BB_FLAWED);
        assert_in_range(caught, 10, 20);
    }
}

static void four_quads_is_right_for_tile_sized_bodies(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 30; seed++) {
        tile_scene scene;
        random_tile_scene(&scene, BB_LOOKUP, seed);
        for (size_t i = 0; i < scene.world.body_count; i++) {
            scene.bodies[i].w = scene.bodies[i].h = PX(scene.world.tile_pixels);
        }
        assert_int_equal(first_disagreement(&bb_lookup_four_quads, NULL, &scene.world, 8), 0);
    }
}

static void every_algorithm_follows_changes(void **state) {
    (void)state;
    bb_algorithm portable = bb_lookup_dense_simd;
    portable.create = create_portable;
    for (uint64_t seed = 0; seed < 100; seed++) {
        const bb_algorithm *algorithm = NULL;
        for (size_t i = 0; (algorithm = bb_algorithm_at(BB_LOOKUP, i)) != NULL; i++) {
            if (algorithm->promise == BB_EXACT || seed < 8) {
                assert_follows_changes(algorithm, 1, seed);
            }
        }
        assert_follows_changes(&portable, 1, seed);
    }
}

static void running_out_of_memory_in_a_change_is_clean(void **state) {
    (void)state;
    const bb_algorithm *algorithm = NULL;
    for (size_t i = 0; (algorithm = bb_algorithm_at(BB_LOOKUP, i)) != NULL; i++) {
        assert_changes_survive_no_memory(algorithm, 1);
        assert_changes_survive_no_memory(algorithm, 10);
    }
}

static void running_out_of_memory_is_clean(void **state) {
    (void)state;
    tile_scene scene;
    draw_tile_scene(&scene, BB_LOOKUP, ">v\n^<", 0, 0);
    add_scene_body(&scene, (bb_body){.w = 1, .h = 1});
    assert_out_of_memory_is_clean(&scene.world, 2);
    extreme_tile_scene(&scene, BB_LOOKUP, 0);
    assert_out_of_memory_is_clean(&scene.world, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(exact_algorithms_agree_on_random_worlds),
        cmocka_unit_test(exact_algorithms_agree_in_every_orientation),
        cmocka_unit_test(the_limits_neither_overflow_nor_hang),
        cmocka_unit_test(bodies_ride_on_beyond_where_they_may_start),
        cmocka_unit_test(bodies_move_off_the_ends_of_belts),
        cmocka_unit_test(every_flawed_algorithm_is_caught),
        cmocka_unit_test(four_quads_is_right_for_tile_sized_bodies),
        cmocka_unit_test(every_algorithm_follows_changes),
        cmocka_unit_test(running_out_of_memory_in_a_change_is_clean),
        cmocka_unit_test(running_out_of_memory_is_clean),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

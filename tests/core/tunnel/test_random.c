#include "internal/random.h"
#include "support/agreement.h"
#include "support/testing.h"
#include "support/tile_changes.h"
#include "tunnel/algorithms.h"
#include "tunnel/swept-walk/swept-walk.h"

static bb_status create_portable(const bb_world *world, const bb_options *options, void **state) {
    return bb_swept_walk_create(world, options, BB_PORTABLE_PATH, state);
}

static void assert_all_agree(const bb_world *world, uint64_t seed) {
    bb_algorithm portable = bb_tunnel_swept_walk;
    portable.create = create_portable;
    assert_exact_algorithms_agree(world, 1, seed);
    assert_paths_agree(&bb_tunnel_swept_walk, &portable, world, 1, 1);
}

static void exact_algorithms_agree_on_random_worlds(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 1200; seed++) {
        tile_scene scene;
        random_tile_scene(&scene, BB_TUNNEL, seed);
        assert_all_agree(&scene.world, seed);
    }
}

static void the_limits_neither_overflow_nor_hang(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 120; seed++) {
        tile_scene scene;
        extreme_tile_scene(&scene, BB_TUNNEL, seed);
        assert_all_agree(&scene.world, seed);
    }
}

/* Returns a length that is on the grid, one unit off it, or anywhere. */
static int32_t length_near_grid(bb_random *random, int32_t units, int32_t fewest, int32_t most) {
    const int32_t off = bb_random_percent(random, 60) ? bb_random_between(random, -1, 1)
                                                      : bb_random_between(random, 0, units - 1);
    return bb_random_between(random, fewest, most) * units + off;
}

static bb_body long_move(bb_random *random, int32_t units) {
    bb_body body = {.x = length_near_grid(random, units, -24, 24),
                    .y = length_near_grid(random, units, -24, 24)};
    const int32_t tiles = bb_random_percent(random, 70) ? 1 : BB_SMALL_BODY_TILES;
    body.w = (int32_t)bb_max(length_near_grid(random, units, 0, tiles), 1);
    body.h = (int32_t)bb_max(length_near_grid(random, units, 0, tiles), 1);
    body.dx = bb_random_percent(random, 15) ? 0 : length_near_grid(random, units, -40, 40);
    body.dy = bb_random_percent(random, 15) ? 0 : length_near_grid(random, units, -40, 40);
    body.dy = bb_random_percent(random, 20) ? -body.dx : body.dy;
    return body;
}

/* The walls are so few that a walk goes through several bitboards, empty or not, before a hit. */
static void long_moves_agree_among_sparse_walls(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 200; seed++) {
        bb_random random = bb_seed_random(seed, 0);
        char map[48 * 49 + 1] = "";
        for (size_t i = 0; i + 1 < sizeof map; i++) {
            const char *cell = bb_random_percent(&random, 1 + seed % 5) ? "#" : ".";
            map[i] = *(i % 49 == 48 ? "\n" : cell);
        }
        tile_scene scene;
        draw_tile_scene(&scene, BB_TUNNEL, map, -24, -24);
        scene.world.tile_pixels = seed % 2 == 0 ? 8 : 3;
        while (scene.world.body_count < SCENE_MOST_BODIES) {
            add_scene_body(&scene, long_move(&random, PX(scene.world.tile_pixels)));
        }
        assert_all_agree(&scene.world, seed);
    }
}

static bb_tunnel_answer transposed(bb_tunnel_answer answer) {
    const int64_t x = answer.x;
    answer.x = answer.y;
    answer.y = x;
    if (answer.face == BB_FACE_X || answer.face == BB_FACE_Y) {
        answer.face ^= BB_FACE_XY;
    }
    return answer;
}

/* A corner blocks y whichever way the world faces: the rule's one asymmetry. */
static void assert_turned(bb_tunnel_answer before, const bb_tunnel_answer *after,
                          const bb_body *body, bool mirror) {
    if (mirror) {
        before.x = -before.x - body->w;
    } else if (before.face == BB_FACE_CORNER) {
        before.x = after->x;
        before.y = after->y;
    } else {
        before = transposed(before);
    }
    assert_memory_equal(&before, after, sizeof before);
}

static void answers_turn_with_the_world(void **state) {
    (void)state;
    for (uint64_t seed = 2001; seed < 2060; seed++) {
        tile_scene scene;
        random_tile_scene(&scene, BB_TUNNEL, seed);
        for (uint32_t turn = 0; turn < 8; turn++) {
            bb_tunnel_answer before[SCENE_MOST_BODIES];
            bb_tunnel_answer after[SCENE_MOST_BODIES];
            run_named("naive", &scene.world, 1, before);
            (turn % 2 == 0 ? mirror_tile_scene : transpose_tile_scene)(&scene);
            run_named("naive", &scene.world, 1, after);
            for (size_t i = 0; i < scene.world.body_count; i++) {
                assert_turned(before[i], &after[i], &scene.bodies[i], turn % 2 == 0);
            }
            assert_all_agree(&scene.world, seed);
        }
    }
}

static void every_algorithm_follows_changes(void **state) {
    (void)state;
    bb_algorithm portable = bb_tunnel_swept_walk;
    portable.create = create_portable;
    for (uint64_t seed = 0; seed < 100; seed++) {
        tile_scene scene;
        changing_tile_scene(&scene, BB_TUNNEL, seed);
        /* On larger tiles, substep-auto takes millions of steps for the smallest bodies. */
        const bool flawed_too = scene.world.tile_pixels == 1 && seed < 50;
        const bb_algorithm *algorithm = NULL;
        for (size_t i = 0; (algorithm = bb_algorithm_at(BB_TUNNEL, i)) != NULL; i++) {
            if (algorithm->promise == BB_EXACT || flawed_too) {
                assert_follows_changes(algorithm, 1, seed);
            }
        }
        assert_follows_changes(&portable, 1, seed);
    }
}

static void running_out_of_memory_in_a_change_is_clean(void **state) {
    (void)state;
    const bb_algorithm *algorithm = NULL;
    for (size_t i = 0; (algorithm = bb_algorithm_at(BB_TUNNEL, i))->promise == BB_EXACT; i++) {
        assert_changes_survive_no_memory(algorithm, 1);
        assert_changes_survive_no_memory(algorithm, 10);
    }
}

static void running_out_of_memory_is_clean(void **state) {
    (void)state;
    tile_scene scene;
    draw_tile_scene(&scene, BB_TUNNEL, "..#", 0, 0);
    add_scene_body(&scene, (bb_body){.w = PX(8), .h = PX(8), .dx = PX(20)});
    assert_out_of_memory_is_clean(&scene.world, 2);
    extreme_tile_scene(&scene, BB_TUNNEL, 0);
    scene.world.body_count = 0;
    assert_out_of_memory_is_clean(&scene.world, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(exact_algorithms_agree_on_random_worlds),
        cmocka_unit_test(the_limits_neither_overflow_nor_hang),
        cmocka_unit_test(long_moves_agree_among_sparse_walls),
        cmocka_unit_test(answers_turn_with_the_world),
        cmocka_unit_test(every_algorithm_follows_changes),
        cmocka_unit_test(running_out_of_memory_in_a_change_is_clean),
        cmocka_unit_test(running_out_of_memory_is_clean),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

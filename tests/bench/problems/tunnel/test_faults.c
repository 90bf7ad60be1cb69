#include "problems/tunnel/faults.h"
#include "support/testing.h"
#include "support/tile_scene.h"

static void tally_faults(const char *name, const bb_world *world, uint32_t *tally) {
    bb_tunnel_answer exact[SCENE_MOST_BODIES];
    bb_tunnel_answer got[SCENE_MOST_BODIES];
    run_named("naive", world, 1, exact);
    run_named(name, world, 1, got);
    for (size_t i = 0; i < world->body_count; i++) {
        tally[classify_tunnel_fault(world, &exact[i], &got[i])]++;
    }
}

static void every_flawed_algorithm_is_caught(void **state) {
    (void)state;
    const char *const names[] = {"endpoint", "axis-split", "substep-N", "axis-substep-N",
                                 "substep-auto"};
    for (size_t i = 0; i < LENGTH(names); i++) {
        uint32_t tally[TUNNEL_FAULT_KINDS] = {0};
        for (uint64_t seed = 0; seed < 80; seed++) {
            tile_scene scene;
            random_tile_scene(&scene, BB_TUNNEL, seed);
            /* substep-auto takes a step for each body length. */
            if (scene.world.tile_pixels <= 16) {
                tally_faults(names[i], &scene.world, tally);
            }
        }
        assert_true(tally[TUNNEL_MISSED_CORNER] > 0);
        assert_true(tally[TUNNEL_LATE_HIT] > 0);
        assert_true(tally[TUNNEL_FALSE_HIT] > 0 || strstr(names[i], "axis") == NULL);
    }
}

static void faults_are_classified_at_the_limits(void **state) {
    (void)state;
    uint32_t endpoint[TUNNEL_FAULT_KINDS] = {0};
    uint32_t axes[TUNNEL_FAULT_KINDS] = {0};
    for (uint64_t seed = 0; seed < 24; seed++) {
        tile_scene scene;
        extreme_tile_scene(&scene, BB_TUNNEL, seed);
        tally_faults("endpoint", &scene.world, endpoint);
        tally_faults("axis-substep-7", &scene.world, axes);
    }
    assert_int_equal(endpoint[TUNNEL_FALSE_HIT], 0);
    assert_true(endpoint[TUNNEL_MISSED_THROUGH] > 0);
    assert_true(axes[TUNNEL_FALSE_HIT] > 0);
}

/* The body is a square, and lengths are in pixels. */
static tunnel_fault fault_of(const char *name, const char *map, int32_t x, int32_t y, int32_t size,
                             int32_t dx, int32_t dy) {
    tile_scene scene;
    draw_tile_scene(&scene, BB_TUNNEL, map, 0, 0);
    add_scene_body(&scene, (bb_body){PX(x), PX(y), PX(size), PX(size), PX(dx), PX(dy), 0, 0});
    bb_tunnel_answer exact;
    bb_tunnel_answer got;
    run_named("naive", &scene.world, 1, &exact);
    run_named(name, &scene.world, 1, &got);
    return classify_tunnel_fault(&scene.world, &exact, &got);
}

static void each_kind_of_fault_is_told_apart(void **state) {
    (void)state;
    assert_int_equal(fault_of("endpoint", "..#", 0, 0, 8, 40, 0), TUNNEL_MISSED_THROUGH);
    assert_int_equal(fault_of("endpoint", "..#..#", 0, 0, 8, 40, 0), TUNNEL_LATE_HIT);
    assert_int_equal(fault_of("endpoint", ".....#", 0, 0, 8, 40, 0), TUNNEL_IMPRECISE);
    assert_int_equal(fault_of("substep-4", "...#", 0, 0, 8, 40, 0), TUNNEL_IMPRECISE);
    assert_int_equal(fault_of("substep-auto", "...#", 0, 0, 8, 40, 0), TUNNEL_IMPRECISE);
    assert_int_equal(fault_of("substep-3", "#", 2, 0, 4, -10, 1), TUNNEL_NO_FAULT);
    assert_int_equal(fault_of("naive", "..#", 0, 0, 8, 40, 0), TUNNEL_NO_FAULT);
    assert_int_equal(fault_of("substep-auto", "..\n.#", -1, 4, 8, 8, -8), TUNNEL_MISSED_CORNER);
    /* At a slant through a long wall, no one tile is crossed from face to face. */
    assert_int_equal(fault_of("endpoint", ".#\n.#\n.#\n.#", 4, 0, 2, 14, 28),
                     TUNNEL_MISSED_THROUGH);
    assert_int_equal(fault_of("axis-split", "...#", 0, 0, 8, 24, 24), TUNNEL_FALSE_HIT);
    assert_int_equal(fault_of("axis-substep-3", "\n.#", 0, 0, 8, 24, 24), TUNNEL_MISSED_THROUGH);
    assert_int_equal(fault_of("axis-substep-3", "\n\n...#", 0, 0, 8, 24, 24), TUNNEL_IMPRECISE);
    /* The first wall stops it, though the straight move would be past that wall by then. */
    assert_int_equal(fault_of("axis-split", ".#", 0, 0, 8, 8, 24), TUNNEL_IMPRECISE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_flawed_algorithm_is_caught),
        cmocka_unit_test(faults_are_classified_at_the_limits),
        cmocka_unit_test(each_kind_of_fault_is_told_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Cases worked out from the rule. Tiles are 8 pixels. */
#include "support/agreement.h"
#include "support/testing.h"
#include "support/tile_scene.h"

#include <beltbench/tunnel.h>

static bb_body mover(double x, double y, double size, double dx, double dy) {
    return (bb_body){PX(x), PX(y), PX(size), PX(size), PX(dx), PX(dy), 0, 0};
}

static bb_tunnel_answer hit(uint32_t above, uint32_t below, bb_face face, double x, double y) {
    return (bb_tunnel_answer){PX(x), PX(y), 0, face, above, below};
}

static bb_tunnel_answer clear(double x, double y) {
    return hit(0, 0, BB_FACE_NONE, x, y);
}

static void assert_method(const char *name, const char *map, bb_body body,
                          bb_tunnel_answer expected) {
    tile_scene scene;
    draw_tile_scene(&scene, BB_TUNNEL, map, 0, 0);
    /* Nine copies of the body fill the vector lanes and leave one over. */
    bb_tunnel_answer got[9];
    for (size_t i = 0; i < LENGTH(got); i++) {
        add_scene_body(&scene, body);
    }
    run_named(name, &scene.world, 2, got);
    assert_memory_equal(got, &expected, sizeof expected);
    assert_exact_algorithms_agree(&scene.world, 1, 1);
}

static void assert_rule(const char *map, bb_body body, bb_tunnel_answer expected) {
    assert_method("naive", map, body, expected);
}

static void a_hit_is_the_moment_overlap_begins(void **state) {
    (void)state;
    assert_rule("..#", mover(2, 0, 8, 14, 0), hit(3, 7, BB_FACE_X, 8, 0));
    assert_rule("#", mover(0, 20, 4, 0, -100), hit(3, 25, BB_FACE_Y, 0, 8));
    assert_rule(".#", mover(0, 0, 8, 5, 0), hit(0, 1, BB_FACE_X, 0, 0));
}

static void touching_is_not_hitting(void **state) {
    (void)state;
    assert_rule("..#", mover(0, 0, 8, 8, 0), clear(8, 0));
    assert_rule("....\n####", mover(0, 0, 8, 20, 0), clear(20, 0));
    assert_rule(".#", mover(0, 0, 8, -5, 3), clear(-5, 3));
    assert_rule(".#", mover(0, 0, 8, 0, 0), clear(0, 0));
    /* The body's corner grazes the wall's for an instant. */
    assert_rule("..\n.#", mover(-4, 4, 8, 8, -8), clear(4, -4));
}

static void the_free_axis_slides_to_its_target_or_the_next_wall(void **state) {
    (void)state;
    assert_rule("..#\n..#\n..#", mover(0, 0, 8, 24, 10), hit(1, 3, BB_FACE_X, 8, 10));
    assert_rule("..#\n..#\n.##", mover(0, 0, 8, 24, 10), hit(1, 3, BB_FACE_X, 8, 8));
    assert_rule("....\n####", mover(0, 0, 8, 20, 3), hit(0, 1, BB_FACE_Y, 20, 0));
}

static void a_slide_ignores_walls_that_it_has_already_passed(void **state) {
    (void)state;
    assert_rule("...#.\n.....\n....#\n....#", mover(0, 4, 4, 56, 28), hit(1, 2, BB_FACE_X, 28, 32));
}

static void faces_are_taken_over_all_walls_entered_at_once(void **state) {
    (void)state;
    assert_rule(".#\n#.", mover(2, 2, 4, 8, 8), hit(1, 4, BB_FACE_XY, 4, 4));
    assert_rule(".#\n.#", mover(2, 2, 4, 8, 8), hit(1, 4, BB_FACE_X, 4, 10));
    assert_rule("..\n.#", mover(2, 2, 4, 8, 8), hit(1, 4, BB_FACE_CORNER, 10, 4));
}

static void only_walls_overlapped_at_the_start_are_ignored(void **state) {
    (void)state;
    assert_rule("#.", mover(2, 0, 4, 10, 0), clear(12, 0));
    assert_rule("##", mover(2, 0, 4, 10, 0), hit(1, 5, BB_FACE_X, 4, 0));
}

static void a_large_body_meets_a_wall_between_its_corners(void **state) {
    (void)state;
    assert_rule("\n....#", mover(0, 0, 24, 16, 0), hit(1, 2, BB_FACE_X, 8, 0));
}

static void straight_samplers_stop_at_the_last_free_point(void **state) {
    (void)state;
    const bb_body body = mover(0, 0, 8, 40, 0);
    assert_method("endpoint", "..#", body, clear(40, 0));
    assert_method("endpoint", "..#..#", body, hit(1, 1, BB_FACE_XY, 0, 0));
    assert_method("endpoint", ".....#", body, hit(1, 1, BB_FACE_XY, 0, 0));
    assert_method("substep-4", "...#", body, hit(1, 2, BB_FACE_XY, 10, 0));
    assert_method("substep-auto", "...#", body, hit(3, 5, BB_FACE_XY, 16, 0));
    assert_method("substep-3", "#", mover(2, 0, 4, -10, 1), clear(-8, 1));
}

static void samplers_miss_corners_and_walls_at_a_slant(void **state) {
    (void)state;
    assert_method("substep-auto", "..\n.#", mover(-1, 4, 8, 8, -8), clear(7, -4));
    assert_method("endpoint", ".#\n.#\n.#\n.#", mover(4, 0, 2, 14, 28), clear(18, 28));
}

static void axis_samplers_go_round_two_sides(void **state) {
    (void)state;
    const bb_body body = mover(0, 0, 8, 24, 24);
    assert_method("axis-split", "...#", body, hit(1, 1, BB_FACE_X, 0, 24));
    assert_method("axis-substep-3", "\n.#", body, clear(24, 24));
    assert_method("axis-substep-3", "\n\n...#", body, hit(2, 3, BB_FACE_Y, 24, 8));
    assert_method("axis-split", ".#", mover(0, 0, 8, 8, 24), hit(1, 1, BB_FACE_X, 0, 24));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hit_is_the_moment_overlap_begins),
        cmocka_unit_test(touching_is_not_hitting),
        cmocka_unit_test(the_free_axis_slides_to_its_target_or_the_next_wall),
        cmocka_unit_test(a_slide_ignores_walls_that_it_has_already_passed),
        cmocka_unit_test(faces_are_taken_over_all_walls_entered_at_once),
        cmocka_unit_test(only_walls_overlapped_at_the_start_are_ignored),
        cmocka_unit_test(a_large_body_meets_a_wall_between_its_corners),
        cmocka_unit_test(straight_samplers_stop_at_the_last_free_point),
        cmocka_unit_test(samplers_miss_corners_and_walls_at_a_slant),
        cmocka_unit_test(axis_samplers_go_round_two_sides),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

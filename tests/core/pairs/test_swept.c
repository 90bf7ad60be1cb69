/* Swept pairs: the exact test against brute force, the rule's edge cases, and every algorithm. */
#include "core/pairs/scenes.h"
#include "internal/body_path.h"
#include "internal/random.h"
#include "pairs/algorithms.h"
#include "support/agreement.h"
#include "support/testing.h"

#include <stdlib.h>

static bb_box box_at(const bb_body *body, int64_t step, int64_t steps) {
    return (bb_box){body->x * steps + body->dx * step, body->y * steps + body->dy * step,
                    body->w * steps, body->h * steps};
}

static bb_body small_body(bb_random *random) {
    bb_body body = {0};
    body.x = bb_random_between(random, -6, 6);
    body.y = bb_random_between(random, -6, 6);
    body.w = bb_random_between(random, 1, 4);
    body.h = bb_random_between(random, 1, 4);
    body.dx = bb_random_between(random, -7, 7);
    body.dy = bb_random_between(random, -7, 7);
    return body;
}

/* Overlap can begin or end only on an even one of these steps, so the odd ones see all of it. */
static void the_call_matches_brute_force(void **state) {
    (void)state;
    bb_random random = bb_seed_random(1, 0);
    uint32_t faces_seen = 0;
    for (int round = 0; round < 20000; round++) {
        const bb_body a = small_body(&random);
        const bb_body b = small_body(&random);
        const int64_t steps = 2 * bb_max(bb_abs(a.dx - b.dx), 1) * bb_max(bb_abs(a.dy - b.dy), 1);
        int64_t step = 1;
        while (step < steps &&
               !bb_boxes_overlap(box_at(&a, step, steps), box_at(&b, step, steps))) {
            step += 2;
        }
        bb_meeting meeting = {0};
        assert_int_equal(bb_sweep_boxes(&a, &b, &meeting), step < steps);
        assert_int_equal(bb_paths_meet((bb_path){bb_body_box(&a), a.dx, a.dy},
                                       (bb_path){bb_body_box(&b), b.dx, b.dy}),
                         step < steps);
        if (step < steps) {
            const bb_box p = box_at(&a, step - 1, steps);
            const bb_box q = box_at(&b, step - 1, steps);
            const uint32_t touches = (p.x + p.w == q.x || q.x + q.w == p.x ? BB_FACE_X : 0) |
                                     (p.y + p.h == q.y || q.y + q.h == p.y ? BB_FACE_Y : 0);
            assert_int_equal(meeting.face, touches == BB_FACE_XY ? BB_FACE_CORNER : touches);
            assert_int_equal(meeting.t_numerator * steps, (step - 1) * meeting.t_denominator);
            assert_int_equal(bb_gcd(meeting.t_numerator, meeting.t_denominator), 1);
            faces_seen |= 1U << meeting.face;
        }
    }
    assert_int_equal(faces_seen,
                     1U << BB_FACE_NONE | 1U << BB_FACE_X | 1U << BB_FACE_Y | 1U << BB_FACE_CORNER);
}

static void the_call_is_exact_at_the_limits(void **state) {
    (void)state;
    const int32_t most = BB_MAX_UNITS;
    const bb_body a = {.x = -most, .y = -most, .w = 1, .h = 1, .dx = most, .dy = most};
    bb_body b = {.x = most, .y = most, .w = most, .h = most, .dx = -most, .dy = -most};
    bb_meeting meeting = {0};
    assert_true(bb_sweep_boxes(&a, &b, &meeting));
    assert_int_equal(meeting.t_numerator, 2 * most - 1);
    assert_int_equal(meeting.t_denominator, 2 * most);
    b.dx++;
    assert_false(bb_sweep_boxes(&a, &b, &meeting));
}

/* Two 2-pixel boxes on one line, in a world of this width or, with 0, on the unbounded plane. */
static uint64_t pairs_found(const bb_algorithm *algorithm, int32_t width, const int32_t x[2],
                            const int32_t dx[2]) {
    pairs_scene *scene = new_pairs_scene(2);
    scene->input.swept = 1;
    scene->input.edges = (bb_edges){PX(width), PX(width)};
    for (size_t i = 0; i < 2; i++) {
        scene->bodies[i].x = PX(x[i]);
        scene->bodies[i].dx = PX(dx[i]);
        scene->bodies[i].w = scene->bodies[i].h = PX(2);
    }
    const uint64_t found = pairs_counters_after(algorithm, NULL, scene, 1).totals.found;
    assert_exact_algorithms_agree(&scene->world, 1, 0);
    free(scene);
    return found;
}

static void the_rule_and_the_flawed_methods(void **state) {
    (void)state;
    static const struct {
        int32_t width, x[2], dx[2];
        uint64_t exact, endpoint, four_substeps;
    } cases[] = {
        {0, {0, 20}, {20, -20}, 1, 0, 1}, /* they cross at the middle */
        {0, {0, 15}, {20, -20}, 1, 0, 0}, /* they cross between two substeps */
        {0, {0, 1}, {-20, 20}, 1, 0, 0},  /* the start counts */
        {0, {0, 11}, {10, 0}, 1, 1, 1},   /* the end counts */
        {0, {0, 12}, {10, 0}, 0, 0, 0},   /* ending in touch does not */
        {0, {0, 5}, {20, 20}, 0, 0, 0},   /* one follows the other */
        {20, {10, 17}, {14, 0}, 0, 0, 0}, /* the straight way from 10 to 12 leaves out the bounce */
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        const bb_algorithm *algorithms[] = {&bb_pairs_naive, &bb_pairs_endpoint, &bb_pairs_substep};
        const uint64_t wanted[] = {cases[i].exact, cases[i].endpoint, cases[i].four_substeps};
        for (size_t j = 0; j < LENGTH(algorithms); j++) {
            assert_int_equal(pairs_found(algorithms[j], cases[i].width, cases[i].x, cases[i].dx),
                             wanted[j]);
        }
    }
}

static void all_agree_on_random_worlds(void **state) {
    (void)state;
    const bb_algorithm portable = portable_sorted_grid();
    for (uint64_t seed = 0; seed < 200; seed++) {
        pairs_scene *scene =
            seed == 0 ? extreme_pairs_scene() : random_pairs_scene(seed, seed % 10 == 0 ? 200 : 24);
        assert_int_equal(first_disagreement(&bb_pairs_endpoint, NULL, &scene->world, 2), 0);
        assert_int_equal(first_disagreement(&bb_pairs_substep, NULL, &scene->world, 2), 0);
        scene->input.swept = 1;
        assert_exact_algorithms_agree(&scene->world, 12, seed);
        assert_int_equal(first_disagreement(&portable, NULL, &scene->world, 12), 0);
        free(scene);
    }
}

static void an_algorithm_without_the_feature_is_refused(void **state) {
    (void)state;
    pairs_scene *scene = uniform_pairs_scene(64);
    bb_algorithm older = bb_pairs_naive;
    older.features = BB_ALL_FEATURES;
    bb_simulation *simulation = NULL;
    scene->input.swept = 1;
    assert_int_equal(bb_create(&older, &scene->world, NULL, &simulation), BB_UNSUPPORTED);
    scene->input.swept = 2;
    assert_int_equal(bb_create(&bb_pairs_naive, &scene->world, NULL, &simulation), BB_BAD_INPUT);
    free(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_call_matches_brute_force),
        cmocka_unit_test(the_call_is_exact_at_the_limits),
        cmocka_unit_test(the_rule_and_the_flawed_methods),
        cmocka_unit_test(all_agree_on_random_worlds),
        cmocka_unit_test(an_algorithm_without_the_feature_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

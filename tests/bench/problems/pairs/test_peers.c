/* Each peer in this build against the oracle. */
#include "cli/problems.h"
#include "core/pairs/scenes.h"
#include "scenario/problem.h"
#include "support/agreement.h"
#include "support/testing.h"

#include <stdlib.h>

static const bb_algorithm *const *peers(void) {
    return find_problem(all_problems(), "pairs")->peers;
}

static void assert_peers_agree(pairs_scene *scene, uint32_t ticks) {
    for (const bb_algorithm *const *peer = peers(); *peer != NULL; peer++) {
        assert_int_equal(first_disagreement(*peer, NULL, &scene->world, ticks), 0);
    }
    free(scene);
    if (peers()[0] == NULL) {
        skip();
    }
}

static void on_random_worlds(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 200; seed++) {
        assert_peers_agree(random_pairs_scene(seed, seed % 10 == 0 ? 200 : 24), 20);
    }
}

static void at_the_limits(void **state) {
    (void)state;
    assert_peers_agree(extreme_pairs_scene(), 100);
}

/* Tiny cells, so that the hash runs out of cell numbers while two still bodies stay behind. */
static void beyond_the_range_of_cell_numbers(void **state) {
    (void)state;
    pairs_scene *scene = new_pairs_scene(5);
    for (int32_t i = 0; i < 5; i++) {
        scene->bodies[i].w = scene->bodies[i].h = 2;
    }
    scene->bodies[0].dx = scene->bodies[1].dx = -BB_MAX_UNITS;
    scene->bodies[2].x = -300;
    scene->bodies[2].dx = 1;
    assert_peers_agree(scene, 400);
}

static void while_bodies_change(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 300; seed++) {
        pairs_scene *scene =
            seed < 4 ? extreme_pairs_scene() : random_pairs_scene(seed, seed % 11 == 0 ? 200 : 30);
        const random_changes changes = split_off_spares(scene, seed);
        for (size_t i = 0; peers()[i] != NULL && changes.spare_count > 0; i++) {
            assert_agrees_with_changes(peers()[i], NULL, &scene->world, &changes, 20);
            if (seed < 8) {
                assert_failures_are_clean(peers()[i], &scene->world, &changes, 8);
            }
        }
        free(scene);
    }
    if (peers()[0] == NULL) {
        skip();
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_random_worlds),
        cmocka_unit_test(at_the_limits),
        cmocka_unit_test(beyond_the_range_of_cell_numbers),
        cmocka_unit_test(while_bodies_change),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "cli/problems.h"
#include "scenario/problem.h"
#include "support/agreement.h"
#include "support/testing.h"
#include "support/tile_changes.h"

static void peers_agree_on_random_worlds_at_the_limits_and_with_edits(void **state) {
    (void)state;
    const bb_algorithm *const *peers = find_problem(all_problems(), "tunnel")->peers;
    if (peers[0] == NULL) {
        skip();
    }
    for (; *peers != NULL; peers++) {
        for (uint64_t seed = 0; seed < 400; seed++) {
            tile_scene scene;
            (seed % 8 == 1 ? extreme_tile_scene : random_tile_scene)(&scene, BB_TUNNEL, seed / 2);
            assert_int_equal(first_disagreement(*peers, NULL, &scene.world, 1), 0);
        }
        for (uint64_t seed = 0; seed < 60; seed++) {
            assert_follows_changes(*peers, 1, seed);
        }
        assert_changes_survive_no_memory(*peers, 2);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(peers_agree_on_random_worlds_at_the_limits_and_with_edits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

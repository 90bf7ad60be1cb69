#include "support/testing.h"
#include "support/tile_changes.h"
#include "tunnel/algorithms.h"

static void swept_walk_is_the_same_on_any_number_of_threads(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 12; seed++) {
        tile_scene scene;
        random_tile_scene(&scene, BB_TUNNEL, seed);
        assert_paths_agree(&bb_tunnel_swept_walk, &bb_tunnel_swept_walk, &scene.world, 2 + seed % 4,
                           5);
        assert_follows_changes(&bb_tunnel_swept_walk, 2 + seed % 4, seed);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(swept_walk_is_the_same_on_any_number_of_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

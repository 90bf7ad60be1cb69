/* `event` gives the same answers on any number of threads, also while edits link their chains. */
#include "core/transport/lockstep.h"

#include "support/agreement.h"
#include "support/testing.h"

static belt_scene scene;

static void expect_agreement(uint32_t threads, uint32_t ticks, uint64_t seed) {
    bb_options options = bb_default_options();
    options.threads = threads;
    const uint32_t tick = first_disagreement(bb_find_algorithm(BB_TRANSPORT, "event", NULL),
                                             &options, &scene.world, ticks);
    if (tick != 0) {
        fail_msg("seed %llu on %u threads: tick %u", (unsigned long long)seed, threads, tick);
    }
}

static void random_worlds(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 16; seed++) {
        random_belt_scene(&scene, seed);
        expect_agreement(2 + seed % 2, 60, seed);
    }
}

static void random_calls(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 24; seed++) {
        random_roomy_scene(&scene, seed);
        play_in_lockstep(&scene, (lockstep_plan){seed, "gap", 120, 9, 2 + seed % 2});
    }
}

static void edits_that_link_lines_of_different_threads(void **state) {
    (void)state;
    draw_belts(&scene, 2, 32, ">>>>\n>>>>\n>>>>\n>>>>");
    for (int32_t y = 0; y < 4; y++) {
        add_source(&scene, 0, y, 1 + y);
        add_sink(&scene, 3, y, 1);
    }
    bb_tile splitter = belt_tile(2, 1, BB_EAST, 32);
    splitter.type = BB_TILE_SPLITTER;
    add_edit(&scene, 20, splitter);
    add_edit(&scene, 30, belt_tile(1, 3, BB_NORTH, 32));
    add_edit(&scene, 40, belt_tile(1, 0, BB_SOUTH, 32));
    expect_agreement(4, 70, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_worlds),
        cmocka_unit_test(random_calls),
        cmocka_unit_test(edits_that_link_lines_of_different_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

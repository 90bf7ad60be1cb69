/* Every exact algorithm against the oracle, on seeded worlds with every feature. BELTBENCH_SEEDS
 * raises their number, for a long run, and BELTBENCH_TEST keeps the tests whose names match it. */
#include "core/transport/lockstep.h"

#include "internal/geometry.h"
#include "support/agreement.h"
#include "support/testing.h"

#include <stdlib.h>

enum {
    TICKS = 160,
    LONG_TICKS = 6 * TICKS,
};

static belt_scene scene;

static uint64_t seeds(uint64_t usual) {
    const char *asked = getenv("BELTBENCH_SEEDS");
    return asked != NULL ? strtoull(asked, NULL, 10) : usual;
}

static void exact_algorithms_match_the_oracle(void **state) {
    (void)state;
    uint32_t features = 0;
    for (uint64_t seed = 1; seed <= 24; seed++) {
        random_belt_scene(&scene, seed);
        assert_exact_algorithms_agree(&scene.world, TICKS / 2, seed);
        bb_world_report report;
        assert_int_equal(bb_check_world(&scene.world, NULL, &report), BB_OK);
        features |= report.features;
    }
    const uint32_t of_bodies = BB_FEATURE_ANY_BODY_SIZE | BB_FEATURE_LAYERS | BB_FEATURE_BOUNCE;
    assert_int_equal(features, (BB_ALL_FEATURES | BB_FEATURE_ARMS) & ~of_bodies);
}

static void every_call_matches_the_oracle(void **state) {
    (void)state;
    for (uint64_t seed = 1001; seed <= 1000 + seeds(90); seed++) {
        random_belt_scene(&scene, seed);
        play_in_lockstep(&scene,
                         (lockstep_plan){seed, "naive", seed % 5 == 0 ? 4 * TICKS : TICKS, 9, 1});
    }
}

/* Too slow for the oracle, so `segment` stands in. */
static void every_call_matches_on_longer_belts(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= seeds(150); seed++) {
        random_roomy_scene(&scene, seed);
        play_in_lockstep(&scene,
                         (lockstep_plan){seed, "segment", LONG_TICKS, seed % 5 == 0 ? 200 : 40, 1});
    }
}

/* On the shortest chain a wide window reaches the end, so an item can be ready as it is made. */
static void a_lone_entry_matches_the_oracle_at_any_spacing(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 150; seed++) {
        bb_random random = bb_seed_random(seed, 3);
        draw_belts(&scene, 1, bb_random_between(&random, 1, 64), "I");
        scene.input.spacing = bb_random_between(&random, 64, 128);
        add_source(&scene, 0, 0, bb_random_between(&random, 1, 16));
        add_sink(&scene, 0, 0, 1);
        add_item(&scene, (bb_item){.offset = bb_random_between(&random, 0, 127)});
        assert_int_equal(first_disagreement(bb_find_algorithm(BB_TRANSPORT, "event", NULL), NULL,
                                            &scene.world, 60),
                         0);
    }
}

/* One inlet's push rearranges the items that another is waiting on, just before a change of speed.
 */
static void rival_pushes_on_mixed_speeds_match_the_oracle(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= seeds(200); seed++) {
        bb_random random = bb_seed_random(seed, 4);
        draw_belts(&scene, 1, 8, ">>>>\n.^");
        scene.input.spacing = bb_random_between(&random, 64, 128);
        for (size_t i = 0; i < scene.world.tile_count; i++) {
            scene.tiles[i].speed = bb_random_between(&random, i == 1 ? 2 : 8, i == 1 ? 12 : 64);
        }
        add_source(&scene, 1, 1, 1);
        add_sink(&scene, 3, 0, bb_random_between(&random, 1, 20));
        for (int32_t i = 0; i < 2; i++) {
            bb_source *source = add_source(&scene, 1, 0, bb_random_between(&random, 1, 30));
            source->has_offset = true;
            source->offset = bb_random_between(&random, 0, 255);
        }
        assert_int_equal(first_disagreement(bb_find_algorithm(BB_TRANSPORT, "event", NULL), NULL,
                                            &scene.world, TICKS),
                         0);
    }
}

/* Pushes on a busy belt reach back through the joint behind, and windows lie close to the one
 * ahead. */
static void pushes_between_two_joints_match_the_oracle(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= seeds(200); seed++) {
        bb_random random = bb_seed_random(seed, 5);
        draw_belts(&scene, 1, bb_random_between(&random, 16, 64), ">>>>");
        scene.tiles[0].speed = bb_random_between(&random, 16, 64);
        scene.tiles[3].speed = bb_random_between(&random, 16, 64);
        add_source(&scene, 0, 0, bb_random_between(&random, 2, 8));
        add_sink(&scene, 3, 0, 1);
        for (int32_t x = 1; x <= 2; x++) {
            bb_source *source = add_source(&scene, x, 0, bb_random_between(&random, 1, 12));
            source->has_offset = true;
            source->offset = bb_random_between(&random, 70, x == 1 ? 190 : 255);
        }
        assert_int_equal(first_disagreement(bb_find_algorithm(BB_TRANSPORT, "event", NULL), NULL,
                                            &scene.world, TICKS),
                         0);
    }
}

static bool has_loop(const bb_layout *layout) {
    bool found = false;
    for (uint32_t chain = 0; chain < bb_layout_chain_limit(layout); chain++) {
        bb_chain_info info;
        found = found || (bb_layout_chain(layout, chain, &info) && info.end == BB_END_LOOP);
    }
    return found;
}

static bool ever_has_loop(void) {
    bb_layout *layout = NULL;
    assert_int_equal(bb_layout_create(&scene.world, NULL, &layout), BB_OK);
    bool found = has_loop(layout);
    for (size_t i = 0; i < scene.input.edit_count; i++) {
        assert_int_equal(bb_layout_edit(layout, &scene.edits[i].tile, 1), BB_OK);
        found = found || has_loop(layout);
    }
    bb_layout_destroy(layout);
    return found;
}

static bb_simulation *run_scene(const char *name) {
    bb_simulation *simulation = NULL;
    assert_int_equal(
        bb_create(bb_find_algorithm(BB_TRANSPORT, name, NULL), &scene.world, NULL, &simulation),
        BB_OK);
    assert_int_equal(bb_step(simulation, TICKS), BB_OK);
    return simulation;
}

static int compare_items(const void *a, const void *b) {
    return memcmp(a, b, sizeof(bb_item));
}

static bool has_arm_at_building(void) {
    bool found = false;
    for (size_t i = 0; i < scene.input.arm_count * scene.input.building_count; i++) {
        const bb_arm *arm = &scene.arms[i % scene.input.arm_count];
        const bb_area *area = &scene.buildings[i / scene.input.arm_count].area;
        found = found || bb_area_contains(area, arm->from_x, arm->from_y) ||
                (arm->has_to && bb_area_contains(area, arm->to_x, arm->to_y));
    }
    return found;
}

/* The rule depends on facing only for a loop's front, and for arms that are alike and compete for a
 * building. The arms are listed in another order at each turn. */
static void a_rotated_world_gives_the_rotated_answer(void **state) {
    (void)state;
    static const char *const names[] = {"keyed-grid", "gap", "event"};
    uint64_t tried = 0;
    for (uint64_t seed = 1; seed <= seeds(800) / 10; seed++) {
        random_belt_scene(&scene, seed);
        if (ever_has_loop() || has_arm_at_building()) {
            continue;
        }
        tried++;
        bb_simulation *upright = run_scene("naive");
        const bb_answers expected = read_sorted(upright, BB_TRANSPORT, NULL);
        bb_destroy(upright);
        for (size_t turn = 0; turn < 3; turn++) {
            rotate_belt_scene(&scene);
            bb_item *items = expected.records;
            for (bb_item *item = items; item < items + expected.count; item++) {
                *item = (bb_item){-item->y, item->x, item->offset, item->lane, item->kind};
            }
            qsort(items, expected.count, sizeof *items, compare_items);
            const char *name = names[(seed + turn) % LENGTH(names)];
            bb_simulation *turned = run_scene(name);
            assert_same_items(&expected, turned, NULL, name, seed);
            bb_destroy(turned);
        }
        free(expected.records);
    }
    assert_true(tried > 0);
}

/* They also run every world through, since a flaw is no licence to crash. */
static void flawed_algorithms_are_caught(void **state) {
    (void)state;
    static const char *const names[] = {"unordered", "segment-blind"};
    for (size_t i = 0; i < LENGTH(names); i++) {
        const bb_algorithm *flawed = bb_find_algorithm(BB_TRANSPORT, names[i], NULL);
        assert_int_equal(flawed->promise, BB_FLAWED);
        uint32_t caught = 0;
        for (uint64_t seed = 1; seed <= seeds(80); seed++) {
            random_belt_scene(&scene, seed);
            caught += seed <= 20 && first_disagreement(flawed, NULL, &scene.world, TICKS) != 0;
            bb_simulation *simulation = run_scene(names[i]);
            const bb_counters c = bb_read_counters(simulation);
            assert_int_equal(c.totals.made, c.objects + c.totals.in_buildings + c.totals.consumed +
                                                c.totals.returned);
            bb_destroy(simulation);
        }
        assert_true(caught >= 5);
    }
}

static void running_out_of_memory_is_reported(void **state) {
    (void)state;
    uint64_t seed = 0;
    for (uint32_t worlds = 0; worlds < 2; worlds++) {
        do {
            random_belt_scene(&scene, ++seed);
        } while (scene.input.edit_count < 4 || scene.input.building_count == 0 ||
                 scene.input.arm_count == 0 || scene.input.item_count > 60);
        assert_out_of_memory_is_clean(&scene.world, 40);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(exact_algorithms_match_the_oracle),
        cmocka_unit_test(every_call_matches_the_oracle),
        cmocka_unit_test(every_call_matches_on_longer_belts),
        cmocka_unit_test(a_lone_entry_matches_the_oracle_at_any_spacing),
        cmocka_unit_test(rival_pushes_on_mixed_speeds_match_the_oracle),
        cmocka_unit_test(pushes_between_two_joints_match_the_oracle),
        cmocka_unit_test(a_rotated_world_gives_the_rotated_answer),
        cmocka_unit_test(flawed_algorithms_are_caught),
        cmocka_unit_test(running_out_of_memory_is_reported),
    };
    cmocka_set_test_filter(getenv("BELTBENCH_TEST"));
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The calls that need no simulation, and refused edits. */
#include "support/agreement.h"
#include "support/testing.h"
#include "support/tile_changes.h"

#include <beltbench/belt_set.h>

static void assert_belts_match_oracle(const bb_belt_set *belts, const tile_scene *scene) {
    bb_lookup_answer answers[SCENE_MOST_BODIES];
    run_named("naive", &scene->world, 1, answers);
    for (size_t i = 0; i < scene->world.body_count; i++) {
        const bb_body *body = &scene->bodies[i];
        const bb_found_belt expected = {answers[i].on_belt, answers[i].belt_x, answers[i].belt_y,
                                        (int32_t)(answers[i].x - body->x),
                                        (int32_t)(answers[i].y - body->y)};
        bb_found_belt found;
        assert_int_equal(bb_belt_under(belts, body, &found), BB_OK);
        assert_memory_equal(&found, &expected, sizeof found);
    }
}

/* Memory runs out at a point that depends on the seed, and the edit is then repeated. */
static void belts_match_the_oracle_as_they_change(void **state) {
    (void)state;
    size_t failed_edits = 0;
    for (uint64_t seed = 0; seed < 200; seed++) {
        tile_scene scene;
        (seed % 20 == 0 ? extreme_tile_scene : changing_tile_scene)(&scene, BB_LOOKUP, seed);
        bb_random random = bb_seed_random(seed, 2);
        limited_memory memory = {.allocations_left = seed % 9};
        const bb_allocator allocator = {resize_limited, &memory};
        bb_belt_set *belts = NULL;
        const bb_status status = bb_create_belt_set(
            scene.world.tile_pixels, scene.tiles, scene.world.tile_count, &allocator, &belts, NULL);
        assert_int_equal(status, memory.refused ? BB_OUT_OF_MEMORY : BB_OK);
        for (uint32_t round = 0; belts != NULL && round < 6; round++) {
            assert_belts_match_oracle(belts, &scene);
            bb_tile edits[MOST_SCENE_EDITS];
            const size_t count = edit_tile_scene(&scene, &random, edits);
            if (bb_edit_belts(belts, edits, count, NULL) != BB_OK) {
                failed_edits++;
                memory.allocations_left = SIZE_MAX;
                assert_int_equal(bb_edit_belts(belts, edits, count, NULL), BB_OK);
            }
        }
        bb_destroy_belt_set(belts);
        assert_int_equal(memory.live_blocks, 0);
    }
    assert_true(failed_edits > 2);
}

static void bad_input_is_refused_and_changes_nothing(void **state) {
    (void)state;
    tile_scene scene;
    draw_tile_scene(&scene, BB_LOOKUP, ">", 0, 0);
    add_scene_body(&scene, (bb_body){.w = PX(8), .h = PX(8)});
    const bb_tile edits[] = {{.x = 0}, {.x = 5, .type = BB_TILE_BELT, .speed = 65}};
    const char *reason = "the tile at [5, 0] has a speed outside 1..64";
    assert_edit_is_refused(&scene, edits[1], reason);
    assert_edit_is_refused(&scene, (bb_tile){.type = BB_TILE_SPLITTER, .speed = 1},
                           "the tile at [0, 0] has a type that this problem does not use");

    bb_belt_set *belts = NULL;
    bb_world_report report;
    assert_int_equal(bb_create_belt_set(8, edits, 2, NULL, &belts, NULL), BB_BAD_INPUT);
    assert_null(belts);
    assert_int_equal(bb_create_belt_set(8, scene.tiles, 1, NULL, &belts, NULL), BB_OK);
    assert_int_equal(bb_edit_belts(belts, edits, 2, &report), BB_BAD_INPUT);
    assert_string_equal(report.message, reason);
    assert_belts_match_oracle(belts, &scene);
    bb_found_belt found;
    assert_int_equal(bb_belt_under(belts, &(bb_body){.w = 1}, &found), BB_BAD_INPUT);
    bb_destroy_belt_set(belts);
}

static void an_edit_below_zero_needs_that_feature(void **state) {
    (void)state;
    bb_algorithm limited = *bb_algorithm_at(BB_LOOKUP, 0);
    limited.features = BB_FEATURE_TILE_CHANGES;
    const bb_world world = bb_default_world(BB_LOOKUP);
    bb_simulation *simulation = NULL;
    assert_int_equal(bb_create(&limited, &world, NULL, &simulation), BB_OK);
    assert_int_equal(bb_edit(simulation, &(bb_tile){.x = 1}, 1), BB_OK);
    assert_int_equal(bb_edit(simulation, &(bb_tile){.x = -1}, 1), BB_UNSUPPORTED);
    assert_non_null(strstr(bb_last_error(simulation)->message, "negative"));
    bb_destroy(simulation);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(belts_match_the_oracle_as_they_change),
        cmocka_unit_test(bad_input_is_refused_and_changes_nothing),
        cmocka_unit_test(an_edit_below_zero_needs_that_feature),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Cases worked out from the rule. Each is asked of the oracle and of every other exact algorithm.
 */
#include "core/transport/expected_items.h"

#include "support/agreement.h"
#include "support/testing.h"

#include <stdlib.h>

static belt_scene scene;

#define EXPECT(ticks, expected) expect_items(&scene, __LINE__, ticks, expected)

static void item(int32_t x, int32_t y, bb_side lane, int32_t offset, uint16_t kind) {
    add_item(&scene, (bb_item){x, y, offset, lane, kind});
}

static void items_queue_at_the_end(void **state) {
    (void)state;
    draw_belts(&scene, 1, 8, ">>");
    item(0, 0, BB_CENTER, 250, 0);
    item(0, 0, BB_CENTER, 100, 1);
    EXPECT(1, "0,0@108/1 1,0@2");
    EXPECT(40, "1,0@164/1 1,0@255");
    EXPECT(100000, "1,0@191/1 1,0@255");
}

static void a_step_is_as_fast_as_the_tile_it_starts_on(void **state) {
    (void)state;
    draw_belts(&scene, 1, 32, ">>");
    tile_at(&scene, 1, 0)->speed = 8;
    item(0, 0, BB_CENTER, 255, 0);
    item(0, 0, BB_CENTER, 191, 0);
    EXPECT(1, "0,0@223 1,0@31");
    EXPECT(2, "0,0@231 1,0@39");
}

static void curves_have_their_own_lengths(void **state) {
    (void)state;
    draw_belts(&scene, 2, 8, ">v\n.v");
    item(0, 0, BB_LEFT, 248, 0);
    item(0, 0, BB_RIGHT, 248, 0);
    EXPECT(15, "1,0L112 1,1R6");
    EXPECT(38, "1,1L1 1,1R190");
    draw_belts(&scene, 1, 8, ">v\n.v");
    item(1, 0, BB_CENTER, 200, 0);
    EXPECT(1, "1,1@7");
}

static void belts_facing_each_other_do_not_connect(void **state) {
    (void)state;
    draw_belts(&scene, 1, 8, "><");
    item(0, 0, BB_CENTER, 250, 0);
    EXPECT(3, "0,0@255");
}

static void a_full_loop_keeps_turning_at_its_slowest_item(void **state) {
    (void)state;
    draw_belts(&scene, 2, 16, ">v\n^<");
    scene.input.spacing = 106;
    for (int32_t i = 0; i < 4; i++) {
        item(i % 2, i / 2, BB_RIGHT, 100, i);
    }
    EXPECT(1, "0,0R10/2 1,0R10 0,1R10/3 1,1R10/1");
    tile_at(&scene, 1, 1)->speed = 3;
    EXPECT(1, "0,0R103 1,0R103/1 0,1R103/2 1,1R103/3");
}

static void sources_and_sinks_keep_their_pace(void **state) {
    (void)state;
    draw_belts(&scene, 1, 8, ">");
    add_source(&scene, 0, 0, 1);
    EXPECT(1, "0,0@63");
    EXPECT(2, "0,0@7 0,0@71");
    scene.sources[0].every = 20;
    EXPECT(21, "0,0@63 0,0@223");

    draw_belts(&scene, 1, 8, ">");
    add_sink(&scene, 0, 0, 20);
    item(0, 0, BB_CENTER, 240, 0);
    item(0, 0, BB_CENTER, 176, 0);
    assert_int_equal(EXPECT(1, "0,0@184").consumed, 1);
    EXPECT(20, "0,0@255");
    EXPECT(21, "");
}

static void an_item_that_has_left_still_counts_as_the_item_ahead(void **state) {
    (void)state;
    draw_belts(&scene, 1, 8, ">");
    scene.input.insertion = BB_INSERT_EXACT;
    add_sink(&scene, 0, 0, 1);
    bb_source *source = add_source(&scene, 0, 0, 1);
    source->has_offset = true;
    source->offset = 240;
    /* Made at tick 1, taken at tick 2 from 248, and 64 past the source at tick 9. */
    EXPECT(8, "");
    assert_int_equal(EXPECT(9, "0,0@240").made, 2);
}

static void side_loads_land_on_the_near_lane(void **state) {
    (void)state;
    draw_belts(&scene, 2, 8, ">>\n.^");
    scene.input.insertion = BB_INSERT_EXACT;
    item(1, 1, BB_LEFT, 240, 1);
    item(1, 1, BB_RIGHT, 240, 2);
    EXPECT(1, "1,0R68/1 1,0R188/2");
    scene.input.insertion = BB_INSERT_WIGGLE;
    EXPECT(1, "1,0R80/1 1,0R200/2");
    tile_at(&scene, 1, 0)->type = BB_TILE_UNDERGROUND_IN;
    EXPECT(1, "1,0R80/1 1,1R248/2");
    tile_at(&scene, 1, 0)->type = BB_TILE_UNDERGROUND_OUT;
    EXPECT(1, "1,0R200/2 1,1L248/1");
}

static void a_source_keeps_a_belt_from_curving(void **state) {
    (void)state;
    draw_belts(&scene, 1, 8, ">\n^");
    item(0, 1, BB_CENTER, 250, 1);
    EXPECT(1, "0,0@2/1");
    add_source(&scene, 0, 0, 1);
    EXPECT(1, "0,0@63 0,0@140/1");
}

static void a_push_makes_room_unless_it_would_lose_an_item(void **state) {
    (void)state;
    draw_belts(&scene, 1, 8, ">>\n.^");
    tile_at(&scene, 0, 0)->speed = 16;
    item(1, 1, BB_CENTER, 250, 1);
    item(1, 0, BB_CENTER, 180, 0);
    item(1, 0, BB_CENTER, 92, 0);
    item(1, 0, BB_CENTER, 10, 0);
    EXPECT(1, "0,0@252 1,0@60 1,0@124/1 1,0@188");
    scene.input.insertion = BB_INSERT_WIGGLE;
    EXPECT(1, "1,0@18 1,0@100 1,0@188 1,1@255/1");
    scene.input.insertion = BB_INSERT_PUSH;
    for (int32_t offset = 2; offset < 200; offset += 64) {
        item(0, 0, BB_CENTER, offset, 0);
    }
    EXPECT(1, "0,0@18 0,0@82 0,0@146 0,0@210 1,0@18 1,0@100 1,0@188 1,1@255/1");
}

static void two_side_loads_take_turns(void **state) {
    (void)state;
    draw_belts(&scene, 1, 32, "v\n>\n^");
    scene.input.insertion = BB_INSERT_EXACT;
    for (int32_t offset = 191; offset < 256; offset += 64) {
        item(0, 0, BB_CENTER, offset, 1);
        item(0, 2, BB_CENTER, offset, 2);
    }
    EXPECT(1, "0,0@191/1 0,1@128/1 0,2@191/2 0,2@255/2");
    EXPECT(3, "0,0@255/1 0,1@128/2 0,1@192/1 0,2@191/2");
}

static void nothing_lands_ahead_of_an_item_about_to_side_load(void **state) {
    (void)state;
    draw_belts(&scene, 2, 64, ".v.\n>>^\n..^");
    item(1, 1, BB_LEFT, 128, 1);
    item(1, 0, BB_LEFT, 255, 2);
    item(2, 1, BB_LEFT, 136, 3);
    EXPECT(1, "1,0L255/2 1,1L192/1 2,1L200/3");
    scene.input.item_count--;
    EXPECT(1, "1,0L255/2 2,1L200/1");
}

static void an_item_side_loads_once_a_tick(void **state) {
    (void)state;
    draw_belts(&scene, 2, 64, ".v.\n>>^\n..^");
    item(1, 0, BB_LEFT, 255, 0);
    item(1, 1, BB_RIGHT, 255, 1);
    EXPECT(1, "1,1L200 2,1L80/1");
    EXPECT(2, "2,1L136/1 2,1L200");
}

static void undergrounds_pair_within_reach(void **state) {
    (void)state;
    draw_belts(&scene, 1, 8, "I.^..O");
    item(0, 0, BB_CENTER, 100, 0);
    EXPECT(100, "0,0@900");
    EXPECT(148, "5,0@4");
    tile_at(&scene, 2, 0)->facing = BB_EAST;
    tile_at(&scene, 2, 0)->type = BB_TILE_UNDERGROUND_IN;
    EXPECT(100, "0,0@127");
    tile_at(&scene, 2, 0)->speed = 16;
    EXPECT(100, "0,0@900");
    draw_belts(&scene, 1, 8, "I....>O");
    item(0, 0, BB_CENTER, 100, 0);
    item(5, 0, BB_CENTER, 100, 0);
    EXPECT(100, "0,0@127 5,0@255");
}

static void splitters_alternate_prefer_and_filter(void **state) {
    (void)state;
    draw_belts(&scene, 1, 8, "S");
    item(0, 0, BB_CENTER, 112, 1);
    item(0, 0, BB_CENTER, 48, 2);
    EXPECT(1, "0,0@56/2 0,0@191/1");
    EXPECT(9, "0,0@255/1 0,1@191/2");
    scene.tiles[0].output_priority = BB_RIGHT;
    EXPECT(9, "0,1@191/2 0,1@255/1");
    scene.tiles[0].has_filter = true;
    scene.tiles[0].filter = 2;
    EXPECT(9, "0,0@255/1 0,1@191/2");

    draw_belts(&scene, 1, 8, "S");
    item(0, 0, BB_CENTER, 120, 1);
    item(0, 1, BB_CENTER, 120, 2);
    EXPECT(1, "0,0@191/1 0,1@191/2");
    item(0, 0, BB_CENTER, 130, 0);
    EXPECT(1, "0,0@138 0,1@127/2 0,1@191/1");
    scene.tiles[0].input_priority = BB_RIGHT;
    EXPECT(1, "0,0@127/1 0,0@138 0,1@191/2");
}

static void a_building_turns_ingredients_into_products(void **state) {
    (void)state;
    draw_belts(&scene, 1, 32, ">.>");
    bb_building *building = add_building(&scene, (bb_area){1, 0, 1, 1}, 10, 1);
    scene.parts[0] = (building_parts){{{0, 0, 0}}, {{2, 0, 0}}, {{1, 2}}, {{7, 3}}};
    building->input_count = building->output_count = 1;
    building->recipe.ingredient_count = building->recipe.product_count = 1;
    for (int32_t i = 0; i < 4; i++) {
        item(0, 0, BB_CENTER, 192 - 64 * i, i < 3 ? 1 : 5);
    }
    /* Items go in at ticks 1, 3 and 5. The batch begins at 3 and ends at 13. */
    const bb_totals waiting = EXPECT(12, "0,0@255/5");
    assert_int_equal(waiting.consumed, 2);
    assert_int_equal(waiting.in_buildings, 1);
    const bb_totals done = EXPECT(13, "0,0@255/5 2,0@63/7");
    assert_int_equal(done.made, 7);
    assert_int_equal(done.in_buildings, 3);
    EXPECT(16, "0,0@255/5 2,0@31/7 2,0@95/7 2,0@159/7");
}

static void edits_return_what_no_longer_fits(void **state) {
    (void)state;
    draw_belts(&scene, 2, 8, ">>>\n.^");
    item(1, 0, BB_RIGHT, 200, 1);
    item(1, 0, BB_RIGHT, 100, 2);
    item(1, 0, BB_RIGHT, 30, 3);
    item(2, 0, BB_RIGHT, 10, 4);
    item(0, 0, BB_LEFT, 0, 5);
    /* The middle belt becomes a curve: 200 is past its inner lane, and 100 is 16 behind the next.
     */
    add_edit(&scene, 1, (bb_tile){.x = 0, .y = 0});
    assert_int_equal(EXPECT(1, "1,0R38/3 2,0R18/4").returned, 3);
    add_edit(&scene, 1, belt_tile(0, 0, BB_EAST, 16));
    assert_int_equal(EXPECT(1, "0,0L16/5 1,0R38/3 1,0R108/2 1,0R208/1 2,0R18/4").returned, 0);
}

static void closing_a_loop_returns_its_front_item_if_crowded(void **state) {
    (void)state;
    draw_belts(&scene, 1, 8, "^v\n^<");
    item(0, 0, BB_CENTER, 190, 1);
    item(1, 0, BB_CENTER, 20, 2);
    add_edit(&scene, 1, belt_tile(0, 0, BB_EAST, 8));
    assert_int_equal(EXPECT(1, "1,0@28/2").returned, 1);
}

static void put_and_take_on(const bb_algorithm *algorithm) {
    bb_simulation *simulation = NULL;
    assert_int_equal(bb_create(algorithm, &scene.world, NULL, &simulation), BB_OK);
    assert_int_equal(bb_put(simulation, &(bb_item){1, 0, 10, BB_CENTER, 1}), BB_OK);
    assert_int_equal(bb_put(simulation, &(bb_item){0, 0, 203, BB_CENTER, 2}), BB_BLOCKED);
    assert_int_equal(bb_put(simulation, &(bb_item){0, 0, 202, BB_CENTER, 2}), BB_OK);
    assert_int_equal(bb_put(simulation, &(bb_item){0, 0, 0, BB_CENTER, 3}), BB_OK);
    assert_int_equal(bb_put(simulation, &(bb_item){0, 0, 256, BB_CENTER, 0}), BB_BAD_INPUT);
    assert_int_equal(bb_put(simulation, &(bb_item){0, 0, 100, BB_LEFT, 0}), BB_BAD_INPUT);
    bb_item taken = {0};
    assert_int_equal(bb_take(simulation, &taken), BB_OK);
    assert_int_equal(taken.offset, 202);
    assert_int_equal(taken.kind, 2);
    assert_int_equal(bb_take(simulation, &(bb_item){.x = 5}), BB_BLOCKED);
    const bb_tile refused[] = {{0}, belt_tile(2, 0, BB_EAST, 8)};
    assert_int_equal(bb_edit(simulation, refused, 2), BB_BAD_INPUT);
    assert_int_equal(bb_step(simulation, 1), BB_OK);
    char text[200];
    describe_items(simulation, text, sizeof text);
    assert_string_equal(text, "0,0@8/3 1,0@18/1");
    assert_int_equal(bb_read_counters(simulation).moved, 2);
    bb_destroy(simulation);
}

static void games_can_put_and_take(void **state) {
    (void)state;
    draw_belts(&scene, 1, 8, ">>");
    add_building(&scene, (bb_area){2, 0, 1, 1}, 10, 1)->recipe.product_count = 1;
    scene.parts[0].products[0].count = 1;
    for (size_t i = 0; bb_algorithm_at(BB_TRANSPORT, i)->promise == BB_EXACT; i++) {
        put_and_take_on(bb_algorithm_at(BB_TRANSPORT, i));
    }
}

static void an_item_put_at_a_sink_waits_for_the_next_tick(void **state) {
    (void)state;
    draw_belts(&scene, 1, 32, ">");
    add_sink(&scene, 0, 0, 1);
    item(0, 0, BB_CENTER, 175, 1);
    for (size_t i = 0; bb_algorithm_at(BB_TRANSPORT, i)->promise == BB_EXACT; i++) {
        bb_simulation *simulation = NULL;
        assert_int_equal(
            bb_create(bb_algorithm_at(BB_TRANSPORT, i), &scene.world, NULL, &simulation), BB_OK);
        assert_int_equal(bb_put(simulation, &(bb_item){0, 0, 249, BB_CENTER, 2}), BB_OK);
        assert_int_equal(bb_read_counters(simulation).objects, 2);
        assert_int_equal(bb_step(simulation, 1), BB_OK);
        char text[200];
        describe_items(simulation, text, sizeof text);
        assert_string_equal(text, "0,0@191/1"); /* held back, as the new item was by the end */
        bb_destroy(simulation);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(items_queue_at_the_end),
        cmocka_unit_test(a_step_is_as_fast_as_the_tile_it_starts_on),
        cmocka_unit_test(curves_have_their_own_lengths),
        cmocka_unit_test(belts_facing_each_other_do_not_connect),
        cmocka_unit_test(a_full_loop_keeps_turning_at_its_slowest_item),
        cmocka_unit_test(sources_and_sinks_keep_their_pace),
        cmocka_unit_test(an_item_that_has_left_still_counts_as_the_item_ahead),
        cmocka_unit_test(side_loads_land_on_the_near_lane),
        cmocka_unit_test(a_source_keeps_a_belt_from_curving),
        cmocka_unit_test(a_push_makes_room_unless_it_would_lose_an_item),
        cmocka_unit_test(two_side_loads_take_turns),
        cmocka_unit_test(nothing_lands_ahead_of_an_item_about_to_side_load),
        cmocka_unit_test(an_item_side_loads_once_a_tick),
        cmocka_unit_test(undergrounds_pair_within_reach),
        cmocka_unit_test(splitters_alternate_prefer_and_filter),
        cmocka_unit_test(a_building_turns_ingredients_into_products),
        cmocka_unit_test(edits_return_what_no_longer_fits),
        cmocka_unit_test(closing_a_loop_returns_its_front_item_if_crowded),
        cmocka_unit_test(games_can_put_and_take),
        cmocka_unit_test(an_item_put_at_a_sink_waits_for_the_next_tick),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

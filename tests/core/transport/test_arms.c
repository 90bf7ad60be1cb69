/* Cases worked out from the rule for arms. Each is asked of every exact algorithm. */
#include "core/transport/expected_items.h"

#include "support/testing.h"

#include <beltbench/factory.h>

static belt_scene scene;

#define EXPECT(ticks, expected) expect_items(&scene, __LINE__, ticks, expected)

static void item(int32_t x, int32_t y, bb_side lane, int32_t offset, uint16_t kind) {
    add_item(&scene, (bb_item){x, y, offset, lane, kind});
}

static bb_arm *mover(int32_t x, int32_t y, int32_t to_x, int32_t to_y, uint32_t every) {
    return add_arm(&scene, (bb_arm){x, y, to_x, to_y, every, .has_to = true});
}

static bb_arm *consumer(int32_t x, int32_t y, uint32_t every) {
    return add_arm(&scene, (bb_arm){x, y, .every = every});
}

static void an_arm_takes_within_half_a_spacing_and_puts_after_its_swing(void **state) {
    (void)state;
    draw_belts(&scene, 1, 8, ">\n.\n>");
    item(0, 0, BB_CENTER, 80, 5);
    mover(0, 0, 0, 2, 10);
    assert_int_equal(EXPECT(1, "0,0@88/5").in_buildings, 0);
    assert_int_equal(EXPECT(2, "").in_buildings, 1);
    EXPECT(11, "");
    assert_int_equal(EXPECT(12, "0,2@140/5").in_buildings, 0);
    scene.input.insertion = BB_INSERT_EXACT;
    EXPECT(12, "0,2@128/5");
}

static void the_furthest_item_that_suits_is_taken(void **state) {
    (void)state;
    draw_belts(&scene, 2, 8, ">");
    item(0, 0, BB_LEFT, 88, 1);
    item(0, 0, BB_LEFT, 152, 2);
    item(0, 0, BB_RIGHT, 152, 1);
    bb_arm *arm = consumer(0, 0, 100);
    assert_int_equal(EXPECT(1, "0,0L96/1 0,0R160/1").consumed, 1);
    arm->has_kind = true;
    arm->kind = 1;
    EXPECT(1, "0,0L96/1 0,0L160/2");
    arm->from_lane = BB_LEFT;
    EXPECT(1, "0,0L160/2 0,0R160/1");
    arm->kind = 2;
    scene.items[1].offset = 153;
    EXPECT(1, "0,0L96/1 0,0L161/2 0,0R160/1");
}

static void it_puts_on_the_far_lane_unless_told_otherwise(void **state) {
    (void)state;
    draw_belts(&scene, 2, 8, ">\n.\n>");
    item(0, 0, BB_LEFT, 120, 0);
    bb_arm *arm = mover(0, 0, 0, 2, 1);
    EXPECT(2, "0,2R140");
    tile_at(&scene, 0, 2)->facing = BB_WEST;
    EXPECT(2, "0,2L140");
    arm->to_lane = BB_RIGHT;
    EXPECT(2, "0,2R140");
}

static void an_item_underground_is_out_of_reach(void **state) {
    (void)state;
    draw_belts(&scene, 1, 8, "I.O");
    item(0, 0, BB_CENTER, 120, 0);
    item(2, 0, BB_CENTER, 96, 1);
    consumer(0, 0, 1);
    consumer(2, 0, 1);
    EXPECT(3, "0,0@144 2,0@120/1");
    EXPECT(4, "0,0@152");
}

static void a_supplied_arm_moves_an_item_every_swing(void **state) {
    (void)state;
    draw_belts(&scene, 1, 8, ">\n.\n>");
    add_source(&scene, 0, 0, 1);
    add_sink(&scene, 0, 2, 1);
    mover(0, 0, 0, 2, 26);
    const char *const jammed = "0,0@63 0,0@127 0,0@191 0,0@255";
    const uint64_t before = EXPECT(6 + 26 * 4 + 20, jammed).consumed;
    assert_int_equal(EXPECT(6 + 26 * 104 + 20, jammed).consumed, before + 100);
}

static void a_blocked_arm_keeps_its_item(void **state) {
    (void)state;
    draw_belts(&scene, 1, 8, ">\n.\n>");
    item(0, 0, BB_CENTER, 120, 7);
    for (int32_t i = 0; i < 4; i++) {
        item(0, 2, BB_CENTER, 63 + 64 * i, 0);
    }
    mover(0, 0, 0, 2, 1);
    assert_int_equal(EXPECT(500, "0,2@63 0,2@127 0,2@191 0,2@255").in_buildings, 1);
}

static void arms_feed_a_building_only_what_it_has_room_for(void **state) {
    (void)state;
    draw_belts(&scene, 1, 8, ">...>");
    bb_building *building = add_building(&scene, (bb_area){2, 0, 1, 1}, 50, 1);
    building->recipe.ingredient_count = building->recipe.product_count = 1;
    scene.parts[0].ingredients[0] = (bb_amount){1, 1};
    scene.parts[0].products[0] = (bb_amount){2, 1};
    item(0, 0, BB_CENTER, 120, 3);
    item(0, 0, BB_CENTER, 56, 1);
    mover(0, 0, 2, 0, 4);
    mover(2, 0, 4, 0, 3);
    /* It takes at tick 5 and puts at 9. The batch runs from 10 to 60. */
    assert_int_equal(EXPECT(9, "0,0@192/3").consumed, 0);
    assert_int_equal(EXPECT(10, "0,0@200/3").consumed, 1);
    assert_int_equal(EXPECT(62, "0,0@255/3").in_buildings, 1);
    EXPECT(63, "0,0@255/3 4,0@140/2");
}

static void of_two_arms_the_one_with_a_filter_goes_first(void **state) {
    (void)state;
    for (size_t filtered = 0; filtered < 2; filtered++) {
        draw_belts(&scene, 1, 8, ">\n>\n>");
        item(0, 1, BB_CENTER, 120, 0);
        mover(0, 1, 0, filtered == 0 ? 2 : 0, 1);
        mover(0, 1, 0, filtered == 0 ? 0 : 2, 1);
        scene.arms[filtered].has_kind = true;
        EXPECT(2, "0,2@140");
    }
}

static uint64_t checks_over_many_ticks(const char *name) {
    bb_simulation *simulation = NULL;
    assert_int_equal(
        bb_create(bb_find_algorithm(BB_TRANSPORT, name, NULL), &scene.world, NULL, &simulation),
        BB_OK);
    assert_int_equal(bb_step(simulation, 400), BB_OK);
    const uint64_t before = bb_read_counters(simulation).checks;
    assert_int_equal(bb_step(simulation, 4096), BB_OK);
    const uint64_t checks = bb_read_counters(simulation).checks - before;
    bb_destroy(simulation);
    return checks;
}

/* They face an empty belt, a busy belt without their kind, a jam, a full belt and a full building.
 */
static void event_never_visits_an_arm_that_has_nothing_to_do(void **state) {
    (void)state;
    draw_belts(&scene, 1, 8, ">>>\n>>>\n>>>");
    add_source(&scene, 0, 1, 1);
    add_sink(&scene, 2, 1, 1);
    add_source(&scene, 0, 2, 1);
    item(0, 2, BB_CENTER, 200, 1);
    add_building(&scene, (bb_area){5, 0, 1, 1}, 1, 1)->recipe.product_count = 1;
    scene.parts[0].products[0] = (bb_amount){0, 1};
    const uint64_t event_alone = checks_over_many_ticks("event");
    const uint64_t gap_alone = checks_over_many_ticks("gap");
    consumer(1, 0, 5);
    consumer(1, 1, 5)->has_kind = true;
    consumer(2, 2, 5)->has_kind = true;
    scene.arms[1].kind = scene.arms[2].kind = 2;
    mover(5, 0, 1, 2, 200);
    mover(1, 1, 5, 0, 5);
    assert_int_equal(checks_over_many_ticks("event"), event_alone);
    assert_true(checks_over_many_ticks("gap") > gap_alone + 4096);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_arm_takes_within_half_a_spacing_and_puts_after_its_swing),
        cmocka_unit_test(the_furthest_item_that_suits_is_taken),
        cmocka_unit_test(it_puts_on_the_far_lane_unless_told_otherwise),
        cmocka_unit_test(an_item_underground_is_out_of_reach),
        cmocka_unit_test(a_supplied_arm_moves_an_item_every_swing),
        cmocka_unit_test(a_blocked_arm_keeps_its_item),
        cmocka_unit_test(arms_feed_a_building_only_what_it_has_room_for),
        cmocka_unit_test(of_two_arms_the_one_with_a_filter_goes_first),
        cmocka_unit_test(event_never_visits_an_arm_that_has_nothing_to_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

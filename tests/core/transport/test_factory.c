/* The calls that a game makes between ticks. Each case is run on every exact algorithm. */
#include "core/transport/expected_items.h"

#include "support/agreement.h"
#include "support/testing.h"

#include <beltbench/factory.h>

static belt_scene scene;

static void on_each_algorithm(void (*play)(bb_simulation *game)) {
    const bb_algorithm *algorithm = NULL;
    for (size_t i = 0; (algorithm = bb_algorithm_at(BB_TRANSPORT, i))->promise == BB_EXACT; i++) {
        bb_simulation *game = NULL;
        assert_int_equal(bb_create(algorithm, &scene.world, NULL, &game), BB_OK);
        play(game);
        bb_destroy(game);
    }
}

static void assert_items(const bb_simulation *game, const char *expected) {
    char text[600];
    describe_items(game, text, sizeof text);
    assert_string_equal(text, expected);
}

static bb_totals totals_after(bb_simulation *game, uint32_t ticks) {
    assert_int_equal(bb_step(game, ticks), BB_OK);
    return bb_read_counters(game).totals;
}

/* Offers an item every tick to a belt that carries one every 12, and counts 800 ticks' worth. */
static uint64_t flow_with(bb_simulation *game, bool exact) {
    uint64_t before = 0;
    for (uint32_t tick = 1; tick <= 1000; tick++) {
        bb_item item = {2, 0, 128, BB_CENTER, 0};
        const bb_status status = exact ? bb_put(game, &item) : bb_insert(game, &item);
        assert_true(status == BB_OK || status == BB_BLOCKED);
        const uint64_t consumed = totals_after(game, 1).consumed;
        before = tick == 200 ? consumed : before;
    }
    return bb_read_counters(game).totals.consumed - before;
}

static void fill_the_gaps(bb_simulation *game) {
    assert_int_equal(flow_with(game, false), 800 / 8);
    assert_true(flow_with(game, true) < 800 / 11);
}

static void insert_fills_a_lane_that_put_cannot(void **state) {
    (void)state;
    draw_belts(&scene, 1, 8, ">>>>");
    add_source(&scene, 0, 0, 12);
    add_sink(&scene, 3, 0, 1);
    on_each_algorithm(fill_the_gaps);
}

static void insert_at_the_edges(bb_simulation *game) {
    bb_item item = {0, 0, 250, BB_CENTER, 4};
    assert_int_equal(bb_insert(game, &item), BB_OK);
    assert_memory_equal(&item, &((bb_item){1, 0, 6, BB_CENTER, 4}), sizeof item);
    item = (bb_item){1, 0, BB_TILE_MIDDLE, BB_CENTER, 0};
    assert_int_equal(bb_insert(game, &item), BB_OK);
    assert_items(game, "1,0@6/4 1,0@140");
    assert_int_equal(bb_insert(game, &(bb_item){1, 0, 100, BB_CENTER, 0}), BB_BLOCKED);
    assert_int_equal(bb_insert(game, &(bb_item){1, 0, 256, BB_CENTER, 0}), BB_BAD_INPUT);
    assert_int_equal(bb_insert(game, &(bb_item){1, 0, 0, BB_LEFT, 0}), BB_BAD_INPUT);
    assert_int_equal(bb_insert(game, &(bb_item){1, 1, 0, BB_CENTER, 0}), BB_BAD_INPUT);
    assert_int_equal(bb_read_counters(game).totals.made, 2);
}

static void insert_tells_where_the_item_went(void **state) {
    (void)state;
    draw_belts(&scene, 1, 8, ">>");
    on_each_algorithm(insert_at_the_edges);
}

static void peek_and_take(bb_simulation *game) {
    bb_item item;
    bb_reach reach = {0, 0, .offset = 100, .radius = INT32_MAX};
    assert_int_equal(bb_peek(game, &reach, &item), BB_OK);
    assert_int_equal(item.offset, 110);
    reach.has_kind = true;
    reach.kind = 1;
    assert_int_equal(bb_take_near(game, &reach, &item), BB_OK);
    assert_int_equal(item.offset, 20);
    assert_int_equal(bb_take_near(game, &reach, &item), BB_BLOCKED);
    assert_items(game, "0,0@110/2 0,0@200/1");
    assert_int_equal(bb_read_counters(game).totals.consumed, 1);
    assert_int_equal(bb_peek(game, &(bb_reach){0, 0, .offset = 100, .radius = 9}, &item),
                     BB_BLOCKED);
    assert_int_equal(
        bb_peek(game, &(bb_reach){0, 0, .offset = INT32_MAX, .radius = INT32_MAX}, &item), BB_OK);
    assert_int_equal(bb_peek(game, &(bb_reach){INT32_MAX, INT32_MIN, .radius = 9}, &item),
                     BB_BLOCKED);
    assert_int_equal(bb_peek(game, &(bb_reach){.radius = -1}, &item), BB_BAD_INPUT);
    assert_int_equal(bb_peek(game, &(bb_reach){.lane = BB_LEFT}, &item), BB_BAD_INPUT);
}

static void a_game_takes_by_kind_and_never_from_underground(void **state) {
    (void)state;
    draw_belts(&scene, 1, 8, "I.O");
    add_item(&scene, (bb_item){0, 0, 20, BB_CENTER, 1});
    add_item(&scene, (bb_item){0, 0, 110, BB_CENTER, 2});
    add_item(&scene, (bb_item){0, 0, 200, BB_CENTER, 1});
    on_each_algorithm(peek_and_take);
}

static void place_before_the_belt(bb_simulation *game) {
    const bb_source source = {0, 1, .every = 1000, .kind = 3};
    uint32_t number = 9;
    assert_int_equal(bb_add_source(game, &source, &number), BB_OK);
    assert_int_equal(number, 0);
    assert_int_equal(totals_after(game, 5).made, 0);
    const bb_tile belt = belt_tile(0, 1, BB_EAST, 8);
    assert_int_equal(bb_edit(game, &belt, 1), BB_OK);
    assert_int_equal(totals_after(game, 40).made, 1);
    assert_int_equal(bb_add_sink(game, &(bb_sink){0, 1, .every = 1}, NULL), BB_OK);
    assert_int_equal(totals_after(game, 1).consumed, 1);
    /* The new source has the old one's number, but not its timer. */
    assert_int_equal(bb_remove_fixture(game, BB_FIXTURE_SOURCE, 0), BB_OK);
    assert_int_equal(bb_add_source(game, &source, &number), BB_OK);
    assert_int_equal(number, 0);
    assert_int_equal(totals_after(game, 20).made, 2);
}

static void a_fixture_idles_until_it_has_a_belt(void **state) {
    (void)state;
    draw_belts(&scene, 1, 8, ">");
    on_each_algorithm(place_before_the_belt);
}

static const bb_amount ore = {1, 2};
static const bb_building mine = {.area = {1, 1, 2, 2},
                                 .recipe = {.products = &ore, .product_count = 1, .ticks = 1},
                                 .buffer = 3};

static void remove_what_holds_items(bb_simulation *game) {
    assert_int_equal(bb_add_building(game, &mine, NULL), BB_OK);
    assert_int_equal(bb_add_arm(game, &(bb_arm){2, 2, 9, 9, 1, .has_to = true}, NULL), BB_OK);
    assert_int_equal(totals_after(game, 30).in_buildings, 6);
    bb_arm_status arm;
    assert_int_equal(bb_get_arm(game, 0, &arm), BB_OK);
    assert_true(arm.holds_item && arm.kind == 1 && arm.ready_tick == 3);
    assert_int_equal(bb_edit(game, &(bb_tile){.x = 2, .y = 1, .type = BB_TILE_EMPTY}, 1), BB_OK);
    assert_false(bb_fixture_exists(bb_fixtures(game), BB_FIXTURE_BUILDING, 0));
    assert_int_equal(totals_after(game, 30).returned, 5);
    assert_int_equal(bb_remove_fixture(game, BB_FIXTURE_ARM, 0), BB_OK);
    assert_int_equal(totals_after(game, 1).returned, 6);
    assert_int_equal(bb_get_arm(game, 0, &arm), BB_BAD_INPUT);
}

static void what_a_removed_fixture_held_is_returned(void **state) {
    (void)state;
    draw_belts(&scene, 1, 8, ">");
    on_each_algorithm(remove_what_holds_items);
}

static void assert_refused(const bb_simulation *game, bb_status status, const char *cause) {
    assert_int_equal(status, BB_BAD_INPUT);
    if (strstr(bb_last_error(game)->message, cause) == NULL) {
        fail_msg("\"%s\" lacks \"%s\"", bb_last_error(game)->message, cause);
    }
}

static void make_bad_changes(bb_simulation *game) {
    bb_building building = mine;
    assert_int_equal(bb_add_building(game, &building, NULL), BB_OK);
    assert_refused(game, bb_add_building(game, &building, NULL), "overlaps another");
    building.area = (bb_area){0, 0, 1, 1};
    assert_refused(game, bb_add_building(game, &building, NULL), "overlaps a belt");
    building.area = (bb_area){5, 5, 1, 1};
    assert_refused(game, bb_add_building(game, &building, NULL), "still due");
    const bb_tile belt = belt_tile(1, 1, BB_EAST, 8);
    assert_refused(game, bb_edit(game, &belt, 1), "overlaps a building");
    assert_refused(game, bb_add_sink(game, &scene.sinks[0], NULL), "shares its lane");
    assert_refused(game, bb_add_arm(game, &(bb_arm){.every = 0}, NULL), "every");
    assert_refused(game, bb_remove_fixture(game, BB_FIXTURE_ARM, 0), "number 0");
    assert_refused(game, bb_remove_fixture(game, (bb_fixture_type)7, 0), "number 0");
    assert_int_equal(bb_fixtures(game)->building_count + bb_fixtures(game)->arm_count, 1);
    assert_int_equal(totals_after(game, 30).made, 6);
}

static void a_bad_change_is_refused_with_its_cause(void **state) {
    (void)state;
    draw_belts(&scene, 1, 8, ">");
    add_sink(&scene, 0, 0, 1);
    add_edit(&scene, 10, belt_tile(5, 5, BB_EAST, 8));
    on_each_algorithm(make_bad_changes);
}

static bb_status build_and_demolish(bb_simulation *game) {
    bb_status status = bb_add_building(game, &mine, NULL);
    status =
        status == BB_OK ? bb_add_arm(game, &(bb_arm){1, 1, 0, 0, 2, .has_to = true}, NULL) : status;
    status = status == BB_OK ? bb_add_source(game, &(bb_source){.every = 1}, NULL) : status;
    status = status == BB_OK ? bb_add_sink(game, &(bb_sink){.every = 1}, NULL) : status;
    status = status == BB_OK ? bb_insert(game, &(bb_item){.offset = 100}) : status;
    for (uint32_t type = 0; type <= BB_FIXTURE_ARM && status == BB_OK; type++) {
        status = bb_step(game, 9);
        status = status == BB_OK ? bb_remove_fixture(game, (bb_fixture_type)type, 0) : status;
    }
    return status;
}

static void running_out_of_memory_in_a_change_leaks_nothing(void **state) {
    (void)state;
    draw_belts(&scene, 1, 8, ">");
    const bb_algorithm *algorithm = NULL;
    for (size_t i = 0; (algorithm = bb_algorithm_at(BB_TRANSPORT, i)) != NULL; i++) {
        limited_memory memory = {.refused = true};
        for (size_t allowed = 0; memory.refused; allowed++) {
            memory = (limited_memory){.allocations_left = allowed};
            bb_options options = bb_default_options();
            options.allocator = (bb_allocator){resize_limited, &memory};
            bb_simulation *game = NULL;
            bb_status status = bb_create(algorithm, &scene.world, &options, &game);
            status = status == BB_OK ? build_and_demolish(game) : status;
            bb_destroy(game);
            assert_int_equal(status, memory.refused ? BB_OUT_OF_MEMORY : BB_OK);
            assert_int_equal(memory.live_blocks, 0);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(insert_fills_a_lane_that_put_cannot),
        cmocka_unit_test(insert_tells_where_the_item_went),
        cmocka_unit_test(a_game_takes_by_kind_and_never_from_underground),
        cmocka_unit_test(a_fixture_idles_until_it_has_a_belt),
        cmocka_unit_test(what_a_removed_fixture_held_is_returned),
        cmocka_unit_test(a_bad_change_is_refused_with_its_cause),
        cmocka_unit_test(running_out_of_memory_in_a_change_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

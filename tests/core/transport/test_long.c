/* What small worlds never reach: chains cut into several segments by length alone, offsets that
 * wrap, and the far edge of the map. Too large for the oracle, these are held to `keyed-grid`. */
#include "core/transport/belt_scene.h"

#include "support/agreement.h"
#include "support/testing.h"

#include <stdlib.h>

static belt_scene scene;

static void expect_agreement(uint32_t batches, uint32_t ticks, const bb_area *area) {
    bb_simulation *runs[5];
    for (size_t i = 0; i < LENGTH(runs); i++) {
        assert_int_equal(
            bb_create(bb_algorithm_at(BB_TRANSPORT, i + 1), &scene.world, NULL, &runs[i]), BB_OK);
    }
    for (uint32_t reading = 0; reading < 2 * batches; reading++) {
        bb_answers answers[LENGTH(runs)];
        for (size_t i = 0; i < LENGTH(runs); i++) {
            assert_int_equal(bb_step(runs[i], reading % 2 == 0 ? ticks : 0), BB_OK);
            answers[i] = read_sorted(runs[i], BB_TRANSPORT, reading % 2 == 0 ? NULL : area);
            assert_int_equal(answers[i].count, answers[0].count);
            assert_memory_equal(answers[i].records, answers[0].records,
                                answers[0].count * sizeof(bb_item));
        }
        assert_true(reading + 1 < 2 * batches || answers[0].count > 0);
        for (size_t i = 0; i < LENGTH(runs); i++) {
            free(answers[i].records);
        }
    }
    for (size_t i = 0; i < LENGTH(runs); i++) {
        bb_destroy(runs[i]);
    }
}

static void a_line_of_several_longest_segments(void **state) {
    (void)state;
    const int32_t end = BB_MAX_TILE_COORDINATE;
    draw_belts(&scene, 1, 64, "");
    for (int32_t x = end - 519; x <= end; x++) {
        set_tile(&scene, belt_tile(x, -end, BB_EAST, 64));
    }
    add_source(&scene, end - 519, -end, 7);
    add_sink(&scene, end, -end, 40);
    bb_source *pusher = add_source(&scene, end - 19, -end, 9);
    pusher->has_offset = true;
    pusher->kind = UINT16_MAX;
    add_edit(&scene, 1500, belt_tile(end - 100, -end, BB_EAST, 40));
    expect_agreement(12, 211, &(bb_area){end - 30, INT32_MIN, INT32_MAX, INT32_MAX});
}

static void a_line_that_changes_speed_at_every_tile(void **state) {
    (void)state;
    draw_belts(&scene, 2, 32, ">>>>>>>>>>>>>>");
    for (size_t i = 0; i < scene.world.tile_count; i++) {
        scene.tiles[i].speed = 20 + i * 13 % 40;
    }
    add_source(&scene, 0, 0, 3);
    add_sink(&scene, 13, 0, 150);
    expect_agreement(30, 47, &(bb_area){3, 0, 5, 1});
}

static void long_waits_and_many_turns_of_the_odometer(void **state) {
    (void)state;
    draw_belts(&scene, 1, 63, ">>>\n>>\n>v\n^<");
    add_source(&scene, 0, 0, 5);
    add_sink(&scene, 2, 0, 1);
    add_source(&scene, 0, 1, 3000);
    add_sink(&scene, 1, 1, 7001);
    add_item(&scene, (bb_item){0, 2, 5, BB_CENTER, 1});
    expect_agreement(10, 4999, &(bb_area){0, 1, 2, 1});
}

/* The longest segment, where items made ahead or past the end are nearly 2^16 apart. */
static void a_fast_source_on_the_longest_drained_line(void **state) {
    (void)state;
    draw_belts(&scene, 1, 64, "");
    scene.input.spacing = 128;
    for (int32_t x = 0; x < 250; x++) {
        set_tile(&scene, belt_tile(x, 0, BB_EAST, 64));
    }
    add_source(&scene, 0, 0, 7)->kind = 1;
    add_source(&scene, 0, 0, 11);
    add_sink(&scene, 249, 0, 1);
    expect_agreement(40, 43, &(bb_area){0, 0, 3, 1});
}

static void a_long_loop_that_is_left_to_turn(void **state) {
    (void)state;
    draw_belts(&scene, 2, 61, "");
    for (int32_t x = 0; x < 124; x++) {
        set_tile(&scene, belt_tile(x, 0, x < 123 ? BB_EAST : BB_SOUTH, 61));
        set_tile(&scene, belt_tile(x, 1, x > 0 ? BB_WEST : BB_NORTH, 61));
        add_item(&scene, (bb_item){x, 0, x % 100, BB_LEFT + x % 2, x % 3});
    }
    add_edit(&scene, 2500, belt_tile(60, 1, BB_WEST, 61));
    expect_agreement(14, 331, &(bb_area){0, 0, 70, 2});
}

/* A chain of many segments is not looked at while it is jammed, so it must be told of a new item.
 */
static void items_join_a_jam_on_many_segments(void **state) {
    (void)state;
    draw_belts(&scene, 1, 32, ">S>>>>>>>>>>>>>\n\n>>>>>>>>>>>>>>>");
    for (size_t i = 0; i < scene.world.tile_count; i++) {
        scene.tiles[i].speed = scene.tiles[i].x > 3 ? 40 + scene.tiles[i].x : 32;
    }
    tile_at(&scene, 1, 0)->output_priority = BB_LEFT;
    add_source(&scene, 0, 0, 130);
    bb_source *inserter = add_source(&scene, 1, 2, 130);
    inserter->has_offset = true;
    inserter->offset = 100;
    expect_agreement(100, 79, &(bb_area){0, 0, 5, 3});
}

/* Work done ahead must not bunch up, or a frame would stall and a short timing would miss it. */
static void lines_in_step_spread_their_work_over_the_ticks(void **state) {
    (void)state;
    draw_belts(&scene, 2, 8, "");
    for (int32_t y = 0; y < MOST_FIXTURES; y++) {
        for (int32_t x = 0; x < 16; x++) {
            set_tile(&scene, belt_tile(x, y, BB_EAST, 8));
        }
        add_source(&scene, 0, y, 1);
        add_sink(&scene, 15, y, 1);
    }
    bb_simulation *simulation = NULL;
    assert_int_equal(
        bb_create(bb_find_algorithm(BB_TRANSPORT, "event", NULL), &scene.world, NULL, &simulation),
        BB_OK);
    assert_int_equal(bb_step(simulation, 16), BB_OK);
    for (int32_t window = 0; window < 16; window++) {
        const bb_counters before = bb_read_counters(simulation);
        assert_int_equal(bb_step(simulation, 16), BB_OK);
        const bb_counters after = bb_read_counters(simulation);
        const uint64_t made = after.totals.made - before.totals.made;
        assert_in_range(after.checks - before.checks, made / 2, made * 2);
    }
    bb_destroy(simulation);
}

/* The array's size is no multiple of four, and it cannot grow. */
static void expect_short_array_filled(const bb_area *area) {
    enum {
        ROOM = 23
    };
    bb_simulation *run = NULL;
    assert_int_equal(
        bb_create(bb_find_algorithm(BB_TRANSPORT, "event", NULL), &scene.world, NULL, &run), BB_OK);
    assert_int_equal(bb_step(run, 400), BB_OK);
    const bb_answers all = read_sorted(run, BB_TRANSPORT, area);
    bb_item records[ROOM + 1] = {[ROOM] = {.offset = -1}};
    bb_answers some = {.records = records, .capacity = ROOM};
    assert_int_equal(bb_read(run, area, &some), BB_OK);
    assert_int_equal(some.count, ROOM);
    assert_int_equal(some.count + some.dropped, all.count);
    assert_int_equal(records[ROOM].offset, -1);
    free(all.records);
    bb_destroy(run);
}

/* Lines cross several chunks and the origin, with mixed kinds, a jam in front and gaps behind. */
static void an_area_cuts_through_lines_of_every_facing(void **state) {
    (void)state;
    draw_belts(&scene, 2, 24, "");
    for (int32_t y = -2; y <= 2; y += 2) {
        for (int32_t x = -19; x <= 13; x++) {
            set_tile(&scene, belt_tile(x, y, BB_EAST, 24));
        }
        add_source(&scene, -19, y, (uint32_t)(9 + y))->kind = UINT16_MAX;
        add_source(&scene, -15, y, 11)->has_offset = true;
        add_sink(&scene, 13, y, 9);
    }
    for (size_t turn = 0; turn < 4; turn++) {
        expect_agreement(8, 97, &(bb_area){-11, -10, 22, 21});
        expect_agreement(2, 400, &(bb_area){-1, -1, 4, 3});
        expect_short_array_filled(&(bb_area){-11, -10, 22, 21});
        rotate_belt_scene(&scene);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_of_several_longest_segments),
        cmocka_unit_test(an_area_cuts_through_lines_of_every_facing),
        cmocka_unit_test(a_line_that_changes_speed_at_every_tile),
        cmocka_unit_test(long_waits_and_many_turns_of_the_odometer),
        cmocka_unit_test(a_fast_source_on_the_longest_drained_line),
        cmocka_unit_test(a_long_loop_that_is_left_to_turn),
        cmocka_unit_test(items_join_a_jam_on_many_segments),
        cmocka_unit_test(lines_in_step_spread_their_work_over_the_ticks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

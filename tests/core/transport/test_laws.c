/* Steady rates, to the item, in every exact algorithm. */
#include "core/transport/belt_scene.h"

#include "support/testing.h"

enum {
    WARM_UP = 700,
    SPAN = 264, /* ticks: a whole number of items at every rate here */
};

static belt_scene scene;

static void count_at_sinks(void *context, const bb_handover *handover) {
    uint64_t *counts = context;
    if (handover->type == BB_HANDOVER_SINK && handover->tick > WARM_UP) {
        counts[handover->index]++;
    }
}

/* Every sink takes `items` each `ticks` on each lane. */
static void expect_rate_at(int line, uint64_t items, uint64_t ticks) {
    const bb_algorithm *algorithm = NULL;
    for (size_t i = 0; (algorithm = bb_algorithm_at(BB_TRANSPORT, i))->promise == BB_EXACT; i++) {
        uint64_t counts[MOST_FIXTURES] = {0};
        bb_options options = bb_default_options();
        options.on_handover = count_at_sinks;
        options.handover_context = counts;
        bb_simulation *simulation = NULL;
        assert_int_equal(bb_create(algorithm, &scene.world, &options, &simulation), BB_OK);
        assert_int_equal(bb_step(simulation, WARM_UP + SPAN), BB_OK);
        bb_destroy(simulation);
        for (size_t sink = 0; sink < scene.input.sink_count; sink++) {
            if (counts[sink] * ticks != SPAN * items * scene.input.lanes) {
                fail_msg("line %d, speed %d: %s gave sink %zu %llu items", line,
                         scene.tiles[0].speed, algorithm->name, sink,
                         (unsigned long long)counts[sink]);
            }
        }
    }
}

#define EXPECT_RATE(items, ticks) expect_rate_at(__LINE__, items, ticks)

static void feed_and_drain(int32_t end_x, int32_t end_y) {
    add_source(&scene, 0, 0, 1);
    add_sink(&scene, end_x, end_y, 1);
}

static void a_lane_carries_its_speed_through_anything(void **state) {
    (void)state;
    for (uint8_t speed = 8; speed <= 32; speed += 8) {
        for (uint32_t lanes = 1; lanes <= 2; lanes++) {
            draw_belts(&scene, lanes, speed, ">");
            feed_and_drain(0, 0);
            EXPECT_RATE(speed, 64);
            draw_belts(&scene, lanes, speed, "I.Ov\n...>S>");
            feed_and_drain(5, 1);
            EXPECT_RATE(speed, 64);
        }
    }
}

static void a_mixed_line_carries_what_its_slowest_belt_does(void **state) {
    (void)state;
    for (uint32_t speeds = 0; speeds < 64; speeds++) {
        draw_belts(&scene, 1, 8, ">>>");
        uint8_t slowest = 32;
        for (uint32_t i = 0; i < 3; i++) {
            scene.tiles[i].speed = 8 * (1 + (speeds >> 2 * i) % 4);
            slowest = scene.tiles[i].speed < slowest ? scene.tiles[i].speed : slowest;
        }
        feed_and_drain(2, 0);
        EXPECT_RATE(slowest, 64);
    }
}

static void a_spill_is_capped_only_by_exact_insertion_at_speed_24(void **state) {
    (void)state;
    for (uint8_t speed = 8; speed <= 32; speed += 8) {
        draw_belts(&scene, 1, speed, ">>>\n.^");
        add_source(&scene, 1, 1, 1);
        add_sink(&scene, 2, 0, 1);
        scene.input.insertion = BB_INSERT_EXACT;
        EXPECT_RATE(speed == 24 ? 20 : speed, speed == 24 ? 60 : 64);
        scene.input.insertion = BB_INSERT_WIGGLE;
        EXPECT_RATE(speed, 64);
    }
}

static void only_a_push_fills_a_thin_main_line(void **state) {
    (void)state;
    draw_belts(&scene, 1, 8, ">>>>>>\n...^");
    feed_and_drain(5, 0);
    scene.sources[0].every = 11;
    add_source(&scene, 3, 1, 1);
    scene.input.insertion = BB_INSERT_WIGGLE;
    EXPECT_RATE(1, 11);
    scene.input.insertion = BB_INSERT_PUSH;
    EXPECT_RATE(8, 64);
}

static void a_splitter_halves_a_lane_and_a_merge_fills_one(void **state) {
    (void)state;
    for (uint8_t speed = 16; speed <= 32; speed += 16) {
        draw_belts(&scene, 2, speed, "S");
        feed_and_drain(0, 0);
        add_sink(&scene, 0, 1, 1);
        EXPECT_RATE(speed, 128);
        draw_belts(&scene, 1, speed, "v\n>>\n^");
        feed_and_drain(1, 1);
        add_source(&scene, 0, 2, 1);
        EXPECT_RATE(speed, 64);
    }
}

static void a_cleared_jam_regains_its_rate(void **state) {
    (void)state;
    for (uint8_t speed = 8; speed <= 32; speed += 8) {
        draw_belts(&scene, 2, speed, ">>>");
        feed_and_drain(2, 0);
        add_edit(&scene, 100, (bb_tile){.x = 2});
        add_edit(&scene, 400, belt_tile(2, 0, BB_EAST, speed));
        EXPECT_RATE(speed, 64);
    }
}

static void a_fed_building_makes_a_batch_every_recipe_time(void **state) {
    (void)state;
    draw_belts(&scene, 1, 32, ">.>");
    feed_and_drain(2, 0);
    bb_building *building = add_building(&scene, (bb_area){1, 0, 1, 1}, 12, 2);
    scene.parts[0] = (building_parts){{{0, 0, 0}}, {{2, 0, 0}}, {{0, 2}}, {{1, 3}}};
    building->input_count = building->output_count = 1;
    building->recipe.ingredient_count = building->recipe.product_count = 1;
    EXPECT_RATE(3, 12);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lane_carries_its_speed_through_anything),
        cmocka_unit_test(a_mixed_line_carries_what_its_slowest_belt_does),
        cmocka_unit_test(a_spill_is_capped_only_by_exact_insertion_at_speed_24),
        cmocka_unit_test(only_a_push_fills_a_thin_main_line),
        cmocka_unit_test(a_splitter_halves_a_lane_and_a_merge_fills_one),
        cmocka_unit_test(a_cleared_jam_regains_its_rate),
        cmocka_unit_test(a_fed_building_makes_a_batch_every_recipe_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Every exact algorithm against the oracle, on seeded worlds with every feature. BELTBENCH_SEEDS
 * raises their number, for a campaign. */
#include "core/transport/belt_scene.h"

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

static void assert_same_items(const bb_answers *expected, const bb_simulation *simulation,
                              const bb_area *area, const char *name, uint64_t seed) {
    const bb_answers got = read_sorted(simulation, BB_TRANSPORT, area);
    const bool same = got.count == expected->count &&
                      memcmp(got.records, expected->records, got.count * sizeof(bb_item)) == 0;
    free(got.records);
    if (!same) {
        fail_msg("seed %llu: %s has other items after tick %llu", (unsigned long long)seed, name,
                 (unsigned long long)bb_tick(simulation));
    }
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
    assert_int_equal(features, BB_ALL_FEATURES & ~of_bodies);
}

/* Exact algorithms in step, which are held to the first. */
typedef struct field {
    bb_simulation *runs[8];
    const char *names[8];
    uint64_t digests[8]; /* of what on_handover was told */
    size_t count;
    uint64_t seed;
    bb_random random;
    bb_area area;
} field;

static void digest_handover(void *context, const bb_handover *handover) {
    uint64_t words[4];
    _Static_assert(sizeof words == sizeof *handover, "a handover has no padding");
    memcpy(words, handover, sizeof words);
    *(uint64_t *)context +=
        bb_mix(words[0] + bb_mix(words[1] + bb_mix(words[2] + bb_mix(words[3]))));
}

/* On `scene`, from the algorithm of this name on. */
static void line_up(field *f, uint64_t seed, const char *first) {
    *f = (field){.seed = seed, .random = bb_seed_random(seed, 1), .area = {-9, -9, 19, 19}};
    const bb_algorithm *algorithm = NULL;
    for (size_t i = 0; (algorithm = bb_algorithm_at(BB_TRANSPORT, i))->promise == BB_EXACT; i++) {
        if (f->count == 0 && strcmp(algorithm->name, first) != 0) {
            continue;
        }
        bb_options options = bb_default_options();
        options.on_handover = seed % 4 == 0 ? digest_handover : NULL;
        options.handover_context = &f->digests[f->count];
        f->names[f->count] = algorithm->name;
        assert_int_equal(bb_create(algorithm, &scene.world, &options, &f->runs[f->count++]), BB_OK);
    }
}

static void compare_field(const field *f, const bb_area *area) {
    const bb_answers expected = read_sorted(f->runs[0], BB_TRANSPORT, area);
    const bb_counters oracle = bb_read_counters(f->runs[0]);
    assert_int_equal(oracle.totals.made, oracle.objects + oracle.totals.in_buildings +
                                             oracle.totals.consumed + oracle.totals.returned);
    for (size_t i = 1; i < f->count; i++) {
        assert_same_items(&expected, f->runs[i], area, f->names[i], f->seed);
        bb_counters counters = bb_read_counters(f->runs[i]);
        counters.checks = oracle.checks;
        if (memcmp(&counters, &oracle, sizeof oracle) != 0 || f->digests[i] != f->digests[0]) {
            fail_msg("seed %llu: %s has other counters or hand-overs after tick %llu",
                     (unsigned long long)f->seed, f->names[i],
                     (unsigned long long)bb_tick(f->runs[i]));
        }
    }
    free(expected.records);
}

static bb_item random_place(field *f) {
    const bb_tile *tile = &scene.tiles[bb_random_below(&f->random, scene.world.tile_count)];
    bb_item item = {.x = tile->x, .y = tile->y, .offset = bb_random_between(&f->random, -2, 270)};
    item.x += bb_random_percent(&f->random, 10);
    item.lane = bb_random_percent(&f->random, 95) ? scene.input.lanes - 1 : 0;
    item.lane += item.lane != 0 && bb_random_percent(&f->random, 50);
    item.kind = bb_random_between(&f->random, 0, 2);
    return item;
}

/* Makes the same put, take or edit in all. */
static void meddle(field *f) {
    const bb_item asked = random_place(f);
    const bb_area near = {asked.x, asked.y, 2, 2};
    const bb_tile tile = random_belt_tile(&f->random, near, 32);
    const int32_t roll = bb_random_between(&f->random, 0, 9);
    bb_status expected = BB_OK;
    bb_item expected_item = asked;
    for (size_t i = 0; i < f->count; i++) {
        bb_item item = asked;
        bb_status status = BB_OK;
        if (roll == 0) {
            status = bb_edit(f->runs[i], &tile, 1);
        } else {
            status = roll < 6 ? bb_put(f->runs[i], &item) : bb_take(f->runs[i], &item);
        }
        if (i == 0) {
            expected = status;
            expected_item = item;
        }
        assert_int_equal(status, expected);
        assert_memory_equal(&item, &expected_item, sizeof item);
    }
}

/* Steps, reads and in some worlds meddles, and then destroys the field. */
static void play(field *f, uint64_t ticks, int32_t longest_step) {
    compare_field(f, NULL);
    const uint32_t meddling_percent = f->seed % 3 == 0 && scene.world.tile_count > 0 ? 60 : 0;
    while (bb_tick(f->runs[0]) < ticks) {
        while (bb_random_percent(&f->random, meddling_percent)) {
            meddle(f);
            compare_field(f, NULL);
        }
        const uint32_t step = bb_random_between(&f->random, 1, longest_step);
        for (size_t i = 0; i < f->count; i++) {
            assert_int_equal(bb_step(f->runs[i], step), BB_OK);
        }
        const bb_tile corner = random_belt_tile(&f->random, f->area, 8);
        const bb_area area = {corner.x - 3, corner.y - 3, corner.speed, corner.type * 3};
        compare_field(f, NULL);
        compare_field(f, &area);
    }
    for (size_t i = 0; i < f->count; i++) {
        bb_destroy(f->runs[i]);
    }
}

static void every_call_matches_the_oracle(void **state) {
    (void)state;
    for (uint64_t seed = 1001; seed <= 1000 + seeds(90); seed++) {
        field f;
        random_belt_scene(&scene, seed);
        line_up(&f, seed, "naive");
        play(&f, seed % 5 == 0 ? 4 * TICKS : TICKS, 9);
    }
}

/* Too slow for the oracle, so `segment` stands in. */
static void every_call_matches_on_longer_belts(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= seeds(150); seed++) {
        field f;
        random_roomy_scene(&scene, seed);
        line_up(&f, seed, "segment");
        play(&f, LONG_TICKS, seed % 5 == 0 ? 200 : 40);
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

/* A loop's front is the rule's one exception to facing. */
static void a_rotated_world_gives_the_rotated_answer(void **state) {
    (void)state;
    static const char *const names[] = {"keyed-grid", "gap", "event"};
    uint64_t tried = 0;
    for (uint64_t seed = 1; seed <= seeds(800) / 10; seed++) {
        random_belt_scene(&scene, seed);
        if (ever_has_loop()) {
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
                 scene.input.item_count > 60);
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
    return cmocka_run_group_tests(tests, NULL, NULL);
}

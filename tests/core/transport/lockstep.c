#include "core/transport/lockstep.h"

#include "internal/geometry.h"
#include "support/agreement.h"
#include "support/saves.h"
#include "support/testing.h"

#include <beltbench/factory.h>

#include <stdlib.h>

enum {
    MOST_RUNS = 8
};

typedef struct lockstep {
    const belt_scene *scene;
    lockstep_plan plan;
    bb_simulation *runs[MOST_RUNS];
    const bb_algorithm *algorithms[MOST_RUNS];
    uint64_t digests[MOST_RUNS]; /* of what on_handover was told */
    size_t count;
    bb_random random;
    bool changed_a_fixture;
} lockstep;

void assert_same_items(const bb_answers *expected, const bb_simulation *simulation,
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

static void digest_handover(void *context, const bb_handover *handover) {
    uint64_t words[4];
    _Static_assert(sizeof words == sizeof *handover, "a handover has no padding");
    memcpy(words, handover, sizeof words);
    *(uint64_t *)context +=
        bb_mix(words[0] + bb_mix(words[1] + bb_mix(words[2] + bb_mix(words[3]))));
}

static bb_options options_for(lockstep *all, size_t run) {
    bb_options options = bb_default_options();
    options.threads = all->plan.threads;
    options.on_handover = all->plan.seed % 4 == 0 ? digest_handover : NULL;
    options.handover_context = &all->digests[run];
    return options;
}

static void create_runs(lockstep *all) {
    const bb_algorithm *algorithm = NULL;
    for (size_t i = 0; (algorithm = bb_algorithm_at(BB_TRANSPORT, i))->promise == BB_EXACT; i++) {
        if (all->count > 0 || strcmp(algorithm->name, all->plan.first) == 0) {
            const bb_options options = options_for(all, all->count);
            all->algorithms[all->count] = algorithm;
            assert_int_equal(
                bb_create(algorithm, &all->scene->world, &options, &all->runs[all->count++]),
                BB_OK);
        }
    }
}

static void expect(const lockstep *all, size_t run, bool same, const char *what) {
    if (!same) {
        fail_msg("seed %llu: %s differs in %s after tick %llu", (unsigned long long)all->plan.seed,
                 all->algorithms[run]->name, what, (unsigned long long)bb_tick(all->runs[run]));
    }
}

static void compare_fixtures(const lockstep *all, size_t run) {
    const bb_transport_input *input = bb_fixtures(all->runs[0]);
    for (uint32_t i = 0; i < input->arm_count; i++) {
        bb_arm_status a;
        bb_arm_status b;
        expect(all, run,
               bb_get_arm(all->runs[0], i, &a) == bb_get_arm(all->runs[run], i, &b) &&
                   a.ready_tick == b.ready_tick && a.kind == b.kind && a.holds_item == b.holds_item,
               "an arm");
    }
    for (uint32_t i = 0; i < input->building_count; i++) {
        bb_building_status a;
        bb_building_status b;
        expect(all, run,
               bb_get_building(all->runs[0], i, &a) == bb_get_building(all->runs[run], i, &b) &&
                   memcmp(&a, &b, sizeof a) == 0,
               "a building");
    }
}

static void compare_runs(const lockstep *all, const bb_area *area) {
    const bb_answers expected = read_sorted(all->runs[0], BB_TRANSPORT, area);
    const bb_counters oracle = bb_read_counters(all->runs[0]);
    assert_int_equal(oracle.totals.made, oracle.objects + oracle.totals.in_buildings +
                                             oracle.totals.consumed + oracle.totals.returned);
    for (size_t i = 1; i < all->count; i++) {
        assert_same_items(&expected, all->runs[i], area, all->algorithms[i]->name, all->plan.seed);
        if (area == NULL) {
            bb_counters counters = bb_read_counters(all->runs[i]);
            counters.checks = oracle.checks;
            compare_fixtures(all, i);
            expect(all, i, memcmp(&counters, &oracle, sizeof oracle) == 0, "its counters");
            expect(all, i, all->digests[i] == all->digests[0], "its hand-overs");
        }
    }
    free(expected.records);
}

static bb_item random_place(const belt_scene *scene, bb_random *random) {
    const bb_tile *tile = &scene->tiles[bb_random_below(random, scene->world.tile_count)];
    bb_item item = {.x = tile->x, .y = tile->y, .offset = bb_random_between(random, -2, 270)};
    item.offset = bb_random_percent(random, 20) ? BB_TILE_MIDDLE : item.offset;
    item.x += bb_random_percent(random, 10);
    item.lane = bb_random_percent(random, 95) ? scene->input.lanes - 1 : 0;
    item.lane += item.lane != 0 && bb_random_percent(random, 50);
    item.kind = bb_random_between(random, 0, 2);
    return item;
}

static bb_status move_random_item(bb_simulation *run, bb_random *random, bb_item *item) {
    bb_reach reach = {item->x, item->y, item->offset, .kind = item->kind};
    reach.radius = bb_random_between(random, 0, 150);
    reach.lane = bb_random_percent(random, 50) ? BB_CENTER : (uint8_t)item->lane;
    reach.has_kind = bb_random_percent(random, 40);
    switch (bb_random_between(random, 0, 6)) {
    case 0:
        return bb_put(run, item);
    case 1:
        return bb_take(run, item);
    case 2:
        return bb_peek(run, &reach, item);
    case 3:
    case 4:
        return bb_take_near(run, &reach, item);
    default:
        return bb_insert(run, item);
    }
}

/* Places one of the scene's buildings again, or a small one beside the item's tile. */
static bb_status add_random_building(bb_simulation *run, const belt_scene *scene, bb_random *random,
                                     const bb_item *at, uint32_t *number) {
    if (scene->input.building_count > 0 && bb_random_percent(random, 50)) {
        return bb_add_building(
            run, &scene->buildings[bb_random_below(random, scene->input.building_count)], number);
    }
    const bb_facing side = (bb_facing)bb_random_between(random, 0, 3);
    const bb_port port = {at->x, at->y, (uint8_t)(bb_random_percent(random, 50) ? at->lane : 0)};
    const bb_amount amounts[] = {{at->kind, 1}, {1, 2}};
    bb_building building = {.area = {at->x + bb_facing_dx(side), at->y + bb_facing_dy(side), 1, 1},
                            .inputs = &port,
                            .outputs = &port,
                            .recipe = {&amounts[0], 0, &amounts[1], 1, 0},
                            .buffer = 2};
    building.input_count = bb_random_percent(random, 50);
    building.output_count = bb_random_percent(random, 50);
    building.recipe.ingredient_count = bb_random_percent(random, 70);
    building.recipe.ticks = bb_random_between(random, 1, 20);
    return bb_add_building(run, &building, number);
}

static bb_status change_random_fixture(bb_simulation *run, const belt_scene *scene,
                                       bb_random *random, const bb_item *at, uint32_t *number) {
    const bb_fixture_type type = (bb_fixture_type)bb_random_between(random, 0, 3);
    if (bb_random_percent(random, 40)) {
        return bb_remove_fixture(
            run, type,
            (uint32_t)bb_random_below(random, bb_fixture_limit(bb_fixtures(run), type) + 1));
    }
    const uint32_t every = bb_random_percent(random, 40) ? 1 : bb_random_between(random, 2, 40);
    const uint8_t lane = bb_random_percent(random, 50) ? BB_CENTER : (uint8_t)at->lane;
    if (type == BB_FIXTURE_SOURCE) {
        const bb_source source = {
            at->x, at->y, every, at->offset, at->kind, lane, bb_random_percent(random, 50)};
        return bb_add_source(run, &source, number);
    }
    if (type == BB_FIXTURE_SINK) {
        return bb_add_sink(run, &(bb_sink){at->x, at->y, every, lane}, number);
    }
    if (type == BB_FIXTURE_BUILDING) {
        return add_random_building(run, scene, random, at, number);
    }
    const bb_arm arm = random_arm(scene, random);
    return bb_add_arm(run, &arm, number);
}

typedef struct call_result {
    bb_status status;
    uint32_t number; /* of a fixture that was placed */
    bb_item item;
} call_result;

static call_result make_random_call(bb_simulation *run, const belt_scene *scene,
                                    bb_random *random) {
    call_result result = {.number = UINT32_MAX, .item = random_place(scene, random)};
    const int32_t roll = bb_random_between(random, 0, 9);
    if (roll == 0) {
        const bb_tile tile =
            random_belt_tile(random, (bb_area){result.item.x, result.item.y, 2, 2}, 32);
        result.status = bb_edit(run, &tile, 1);
    } else if (roll < 4) {
        result.status = change_random_fixture(run, scene, random, &result.item, &result.number);
    } else {
        result.status = move_random_item(run, random, &result.item);
    }
    return result;
}

static void make_same_call(lockstep *all) {
    const bb_random before = all->random;
    const call_result expected = make_random_call(all->runs[0], all->scene, &all->random);
    all->changed_a_fixture |= expected.number != UINT32_MAX;
    for (size_t i = 1; i < all->count; i++) {
        bb_random random = before;
        const call_result got = make_random_call(all->runs[i], all->scene, &random);
        expect(all, i, memcmp(&got, &expected, sizeof got) == 0, "the result of a call");
    }
}

/* Each run but the first goes on from the save of the one before it. The first is never loaded. */
static void pass_saves_on(lockstep *all) {
    saved_file saves[MOST_RUNS];
    for (size_t i = 0; i < all->count; i++) {
        saves[i] = save_to_memory(all->runs[i]);
        expect(all, i, are_same_files(saves[0], saves[i]), "its saved game");
    }
    /* In some worlds they play on without loading, since saving must change nothing either. */
    for (size_t i = 1; i < all->count && all->plan.seed % 7 != 0; i++) {
        const bb_options options = options_for(all, i);
        bb_destroy(all->runs[i]);
        assert_int_equal(bb_load(all->algorithms[i], saves[i - 1].bytes, saves[i - 1].size,
                                 &options, &all->runs[i], NULL),
                         BB_OK);
    }
    for (size_t i = 0; i < all->count; i++) {
        free(saves[i].bytes);
    }
    compare_runs(all, NULL);
}

void play_in_lockstep(const belt_scene *scene, lockstep_plan plan) {
    lockstep all = {.scene = scene, .plan = plan, .random = bb_seed_random(plan.seed, 1)};
    create_runs(&all);
    compare_runs(&all, NULL);
    /* A call sets alarms anew, so frequent calls would hide one that was set too late. */
    static const uint32_t call_percents[] = {60, 25, 8};
    const uint32_t call_percent = scene->world.tile_count > 0 ? call_percents[plan.seed % 3] : 0;
    uint64_t save_tick = bb_random_below(&all.random, plan.ticks * 2 / 3);
    while (bb_tick(all.runs[0]) < plan.ticks) {
        while (bb_random_percent(&all.random, call_percent)) {
            make_same_call(&all);
            compare_runs(&all, NULL);
        }
        if (bb_tick(all.runs[0]) >= save_tick) {
            while (call_percent > 0 && !all.changed_a_fixture) {
                make_same_call(&all);
            }
            pass_saves_on(&all);
            save_tick = UINT64_MAX;
        }
        const uint32_t step = bb_random_between(&all.random, 1, plan.longest_step);
        for (size_t i = 0; i < all.count; i++) {
            assert_int_equal(bb_step(all.runs[i], step), BB_OK);
        }
        const bb_tile corner = random_belt_tile(&all.random, (bb_area){-9, -9, 19, 19}, 8);
        compare_runs(&all, NULL);
        compare_runs(&all, &(bb_area){corner.x - 3, corner.y - 3, corner.speed, corner.type * 3});
    }
    for (size_t i = 0; i < all.count; i++) {
        bb_destroy(all.runs[i]);
    }
}

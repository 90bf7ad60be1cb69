/* Saving and loading. tests/released/ has two saved games of version 1, with one lane and with two.
 * Each has every kind of tile and fixture, some of them idle, unused numbers, and edits still due.
 */
#include "core/transport/belt_scene.h"

#include "internal/memory.h"
#include "support/agreement.h"
#include "support/saves.h"
#include "support/testing.h"
#include "transport/save/file.h"

#include <stdio.h>
#include <stdlib.h>

static belt_scene scene;

static const bb_algorithm *named(const char *name) {
    return bb_find_algorithm(BB_TRANSPORT, name, NULL);
}

static size_t exact_count(void) {
    size_t count = 0;
    while (bb_algorithm_at(BB_TRANSPORT, count)->promise == BB_EXACT) {
        count++;
    }
    return count;
}

static saved_file released_file(uint32_t lanes) {
    FILE *stream = fopen(lanes == 1 ? TESTS_DIR "/released/one-lane.save"
                                    : TESTS_DIR "/released/two-lanes.save",
                         "rb");
    assert_non_null(stream);
    uint8_t bytes[8192];
    const size_t size = fread(bytes, 1, sizeof bytes, stream);
    fclose(stream);
    saved_file file = {0};
    if (size <= BB_SAVE_SECTIONS_AT || size == sizeof bytes ||
        !append_to_saved_file(&file, bytes, size)) {
        abort();
    }
    return file;
}

static bb_simulation *load(const bb_algorithm *algorithm, saved_file file) {
    bb_simulation *simulation = NULL;
    bb_world_report report;
    if (bb_load(algorithm, file.bytes, file.size, NULL, &simulation, &report) != BB_OK) {
        fail_msg("%s refuses the file: %s", algorithm->name, report.message);
    }
    return simulation;
}

static void assert_refused(saved_file file, const char *cause) {
    limited_memory memory = {.allocations_left = SIZE_MAX};
    bb_options options = bb_default_options();
    options.allocator = (bb_allocator){resize_limited, &memory};
    bb_simulation *simulation = NULL;
    bb_world_report report;
    const bb_status status =
        bb_load(named("event"), file.bytes, file.size, &options, &simulation, &report);
    if (status != BB_BAD_INPUT || strstr(report.message, cause) == NULL) {
        fail_msg("expected `%s`, got %s: %s", cause, bb_status_text(status), report.message);
    }
    assert_null(simulation);
    assert_int_equal(memory.live_blocks, 0);
}

static bb_saved_game *open_game(saved_file file) {
    const bb_allocator allocator = bb_default_allocator();
    bb_saved_game *game = NULL;
    bb_world_report report;
    assert_int_equal(bb_read_sections(file.bytes, file.size, &allocator, &game, &report), BB_OK);
    return game;
}

/* Writes the game, and frees it. */
static saved_file close_game(bb_saved_game *game) {
    const bb_allocator allocator = bb_default_allocator();
    bb_records sections[BB_SECTION_COUNT];
    for (size_t i = 0; i < BB_SECTION_COUNT; i++) {
        sections[i] = (bb_records){game->records[i], game->counts[i]};
    }
    saved_file file = {0};
    assert_int_equal(bb_write_sections(sections, &allocator, append_to_saved_file, &file), BB_OK);
    bb_release(&allocator, game);
    return file;
}

/* Covers the items and counters, and does not depend on the format. */
static uint64_t digest_of(const bb_simulation *simulation) {
    const bb_answers items = read_sorted(simulation, BB_TRANSPORT, NULL);
    const bb_counters c = bb_read_counters(simulation);
    const uint64_t counts[] = {c.totals.made,         c.totals.consumed, c.totals.returned,
                               c.totals.in_buildings, c.handovers,       c.moved};
    uint64_t digest = 0;
    for (size_t i = 0; i < LENGTH(counts); i++) {
        digest = bb_mix(digest + counts[i]);
    }
    for (size_t i = 0; i < items.count; i++) {
        const bb_item *item = (const bb_item *)items.records + i;
        const uint64_t cell = (uint64_t)(uint32_t)item->x << 32 | (uint32_t)item->y;
        digest += bb_mix(bb_mix(cell) +
                         ((uint64_t)item->offset << 32 | (uint64_t)item->lane << 16 | item->kind));
    }
    free(items.records);
    return digest;
}

static uint64_t digest_of_future(bb_simulation *simulation, uint32_t ticks) {
    uint64_t digest = digest_of(simulation);
    for (uint32_t done = 0; done < ticks; done += 10) {
        assert_int_equal(bb_step(simulation, 10), BB_OK);
        digest = bb_mix(digest + digest_of(simulation));
    }
    return digest;
}

static void the_checksum_is_the_usual_crc_32(void **state) {
    (void)state;
    const uint8_t digits[] = "123456789";
    assert_int_equal(bb_crc32(0, digits, 9), 0xCBF43926);
    assert_int_equal(bb_crc32(bb_crc32(0, digits, 4), digits + 4, 5), 0xCBF43926);
}

static void the_released_files_have_every_feature(void **state) {
    (void)state;
    uint32_t state_types = 0;
    for (uint32_t lanes = 1; lanes <= 2; lanes++) {
        const saved_file file = released_file(lanes);
        bb_saved_game *game = open_game(file);
        for (size_t section = 0; section < BB_SECTION_COUNT; section++) {
            assert_true(game->counts[section] > 0);
        }
        const bb_tile_state *states = game->records[BB_SECTION_TILE_STATES];
        for (size_t i = 0; i < game->counts[BB_SECTION_TILE_STATES]; i++) {
            state_types |= 1U << states[i].type;
        }
        bb_simulation *simulation = NULL;
        bb_world_report report;
        assert_int_equal(bb_load(named("gap"), file.bytes, file.size, NULL, &simulation, &report),
                         BB_OK);
        const uint32_t unused = BB_FEATURE_ANY_BODY_SIZE | BB_FEATURE_LAYERS | BB_FEATURE_BOUNCE |
                                (lanes == 1 ? BB_FEATURE_TWO_LANES : 0);
        assert_int_equal(report.features,
                         (BB_ALL_FEATURES & ~unused) | BB_FEATURE_ARMS | BB_FEATURE_SAVES);
        bb_destroy(simulation);
        free(game);
        free(file.bytes);
    }
    assert_int_equal(state_types, (2U << BB_STATE_DEPARTED_WAY_IN) - 1);
}

/* The digests are those of the oracle's games that wrote the files, run on without a load. */
static void the_released_files_have_the_futures_that_they_had(void **state) {
    (void)state;
    static const uint64_t futures[] = {0x6B007E3580854FDE, 0xC07458DE4E6D2500};
    for (uint32_t lanes = 1; lanes <= 2; lanes++) {
        const saved_file file = released_file(lanes);
        for (size_t i = 0; i < exact_count(); i++) {
            bb_simulation *simulation = load(bb_algorithm_at(BB_TRANSPORT, i), file);
            const saved_file again = save_to_memory(simulation);
            assert_true(are_same_files(again, file));
            assert_int_equal(digest_of_future(simulation, 600), futures[lanes - 1]);
            free(again.bytes);
            bb_destroy(simulation);
        }
        free(file.bytes);
    }
}

/* Places or removes a fixture near a tile, and returns the status and the number as one value. */
static uint64_t change_a_fixture(bb_simulation *simulation, bb_random random) {
    const bb_tile *at = &scene.tiles[bb_random_below(&random, scene.world.tile_count)];
    const bb_tile *to = &scene.tiles[bb_random_below(&random, scene.world.tile_count)];
    const uint32_t every = bb_random_between(&random, 1, 30);
    const bb_amount product = {1, 2};
    const bb_port output = {at->x, at->y, BB_CENTER};
    const bb_building mine = {{at->x, at->y - 1, 1, 1},      NULL, 0, &output, 1,
                              {NULL, 0, &product, 1, every}, 2};
    const bb_arm arm = {at->x, at->y, to->x, to->y, every, .has_to = every % 5 != 0};
    uint32_t number = 0;
    bb_status status = BB_OK;
    switch (bb_random_below(&random, 7)) {
    case 0:
        status = bb_add_source(simulation, &(bb_source){at->x, at->y, .every = every}, &number);
        break;
    case 1:
        status = bb_add_sink(simulation, &(bb_sink){at->x, at->y, .every = every}, &number);
        break;
    case 2:
        status = bb_add_building(simulation, &mine, &number);
        break;
    case 3:
    case 4:
        status = bb_add_arm(simulation, &arm, &number);
        break;
    default:
        status = bb_remove_fixture(simulation, (bb_fixture_type)(every % 4), every / 10);
    }
    return (uint64_t)status << 32 | number;
}

/* One game is never loaded. The other is saved at each stop, and loaded under the next algorithm.
 */
static void a_game_that_is_passed_round_stays_the_same(void **state) {
    (void)state;
    const char *asked = getenv("BELTBENCH_SEEDS");
    for (uint64_t seed = 1; seed <= (asked != NULL ? strtoull(asked, NULL, 10) : 60); seed++) {
        random_belt_scene(&scene, seed);
        bb_simulation *steady = NULL;
        bb_simulation *passed = NULL;
        assert_int_equal(bb_create(named("keyed-grid"), &scene.world, NULL, &steady), BB_OK);
        assert_int_equal(bb_create(named("event"), &scene.world, NULL, &passed), BB_OK);
        bb_random random = bb_seed_random(seed, 1);
        for (uint64_t stop = 0; stop < 12; stop++) {
            for (uint64_t i = 0; i < 3 && scene.world.tile_count > 0; i++) {
                const bb_random change = bb_seed_random(seed, 2 + 3 * stop + i);
                assert_int_equal(change_a_fixture(passed, change),
                                 change_a_fixture(steady, change));
            }
            const uint32_t ticks = bb_random_between(&random, 0, 30);
            assert_int_equal(bb_step(steady, ticks), BB_OK);
            assert_int_equal(bb_step(passed, ticks), BB_OK);
            const saved_file expected = save_to_memory(steady);
            const saved_file got = save_to_memory(passed);
            if (!are_same_files(expected, got)) {
                fail_msg("seed %u: the games differ at stop %u", (unsigned)seed, (unsigned)stop);
            }
            bb_destroy(passed);
            passed = load(bb_algorithm_at(BB_TRANSPORT, (seed + stop) % exact_count()), got);
            free(expected.bytes);
            free(got.bytes);
            assert_int_equal(digest_of(passed), digest_of(steady));
        }
        bb_destroy(steady);
        bb_destroy(passed);
    }
}

static void delay(uint64_t *tick, uint64_t ticks) {
    *tick += *tick != 0 ? ticks : 0;
}

static saved_file delayed(saved_file file, uint64_t ticks) {
    bb_saved_game *game = open_game(file);
    const struct {
        bb_section section;
        size_t offset;
    } timers[] = {{BB_SECTION_HEAD, offsetof(bb_save_head, state.tick)},
                  {BB_SECTION_EDITS, offsetof(bb_scheduled_edit, tick)},
                  {BB_SECTION_SOURCE_TICKS, 0},
                  {BB_SECTION_SINK_TICKS, 0},
                  {BB_SECTION_BUILDING_STATUSES, offsetof(bb_building_status, finish_tick)},
                  {BB_SECTION_ARM_STATUSES, offsetof(bb_arm_status, ready_tick)}};
    for (size_t i = 0; i < LENGTH(timers); i++) {
        const bb_section section = timers[i].section;
        for (size_t j = 0; j < game->counts[section]; j++) {
            delay((void *)((char *)game->records[section] + j * bb_format_of(section)->size +
                           timers[i].offset),
                  ticks);
        }
    }
    return close_game(game);
}

static void a_very_old_game_runs_as_a_young_one(void **state) {
    (void)state;
    static const uint64_t ages[] = {UINT64_C(1) << 16, UINT64_C(1) << 31, UINT64_C(1) << 32,
                                    UINT64_C(1) << 47};
    const saved_file file = released_file(2);
    bb_simulation *young = load(named("naive"), file);
    const uint64_t start = bb_tick(young);
    const uint64_t expected = digest_of_future(young, 200);
    bb_destroy(young);
    for (size_t age = 0; age < LENGTH(ages); age++) {
        const saved_file later = delayed(file, ages[age] - start - 50);
        for (size_t i = 0; i < exact_count(); i++) {
            bb_simulation *old = load(bb_algorithm_at(BB_TRANSPORT, i), later);
            assert_int_equal(digest_of_future(old, 200), expected);
            assert_int_equal(bb_tick(old), ages[age] + 150);
            bb_destroy(old);
        }
        free(later.bytes);
    }
    free(file.bytes);
}

static void a_cut_altered_or_newer_file_is_refused(void **state) {
    (void)state;
    saved_file file = released_file(1);
    assert_refused((saved_file){NULL, 0}, "cut short");
    for (size_t i = 0; i < file.size; i++) {
        assert_refused((saved_file){file.bytes, i}, "cut short");
        const bool in_size = i >= BB_SAVE_SIZE_AT && i < BB_SAVE_SECTIONS_AT;
        file.bytes[i] ^= 1U << i % 8;
        assert_refused(file, i < BB_SAVE_VERSION_AT ? "not a saved game"
                             : in_size              ? "should have"
                                                    : "altered");
        file.bytes[i] ^= 1U << i % 8;
    }
    file.bytes[BB_SAVE_VERSION_AT]++;
    reseal(file);
    assert_refused(file, "of version 2, and this library reads only version 1");
    file.bytes[BB_SAVE_VERSION_AT]--;
    assert_true(append_to_saved_file(&file, "x", 1));
    assert_refused(file, "too long");
    reseal(file);
    assert_refused(file, "bytes after its last section");
    memset(file.bytes + BB_SAVE_SECTIONS_AT, 0xFF, BB_SAVE_COUNT_BYTES);
    reseal(file);
    assert_refused(file, "settings run past its end");
    free(file.bytes);
}

/* With the checksum made right again, a change either is refused or gives another sound game. */
static void no_altered_byte_makes_an_algorithm_misbehave(void **state) {
    (void)state;
    bb_random random = bb_seed_random(1, 1);
    size_t tried = 0;
    size_t loaded = 0;
    for (uint32_t lanes = 1; lanes <= 2; lanes++) {
        const saved_file file = released_file(lanes);
        for (size_t i = BB_SAVE_SECTIONS_AT; i < file.size;
             i += bb_random_between(&random, 1, 9), tried++) {
            const uint8_t old = file.bytes[i];
            file.bytes[i] +=
                bb_random_percent(&random, 60) ? 1 : bb_random_between(&random, 2, 255);
            reseal(file);
            bool was_loaded = false;
            const char *fault = fault_in_resuming(file, 6, &was_loaded);
            if (fault != NULL) {
                fail_msg("%u lanes, byte %zu as %u: %s", lanes, i, file.bytes[i], fault);
            }
            loaded += was_loaded;
            file.bytes[i] = old;
        }
        free(file.bytes);
    }
    assert_in_range(loaded, tried / 10, tried - tried / 10);
}

/* The records of a game, by type. */
typedef struct parts {
    bb_saved_game *game;
    bb_belt_state *state;
    bb_scheduled_edit *edits;
    bb_source *sources;
    uint64_t *source_ticks, *sink_ticks;
    bb_building_status *buildings;
    bb_arm_status *arms;
    uint32_t *unused_sources;
    bb_item *items;
} parts;

static parts parts_of(saved_file file) {
    bb_saved_game *game = open_game(file);
    void *const *r = game->records;
    return (parts){game,
                   &((bb_save_head *)r[BB_SECTION_HEAD])->state,
                   r[BB_SECTION_EDITS],
                   r[BB_SECTION_SOURCES],
                   r[BB_SECTION_SOURCE_TICKS],
                   r[BB_SECTION_SINK_TICKS],
                   r[BB_SECTION_BUILDING_STATUSES],
                   r[BB_SECTION_ARM_STATUSES],
                   r[BB_SECTION_UNUSED + BB_FIXTURE_SOURCE],
                   r[BB_SECTION_ITEMS]};
}

static void assert_game_is_refused(bb_saved_game *game, const char *cause) {
    const saved_file file = close_game(game);
    assert_refused(file, cause);
    free(file.bytes);
}

/* It needs `file` and `p` in scope. */
#define REFUSED(change, cause) (p = parts_of(file), (change), assert_game_is_refused(p.game, cause))

/* In the released files, number 0 of each type is at work, and number 1 is unused. */
static void impossible_fixtures_are_refused(void **state) {
    (void)state;
    const saved_file file = released_file(1);
    parts p;
    REFUSED(p.source_ticks[0] = p.state->tick + p.sources[0].every + 1, "has a timer");
    REFUSED(p.source_ticks[1] = p.state->tick, "has a timer");
    REFUSED(p.source_ticks[2] = p.state->tick, "has a timer");
    REFUSED(p.sink_ticks[0] = UINT64_MAX, "has a timer");
    REFUSED(p.buildings[0].finish_tick = p.state->tick, "has a timer");
    REFUSED(p.buildings[0].finish_tick = 2 * p.state->tick, "has a timer");
    REFUSED(p.buildings[1].finish_tick = p.state->tick + 1, "has a timer");
    REFUSED(p.buildings[0].ingredients[0] = 1000, "more than its buffer");
    REFUSED(p.buildings[0].products[0] = 3, "more than its buffer");
    REFUSED(p.buildings[0].products[7] = 1, "more than its buffer");
    REFUSED(p.buildings[0].input_turn = 2, "a port that it lacks");
    REFUSED(p.buildings[0].output_turn = 2, "a port that it lacks");
    REFUSED(p.arms[0].ready_tick = 2 * p.state->tick, "has a timer");
    REFUSED(p.arms[1].ready_tick = 1, "has a timer");
    REFUSED(p.arms[0].ready_tick = 0, "cannot have taken");
    REFUSED(p.arms[0].kind++, "cannot have taken");
    REFUSED(p.arms[0].holds_item = false, "before the end of its swing");
    REFUSED(p.arms[1].kind = 1, "has a kind of item");
    REFUSED(p.sources[1].x = 1, "unused numbers of sources");
    REFUSED(p.unused_sources[0] = 0, "unused numbers of sources");
    REFUSED(p.unused_sources[0] = p.unused_sources[1], "unused numbers of sources");
    REFUSED(p.unused_sources[0] = UINT32_MAX, "unused numbers of sources");
    REFUSED(p.game->counts[BB_SECTION_UNUSED + BB_FIXTURE_ARM] = 0, "unused numbers of arms");
    REFUSED(p.game->counts[BB_SECTION_PORTS]--, "too few ports");
    REFUSED(p.game->counts[BB_SECTION_ARM_STATUSES]--, "too few states of arms");
    REFUSED(memset(&p.sources[0].has_offset, 2, 1), "neither 0 nor 1");
    free(file.bytes);
}

static void impossible_totals_and_items_are_refused(void **state) {
    (void)state;
    const saved_file file = released_file(2);
    parts p;
    REFUSED(p.game->counts[BB_SECTION_HEAD] = 0, "too few settings");
    REFUSED(p.state->tick = UINT64_C(1) << 48, "2^48");
    REFUSED(p.edits[0].tick = p.state->tick, "a tick that has passed");
    REFUSED(p.state->totals.made++, "not all accounted for");
    REFUSED((p.state->totals.consumed += 1ULL << 63, p.state->totals.returned += 1ULL << 63),
            "not all accounted for");
    REFUSED((p.state->totals.made++, p.state->totals.in_buildings++),
            "what the buildings and arms hold");
    REFUSED(p.state->standing = p.state->totals.made + 1, "stood still");
    REFUSED(p.items[1] = p.items[0], "is closer than");
    REFUSED(p.items[0].offset = 60000, "off the end of its lane");
    free(file.bytes);
}

/* Each case is the only state of a tile in a small world, or is listed twice. */
static void impossible_states_of_tiles_are_refused(void **state) {
    (void)state;
    static const struct {
        bb_tile_state state;
        const char *cause; /* NULL if it is possible */
    } cases[] = {
        {{3, 0, -8, BB_STATE_DEPARTED, 0}, NULL},
        {{3, 0, 62, BB_STATE_DEPARTED, 0}, NULL},
        {{3, 0, -9, BB_STATE_DEPARTED, 0}, "out of range"},
        {{3, 0, 63, BB_STATE_DEPARTED, 0}, "out of range"},
        {{3, 0, 0, BB_STATE_DEPARTED, 1}, "not there"},
        {{9, 9, 0, BB_STATE_DEPARTED, 0}, "not there"},
        {{2, 0, 0, BB_STATE_DEPARTED, 0}, "does not end a chain"},
        {{1, 0, 0, BB_STATE_DEPARTED, 0}, "does not end a chain"},
        {{5, 0, 0, BB_STATE_DEPARTED, 0}, "does not end a chain"},
        {{1, 1, 0, BB_STATE_DEPARTED, 0}, NULL},
        {{1, 0, 0, BB_STATE_DEPARTED_WAY_IN, 0}, NULL},
        {{3, 0, 0, BB_STATE_DEPARTED_WAY_IN, 0}, "does not end a chain"},
        {{0, 0, 0, BB_STATE_SIDE_TURN, 0}, NULL},
        {{0, 0, 1, BB_STATE_SIDE_TURN, 0}, "cannot have"},
        {{1, 0, 0, BB_STATE_SIDE_TURN, 0}, "cannot have"},
        {{1, 0, 0, BB_STATE_INPUT_TURN, 0}, NULL},
        {{1, 1, 0, BB_STATE_INPUT_TURN, 0}, "cannot have"},
        {{0, 0, 0, BB_STATE_OUTPUT_TURN, 0}, "cannot have"},
        {{0, 0, 0, 9, 0}, "unknown type"},
    };
    draw_belts(&scene, 1, 8, ">S>>.>v\n.....^<");
    for (size_t i = 0; i < LENGTH(cases); i++) {
        const bb_tile_state twice[] = {cases[i].state, cases[i].state};
        bb_belt_state resume = {.tick = 5, .tile_states = twice, .tile_state_count = 1};
        scene.input.resume = &resume;
        bb_world_report report;
        const bb_status status = bb_check_world(&scene.world, NULL, &report);
        if (cases[i].cause != NULL ? strstr(report.message, cases[i].cause) == NULL
                                   : status != BB_OK) {
            fail_msg("case %zu: %s: %s", i, bb_status_text(status), report.message);
        }
        resume.tile_state_count = 2;
        assert_int_equal(bb_check_world(&scene.world, NULL, &report), BB_BAD_INPUT);
        resume = (bb_belt_state){.tile_states = twice, .tile_state_count = 1};
        assert_int_equal(bb_check_world(&scene.world, NULL, &report), BB_BAD_INPUT);
    }
}

static void running_out_of_memory_leaks_nothing(void **state) {
    (void)state;
    const saved_file file = released_file(2);
    for (size_t i = 0; i < exact_count(); i++) {
        limited_memory memory = {.refused = true};
        for (size_t allowed = 0; memory.refused; allowed++) {
            memory = (limited_memory){.allocations_left = allowed};
            bb_options options = bb_default_options();
            options.allocator = (bb_allocator){resize_limited, &memory};
            bb_simulation *simulation = NULL;
            bb_world_report report;
            bb_status status = bb_load(bb_algorithm_at(BB_TRANSPORT, i), file.bytes, file.size,
                                       &options, &simulation, &report);
            assert_string_equal(report.message, status == BB_OK ? "" : "out of memory");
            saved_file again = {0};
            status = status == BB_OK ? bb_save(simulation, append_to_saved_file, &again) : status;
            assert_int_equal(status, memory.refused ? BB_OUT_OF_MEMORY : BB_OK);
            assert_true(memory.refused ? again.size == 0 : are_same_files(again, file));
            bb_destroy(simulation);
            free(again.bytes);
            assert_int_equal(memory.live_blocks, 0);
        }
    }
    free(file.bytes);
}

static bool refuse_bytes(void *calls, const void *bytes, size_t size) {
    (void)bytes, (void)size;
    ++*(int *)calls;
    return false;
}

static void a_failed_write_ends_the_save_and_leaves_the_game(void **state) {
    (void)state;
    const saved_file file = released_file(1);
    bb_simulation *simulation = load(named("event"), file);
    int calls = 0;
    assert_int_equal(bb_save(simulation, refuse_bytes, &calls), BB_BLOCKED);
    assert_int_equal(calls, 1);
    const saved_file again = save_to_memory(simulation);
    assert_true(are_same_files(again, file));
    bb_destroy(simulation);
    free(again.bytes);
    free(file.bytes);
}

static void a_game_of_many_buffers_is_saved_whole(void **state) {
    (void)state;
    draw_belts(&scene, 2, 16, "");
    scene.input.spacing = 16;
    for (int32_t x = 0; x < 500; x++) {
        set_tile(&scene, belt_tile(x, 0, BB_EAST, 16));
    }
    add_source(&scene, 0, 0, 1);
    bb_simulation *saver = NULL;
    assert_int_equal(bb_create(named("event"), &scene.world, NULL, &saver), BB_OK);
    assert_int_equal(bb_step(saver, 7000), BB_OK);
    const saved_file file = save_to_memory(saver);
    assert_true(file.size > 2 << 16);
    bb_simulation *loaded = load(named("gap"), file);
    free(file.bytes);
    assert_int_equal(digest_of_future(loaded, 20), digest_of_future(saver, 20));
    bb_destroy(saver);
    bb_destroy(loaded);
}

static void an_algorithm_that_cannot_save_is_not_asked_to(void **state) {
    (void)state;
    const saved_file file = released_file(1);
    bb_algorithm older = *named("gap");
    older.features &= ~(uint32_t)BB_FEATURE_SAVES;
    bb_simulation *simulation = NULL;
    bb_world_report report;
    assert_int_equal(bb_load(&older, file.bytes, file.size, NULL, &simulation, &report),
                     BB_UNSUPPORTED);
    assert_string_equal(report.message, "the algorithm lacks the feature saves");
    assert_int_equal(
        bb_load(bb_algorithm_at(BB_PAIRS, 0), file.bytes, file.size, NULL, &simulation, &report),
        BB_BAD_INPUT);
    assert_string_equal(report.message, "the algorithm is not one for transport");
    draw_belts(&scene, 1, 8, ">");
    assert_int_equal(bb_create(&older, &scene.world, NULL, &simulation), BB_OK);
    assert_int_equal(bb_save(simulation, append_to_saved_file, NULL), BB_UNSUPPORTED);
    bb_destroy(simulation);
    free(file.bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_checksum_is_the_usual_crc_32),
        cmocka_unit_test(the_released_files_have_every_feature),
        cmocka_unit_test(the_released_files_have_the_futures_that_they_had),
        cmocka_unit_test(a_game_that_is_passed_round_stays_the_same),
        cmocka_unit_test(a_very_old_game_runs_as_a_young_one),
        cmocka_unit_test(a_cut_altered_or_newer_file_is_refused),
        cmocka_unit_test(no_altered_byte_makes_an_algorithm_misbehave),
        cmocka_unit_test(impossible_fixtures_are_refused),
        cmocka_unit_test(impossible_totals_and_items_are_refused),
        cmocka_unit_test(impossible_states_of_tiles_are_refused),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
        cmocka_unit_test(a_failed_write_ends_the_save_and_leaves_the_game),
        cmocka_unit_test(a_game_of_many_buffers_is_saved_whole),
        cmocka_unit_test(an_algorithm_that_cannot_save_is_not_asked_to),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

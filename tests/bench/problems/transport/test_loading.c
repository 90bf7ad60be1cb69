#include "bench/scenario/loaded.h"
#include "problems/transport/transport.h"
#include "support/testing.h"

#define HEAD "problem: transport\n"
#define LINE HEAD "map: |\n  >>>\n" /* further keys start on line 4 */
#define FED HEAD "map: |\n  S>>X\n"

enum {
    MOST_ITEMS = 4096
};

typedef struct haul {
    bb_item items[MOST_ITEMS];
    size_t count;
} haul;

static bool collect(void *context, const bb_item *items, size_t count) {
    haul *haul = context;
    assert_true(haul->count + count <= MOST_ITEMS);
    memcpy(haul->items + haul->count, items, count * sizeof *items);
    haul->count += count;
    return true;
}

static const haul *items_of(const char *yaml) {
    static haul haul;
    haul.count = 0;
    loaded loaded;
    load_good_yaml(&loaded, yaml);
    assert_true(bb_visit_items(loaded.scenario.world.transport, collect, &haul));
    assert_int_equal(haul.count, loaded.scenario.object_count);
    unload(&loaded);
    return &haul;
}

static int32_t position_of(const haul *haul, size_t index) {
    return haul->items[index].x * BB_TILE_LENGTH + haul->items[index].offset;
}

static void fill_spreads_evenly_and_rounds_down(void **state) {
    (void)state;
    const haul *haul = items_of(LINE "items: {fill: 0.45}\n");
    const int32_t expected[] = {0, 153, 307, 460, 614};
    assert_int_equal(haul->count, LENGTH(expected));
    for (size_t i = 0; i < LENGTH(expected); i++) {
        assert_int_equal(position_of(haul, i), expected[i]);
    }
    /* 0.29 * 100 is just under 29 in floating point. */
    assert_int_equal(
        items_of(HEAD "generate: {kind: lines, lines: 1, length: 25}\nitems: {fill: 0.29}\n")
            ->count,
        29);
    /* The lanes of this ring are 4 * 106 and 4 * 295 long. */
    assert_int_equal(items_of(HEAD "lanes: 2\nmap: |\n  >v\n  ^<\nitems: {fill: 1}\n")->count,
                     6 + 18);
}

static void count_is_shared_out_by_room(void **state) {
    (void)state;
    const haul *haul = items_of(HEAD "map: |\n  >>>\n  >\nitems: {count: 8}\n");
    assert_int_equal(haul->count, 8);
    assert_int_equal(haul->items[5].y, 0);
    assert_int_equal(haul->items[6].y, 1);
}

static void gaps_kinds_and_phases_vary(void **state) {
    (void)state;
    const haul *haul = items_of(HEAD "generate: {kind: lines, lines: 1, length: 50}\n"
                                     "items: {fill: 0.7, gaps: irregular, kind: [a, b]}\n");
    size_t closed = 0;
    size_t changes = 0;
    for (size_t i = 1; i < haul->count; i++) {
        closed += position_of(haul, i) - position_of(haul, i - 1) == BB_DEFAULT_SPACING;
        changes += haul->items[i].kind != haul->items[i - 1].kind;
    }
    assert_in_range(closed, haul->count / 4, haul->count * 3 / 4);
    assert_in_range(changes, haul->count / 4, haul->count * 3 / 4);
    haul = items_of(HEAD "generate: {kind: lines, lines: 200, length: 1}\n"
                         "items: {fill: 1, phase: random}\n");
    uint32_t ticks_in_use = 0;
    for (size_t i = 0; i < haul->count; i += 4) {
        ticks_in_use |= 1U << (haul->items[i].offset / 8);
    }
    assert_int_equal(ticks_in_use, 0xFF);
}

static void marks_serve_every_belt_that_they_should(void **state) {
    (void)state;
    loaded loaded;
    load_good_yaml(&loaded, HEAD "legend: {s: {type: splitter, facing: south}}\n"
                                 "map: |\n  .^.\n  <S>\n  ..s\n  >X<\n");
    const bb_transport_input *input = loaded.scenario.world.transport;
    assert_int_equal(input->source_count, 4);
    assert_int_equal(input->sink_count, 3);
    assert_int_equal(input->sinks[0].y, 2);
    unload(&loaded);
}

static void edits_are_sorted_by_tick_only(void **state) {
    (void)state;
    loaded loaded;
    load_good_yaml(&loaded, FED "edits: [{tick: 9, at: [3, 1], type: wall}, "
                                "{tick: 2, at: [2, 1], type: wall}, "
                                "{tick: 2, at: [1, 1], type: wall}]\n");
    const bb_scheduled_edit *edits = loaded.scenario.world.transport->edits;
    assert_int_equal(edits[0].tile.x, 2);
    assert_int_equal(edits[1].tile.x, 1);
    assert_int_equal(edits[2].tick, 9);
    unload(&loaded);
}

static void generators_make_what_they_say(void **state) {
    (void)state;
    loaded loaded;
    load_good_yaml(&loaded, HEAD "lanes: 2\nitems: {count: 20000}\n"
                                 "generate: {kind: factory, belts: {per_item: 0.25}, edits: 2}\n");
    const uint32_t foreign = BB_FEATURE_ANY_BODY_SIZE | BB_FEATURE_LAYERS | BB_FEATURE_BOUNCE |
                             BB_FEATURE_NEGATIVE_COORDINATES;
    assert_int_equal(loaded.scenario.features, BB_ALL_FEATURES & ~foreign);
    assert_int_equal(loaded.scenario.object_count, 20000);
    assert_in_range(loaded.scenario.world.tile_count, 5000, 5200);
    unload(&loaded);
    load_good_yaml(&loaded, HEAD "generate: {kind: loops, belts: 500}\nitems: {fill: 1}\n");
    assert_int_equal(loaded.scenario.features,
                     BB_FEATURE_LOOPS | BB_FEATURE_CURVES | BB_FEATURE_MIXED_SPEEDS);
    assert_in_range(loaded.scenario.world.tile_count, 500, 503);
    unload(&loaded);
}

static void a_third_of_the_factory_stays_backed_up(void **state) {
    (void)state;
    loaded loaded;
    load_good_yaml(&loaded, HEAD "lanes: 2\nitems: {count: 50000, kind: [iron, copper, coal]}\n"
                                 "generate: {kind: factory, belts: {per_item: 0.21}}\n");
    bb_simulation *simulation = NULL;
    assert_int_equal(bb_create(bb_find_algorithm(BB_TRANSPORT, "event", NULL),
                               &loaded.scenario.world, NULL, &simulation),
                     BB_OK);
    for (uint32_t ticks = 100; ticks <= 3000; ticks *= 30) {
        assert_int_equal(bb_step(simulation, ticks), BB_OK);
        const bb_counters counters = bb_read_counters(simulation);
        assert_in_range(100 * counters.moved / counters.objects, 55, 80);
    }
    bb_destroy(simulation);
    unload(&loaded);
}

#define MINE "recipe: {out: {ore: 1}, ticks: 5}"

static void impossible_layouts_name_their_place(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {LINE, "s.yaml:1:1", "there are no items"},
        {HEAD "sources: [{at: [0, 0]}]\n", "s.yaml:1:1", "there are no belts"},
        {LINE "sources:\n- {at: [0, 0]}\n- {at: [0, 1]}\n", "s.yaml:6:3",
         "[0, 1] is not on a belt"},
        {LINE "sources: [{at: [0, 0], offset: 256}]\n", "s.yaml:4:11", "past the end"},
        {LINE "sources: [{at: [0, 0], lane: left}]\n", "s.yaml:4:30", "set `lanes: 2`"},
        {FED "sinks: [{at: [1, 0]}]\n", "s.yaml:4:9", "not at the end of a chain"},
        {HEAD "map: |\n  S>>\n  ..X\n", "s.yaml:4:5", "no belt faces the `X` at [2, 1]"},
        {HEAD "map: |\n  S<<\n", "s.yaml:3:3", "no belt leads straight away from"},
        {LINE "items:\n- {at: [0, 0], offset: 250}\n- {at: [1, 0], offset: 57}\n", "s.yaml:6:3",
         "closer than 64"},
        {LINE "lanes: 2\nitems: [{at: [0, 0]}]\n", "s.yaml:5:9", "needs a lane"},
        {LINE "items: {count: 13}\n", "s.yaml:4:16", "room for 12"},
        {LINE "items: {fill: 1.5}\n", "s.yaml:4:15", "`fill`"},
        {LINE "items: {fill: 1, count: 2}\n", "s.yaml:4:8", "not both"},
        {LINE "items: 5\n", "s.yaml:4:8", "{count: 100}"},
        {FED "speed: 32\nspacing: 16\n", "s.yaml:3:4", "above the spacing"},
        {LINE "items: {fill: 1}\nbuildings:\n- {at: [0, 1], size: [2, 2], " MINE "}\n"
              "- {at: [1, 2], " MINE "}\n",
         "s.yaml:7:3", "overlaps another"},
        {FED "buildings: [{at: [1, 0], " MINE "}]\n", "s.yaml:", "[1, 0]"},
        {FED "buildings: [{at: [1, 1], outputs: [[5, 5]], " MINE "}]\n", "s.yaml:4:13",
         "share an edge"},
        {FED "buildings: [{at: [1, 1], outputs: [1, 0], " MINE "}]\n", "s.yaml:4:35", "[[2, 0]]"},
        {FED "buildings: [{at: [1, 1], " MINE "}]\nedits:\n- {tick: 9, at: [0, 5], type: wall}\n"
             "- {tick: 3, at: [1, 1], type: belt, facing: east}\n",
         "s.yaml:7:3", "building"},
        {FED "edits: [{at: [1, 0], type: empty}]\n", "s.yaml:4:9", "needs the key `tick`"},
        {HEAD "generate: {kind: loops, belts: {per_item: 1}}\n", "s.yaml:2:32", "{count: N}"},
        {HEAD "generate: {kind: lines, lines: 9000000}\n", "s.yaml:2:11", "more than"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        assert_yaml_refused(cases[i][0], cases[i][1], cases[i][2]);
    }
}

static void facts_that_say_nothing_are_refused(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {FED "expect: [{sink: [3, 0], items_per_s: 1}]\n", "name the belt's tile"},
        {FED "expect: [{sink: [2, 0]}]\n", "either `items_per_s` or `items`"},
        {FED "expect: [{items_per_s: 1}]\n", "needs a `sink`, a `source` or an `arm`"},
        {FED "expect: [{sink: [2, 0], kind: gold, items: 0}]\n", "no kind `gold`"},
        {FED "expect: [{sink: [2, 0], after: 600, items: 0}]\n", "there are no ticks"},
        {FED "expect: [{tick: 3}]\n", "expects nothing"},
        {FED "expect: [{at: [1, 0], made: 3}]\n", "only narrow down `items`"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        assert_yaml_refused(cases[i][0], "s.yaml:4:", cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fill_spreads_evenly_and_rounds_down),
        cmocka_unit_test(count_is_shared_out_by_room),
        cmocka_unit_test(gaps_kinds_and_phases_vary),
        cmocka_unit_test(marks_serve_every_belt_that_they_should),
        cmocka_unit_test(edits_are_sorted_by_tick_only),
        cmocka_unit_test(generators_make_what_they_say),
        cmocka_unit_test(a_third_of_the_factory_stays_backed_up),
        cmocka_unit_test(impossible_layouts_name_their_place),
        cmocka_unit_test(facts_that_say_nothing_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

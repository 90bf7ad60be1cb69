#include "bench/load/imported.h"
#include "support/testing.h"

#include <beltbench/transport.h>

#include <string.h>

#define V0_17 "73019621376"
#define V1_1 "281479275675648"
#define V2_0 "562949954076673"

#define ENTITY(name, x, y, rest) "{'name':'" name "','position':{'x':" #x ",'y':" #y "}" rest "}"
#define BELT(x, y, direction) ENTITY("transport-belt", x, y, ",'direction':" #direction)
#define BLUEPRINT(version, entities)                                                               \
    "{'blueprint':{'version':" version ",'entities':[" entities "]}}"
#define LABELLED(label, x) "{'blueprint':{'label':'" label "','entities':[" BELT(x, 0, 0) "]}}"
#define BOOK(label, items) "{'blueprint_book':{'label':'" label "','blueprints':[" items "]}}"

/* Good until the next call. */
static char *packed(const char *json) {
    static text string;
    text_clear(&string);
    text_add(&string, "0");
    const char *source = quoted("%s", json);
    add_deflated_base64(&string, source, strlen(source));
    return string.bytes;
}

static void each_version_has_its_directions_and_centres(void **state) {
    (void)state;
    assert_level(packed(BLUEPRINT(V0_17, BELT(-1, 0, 2) "," BELT(0, 0, 4))), "", "-1,0 >v");
    assert_level(packed(BLUEPRINT(V0_17, BELT(-0.5, 0, 2) "," BELT(0.5, 0, 6))), "", "-1,0 ><");
    assert_level(packed(BLUEPRINT(V1_1, BELT(-0.5, 0.5, 2) "," BELT(0.5, 0.5, 4))), "", "-1,0 >v");
    assert_level(packed(BLUEPRINT(V2_0, BELT(-0.5, 0.5, 4) "," BELT(0.5, 0.5, 8))), "", "-1,0 >v");
    assert_level(quoted(BLUEPRINT(V2_0, BELT(0.5, 0.5, 12))), "", "0,0 <");
}

static void a_splitter_stands_at_its_left_half(void **state) {
    (void)state;
    assert_level(packed(BLUEPRINT(V1_1, ENTITY("splitter", 1, 0.5, ""))), "", "0,0 s");
    assert_level(packed(BLUEPRINT(V1_1, ENTITY("splitter", 1, 0.5, ",'direction':4"))), "",
                 "1,0 s");
    assert_level(packed(BLUEPRINT(V1_1, ENTITY("splitter", 0.5, 1, ",'direction':2"))), "",
                 "0,0 s");
    assert_level(packed(BLUEPRINT(V1_1, ENTITY("splitter", 0.5, 1, ",'direction':6"))), "",
                 "0,1 s");
}

static void tiers_priorities_and_filters_are_kept(void **state) {
    (void)state;
    loaded level;
    load_level(&level, "level",
               packed("{'blueprint':{'entities':["
                      "{'name':'fast-splitter','position':{'x':0.5,'y':0},'filter':'coal',"
                      "'input_priority':'right'},"
                      "{'name':'turbo-splitter','position':{'x':2.5,'y':0},"
                      "'filter':{'name':'wood'},'output_priority':'right'},"
                      "{'name':'express-splitter','position':{'x':4.5,'y':0},'filter':{}}]}}"),
               "speed=3");
    assert_tiles(&level.scenario, "0,0 s.s.s");
    const bb_tile *tiles = level.scenario.tiles;
    assert_true(tiles[0].speed == 16 && tiles[1].speed == 32 && tiles[2].speed == 24);
    assert_true(tiles[0].input_priority == BB_RIGHT && tiles[0].output_priority == BB_LEFT);
    assert_true(tiles[1].input_priority == BB_CENTER && tiles[1].output_priority == BB_RIGHT);
    assert_string_equal(kind_name(&level.scenario, tiles[0].filter), "coal");
    assert_string_equal(kind_name(&level.scenario, tiles[1].filter), "wood");
    assert_false(tiles[2].has_filter);
    assert_int_equal(level.scenario.world.transport->lanes, 2);
    unload(&level);
}

static void assert_ends(const char *json, const char *settings, const char *wanted) {
    loaded level;
    load_level(&level, "level", packed(json), settings);
    assert_string_equal(level.error.message, "");
    const bb_transport_input input = bb_transport_input_of(&level.scenario.world);
    text ends = {0};
    for (size_t i = 0; i < input.source_count; i++) {
        text_format(&ends, "%d,%d ", input.sources[i].x, input.sources[i].y);
    }
    text_add(&ends, "to");
    for (size_t i = 0; i < input.sink_count; i++) {
        text_format(&ends, " %d,%d", input.sinks[i].x, input.sinks[i].y);
    }
    assert_string_equal(ends.bytes, wanted);
    text_free(&ends);
    unload(&level);
}

#define SPLITTER ENTITY("splitter", 0.5, 0, "")
#define ENTRY ENTITY("underground-belt", 0, 3, ",'type':'input'")
#define EXIT ENTITY("underground-belt", 0, 0, ",'type':'output'")

static void open_ends_get_sources_and_sinks(void **state) {
    (void)state;
    assert_ends(BLUEPRINT(V0_17, SPLITTER), "", "0,0 1,0 to 0,0 1,0");
    assert_ends(BLUEPRINT(V0_17, SPLITTER "," BELT(0, 1, 0)), "", "0,1 to 0,0 1,0");
    assert_ends(BLUEPRINT(V0_17, SPLITTER "," BELT(1, -1, 0)), "", "0,0 1,0 to 1,-1");
    assert_ends(BLUEPRINT(V0_17, ENTRY "," EXIT), "", "0,3 to 0,0");
    assert_ends(BLUEPRINT(V0_17, BELT(0, 0, 2) "," BELT(1, 0, 4)), "", "0,0 to 1,0");
    assert_ends(BLUEPRINT(V0_17, BELT(0, 0, 2) "," BELT(1, 0, 6)), "", "0,0 1,0 to 0,0 1,0");
    assert_ends(
        BLUEPRINT(V0_17, BELT(0, 0, 2) "," BELT(1, 0, 4) "," BELT(1, 1, 6) "," BELT(0, 1, 0)), "",
        "to");
}

#define LOADER(name, x, y, type) ENTITY(name, x, y, ",'direction':2,'type':'" type "'")
#define SIDE_FED_BELT BELT(2, 0, 2) "," BELT(2, 1, 0)

static void a_loader_is_a_belt_at_an_end_and_never_a_stub(void **state) {
    (void)state;
    assert_ends(BLUEPRINT(V0_17, BELT(0, 5, 2) "," BELT(1, 0, 2) "," SIDE_FED_BELT), "",
                "2,1 0,5 to 2,0 0,5");
    assert_ends(
        BLUEPRINT(V0_17, BELT(0, 5, 2) "," LOADER("loader-1x1", 1, 0, "output") "," SIDE_FED_BELT),
        "", "1,0 2,1 0,5 to 2,0 0,5");
    assert_ends(BLUEPRINT(V0_17, LOADER("fast-loader", 0.5, 0, "output") "," BELT(
                                     2, 0, 2) "," LOADER("loader", 3.5, 0, "input")),
                "", "1,0 to 3,0");
}

static void the_scenarios_own_keys_win(void **state) {
    (void)state;
    assert_ends(BLUEPRINT(V0_17, SPLITTER), "sources=[{at: [1, 0]}]", "1,0 to 0,0 1,0");
    assert_ends(BLUEPRINT(V0_17, BELT(0, 0, 2)), "tiles=[{at: [1, 0], type: belt, facing: east}]",
                "0,0 to 1,0");
}

static void a_sparse_blueprint_costs_only_its_belts(void **state) {
    (void)state;
    assert_ends(BLUEPRINT(V0_17, BELT(0, 0, 2) "," BELT(9000000, 9000000, 2)),
                "tiles=[{at: [0, 0], type: wall}]", "9000000,9000000 to 9000000,9000000");
}

static void more_kinds_of_tile_than_letters_are_all_kept(void **state) {
    (void)state;
    text json = {0};
    text_add(&json, "{'blueprint':{'entities':[{}");
    for (int y = 0; y < 100; y++) {
        text_format(&json, ",{'name':'splitter','position':{'x':0.5,'y':%d},'filter':'%d'}", y, y);
    }
    text_add(&json, "]}}");
    loaded level;
    load_level(&level, "level", packed(json.bytes), "");
    assert_int_equal(level.scenario.tile_count, 100);
    for (int y = 0; y < 100; y++) {
        assert_string_equal(kind_name(&level.scenario, level.scenario.tiles[y].filter),
                            quoted("%d", y));
    }
    unload(&level);
    text_free(&json);
}

#define INNER BOOK("In", LABELLED("A", 11) "," LABELLED("0", 12) ",{'blueprint':{}}")
#define NESTED                                                                                     \
    BOOK("Top", LABELLED("Line", 10) ",{'upgrade_planner':{}}," INNER "," LABELLED("A", 14))

static void a_blueprint_is_chosen_by_label_path_or_number(void **state) {
    (void)state;
    const char *book = packed(NESTED);
    assert_level(book, "import.blueprint=line", "10,0 ^");
    assert_level(book, "import.blueprint=In/A", "11,0 ^");
    assert_level(book, "import.blueprint=4", "14,0 ^");
    assert_level(book, "import.blueprint=0", "10,0 ^");
    assert_level(book, "import.blueprint='0'", "12,0 ^");
    assert_level_refused(book, "", "this book has 5 blueprints");
    assert_level_refused(book, "import.blueprint=A", "more than one blueprint");
    assert_level_refused(book, "import.blueprint=5", "no blueprint in level is called `5`");
    assert_level_refused(book, "import.blueprint=3", "blueprint `In/unnamed 3`: found no belts");
}

static void every_blueprint_of_a_book_can_be_built(void **state) {
    (void)state;
    loaded book;
    load_level(&book, "level", packed(NESTED), "");
    error error = {0};
    const level_part *parts = NULL;
    assert_int_equal(sweep_blueprints(&book.sweep, &parts, &error), 5);
    for (size_t i = 0; i < 5; i++) {
        scenario built;
        struct error refusal = {0};
        assert_int_equal(parts[i].has_belts, i != 3);
        assert_int_equal(sweep_build_blueprint(&book.sweep, 0, i, &built, &refusal), i != 3);
        assert_true(i == 3 || built.tiles[0].x == 10 + (int32_t)i);
        scenario_free(&built);
    }
    unload(&book);
}

static void a_pasted_string_may_be_wrapped_and_quoted(void **state) {
    (void)state;
    const char *string = packed(BLUEPRINT(V0_17, BELT(3, 4, 2)));
    assert_level(quoted("\xEF\xBB\xBF '%.20s \r\n\t%s'\r\n", string, string + 20), "", "3,4 >");
    assert_level(quoted("My belt\n\n```\n%.60s\xC2\xA0%s\n```\n", string, string + 60), "",
                 "3,4 >");
    assert_level_refused(quoted("%.60s", string), "", "is cut short");
    assert_level_refused(quoted("%.30s\n%.9s*", string, string), "", "level:2:10: `*` does not");
    assert_level_refused(quoted("%.30sAAAA%s", string, string + 34), "", "is damaged");
    assert_level_refused(quoted("%s\n%s", string, string), "", "one");
}

static void faults_are_named(void **state) {
    (void)state;
    assert_level_refused(packed(BLUEPRINT(V2_0, BELT(0, 0, 2))), "", "cannot be 2 in a blueprint");
    assert_level_refused(packed(BLUEPRINT(V1_1, BELT(0, 0, 8))), "", "(entity 1, transport-belt)");
    assert_level_refused(packed(BLUEPRINT(V1_1, BELT(0, 0, 0) "," BELT(1.5, 0, 0))), "",
                         "off the grid");
    assert_level_refused(packed(BLUEPRINT(V1_1, SPLITTER "," BELT(1, 0, 0))), "", "overlaps");
    assert_level_refused(packed(BLUEPRINT(V1_1, BELT(2e7, 0, 0))), "", "from the origin");
    assert_level_refused(packed(BLUEPRINT(V1_1, BELT(1e300, 0, 0))), "", "must be a number within");
    assert_level_refused(packed(BLUEPRINT(V1_1, "{'name':'splitter'}")), "", "has no `x`");
    assert_level_refused(packed("{'deconstruction_planner':{}}"), "", "holds no blueprint");
    assert_level_refused(packed("{'blueprint':"), "", "bad JSON within");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_version_has_its_directions_and_centres),
        cmocka_unit_test(a_splitter_stands_at_its_left_half),
        cmocka_unit_test(tiers_priorities_and_filters_are_kept),
        cmocka_unit_test(open_ends_get_sources_and_sinks),
        cmocka_unit_test(a_loader_is_a_belt_at_an_end_and_never_a_stub),
        cmocka_unit_test(the_scenarios_own_keys_win),
        cmocka_unit_test(a_sparse_blueprint_costs_only_its_belts),
        cmocka_unit_test(more_kinds_of_tile_than_letters_are_all_kept),
        cmocka_unit_test(a_blueprint_is_chosen_by_label_path_or_number),
        cmocka_unit_test(every_blueprint_of_a_book_can_be_built),
        cmocka_unit_test(a_pasted_string_may_be_wrapped_and_quoted),
        cmocka_unit_test(faults_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

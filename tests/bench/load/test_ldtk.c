#include "bench/load/imported.h"
#include "support/testing.h"

#define GRID(name, size, cells)                                                                    \
    "{'__identifier':'" name "','__type':'IntGrid','__cWid':3,'__cHei':1,'__gridSize':" #size      \
    ",'intGridCsv':[" cells "]}"
#define LEVEL(name, layers) "{'identifier':'" name "','layerInstances':[" layers "]}"
#define DEFINITIONS                                                                                \
    "'defs':{'layers':[{'identifier':'Land','intGridValues':[{'value':1,'identifier':'rock'},"     \
    "{'value':7,'identifier':'water'}]}]}"
#define PROJECT(levels) "{" DEFINITIONS ",'levels':[" levels "]}"
#define LAND GRID("Land", 12, "1,7,2")

static void values_are_chosen_by_number_or_name(void **state) {
    (void)state;
    const char *project = quoted(PROJECT(LEVEL("One", LAND)));
    assert_level_refused(project, "", "no room for a body");
    assert_level(project, "import.walls=[Rock, 2]", "0,0 #.#");
    assert_level(project, "import.belts={water: west}", "0,0 #<#");
    assert_level_refused(project, "import.walls=rokc", "did you mean `rock`");
    loaded level;
    load_level(&level, "level", project, "import.walls=1");
    assert_int_equal(level.scenario.world.tile_pixels, 12);
    unload(&level);
}

static void levels_are_found_in_worlds(void **state) {
    (void)state;
    const char *project = quoted("{'levels':[],'worlds':[{'identifier':'A','levels':[%s]},"
                                 "{'identifier':'B','levels':[%s]}]}",
                                 LEVEL("One", LAND), LEVEL("One", GRID("Land", 8, "0,1,0")));
    assert_level(project, "import.walls=1-2", "0,0 #.#");
    assert_level(project, "import.level=B/One", "1,0 #");
    assert_level(project, "import.level=1", "1,0 #");
    assert_level_refused(project, "import.level=One", "more than one level");
}

static void layers_are_chosen_by_name_or_habit(void **state) {
    (void)state;
    const char *project =
        quoted(PROJECT(LEVEL("One", "{'__identifier':'Things','__type':'Entities'}," LAND
                                    "," GRID("Walls", 8, "0,0,1"))));
    assert_level(project, "", "2,0 #");
    assert_level(project, "import.layer=Land", "0,0 ###");
    assert_level_refused(project, "import.layer=[Land, Walls]", "unlike the others");
    assert_level_refused(project, "import.layer=Things", "no grid in the layer `Things`");
}

#define OLD_GRID(cells)                                                                            \
    "{'__identifier':'Land','__type':'IntGrid','__cWid':2,'__cHei':2,'__gridSize':2,"              \
    "'pxOffsetY':-1,'intGrid':[" cells "]}"

static void early_files_list_their_cells_and_count_values_from_zero(void **state) {
    (void)state;
    const char *project = quoted(PROJECT(LEVEL("One", OLD_GRID("{'coordId':3,'v':0},"
                                                               "{'coordId':0,'v':1}"))));
    assert_pixels(project, "import.walls=rock", "2,1 ##/##");
    assert_level_refused(quoted(PROJECT(LEVEL("One", OLD_GRID("{'coordId':4,'v':0}")))), "",
                         "entry 1 of `intGrid` in the layer `Land`");
}

static void names_and_keys_make_ledges_and_slopes(void **state) {
    (void)state;
    assert_pixels(quoted(PROJECT(LEVEL("One", GRID("Land", 2, "1,7,0")))),
                  "import.slopes={rock: falling};import.ledges=water", "0,0 #.==/##..");
    assert_pixels(
        quoted(PROJECT(LEVEL("One", GRID("OneWay", 2, "0,1,0") "," GRID(
                                        "Triggers", 2, "0,0,1") "," GRID("Land", 2, "1,0,0")))),
        "", "0,0 ##==/##..");
}

static void faults_are_named(void **state) {
    (void)state;
    assert_level_refused(quoted(PROJECT("")), "", "has no levels");
    assert_level_refused(quoted(PROJECT(LEVEL("One", ""))), "", "only IntGrid layers are read");
    assert_level_refused(quoted(PROJECT(LEVEL("One", GRID("L", 8, "1")))), "", "has 1 cells");
    assert_level_refused(quoted(PROJECT(LEVEL("One", GRID("L", 0, "1,1,1")))), "", "of 0 pixels");
    assert_level_refused(quoted(PROJECT("{'layerInstances':null,'externalRelPath':'a.ldtkl'}")), "",
                         "needs the file a.ldtkl");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_are_chosen_by_number_or_name),
        cmocka_unit_test(levels_are_found_in_worlds),
        cmocka_unit_test(layers_are_chosen_by_name_or_habit),
        cmocka_unit_test(early_files_list_their_cells_and_count_values_from_zero),
        cmocka_unit_test(names_and_keys_make_ledges_and_slopes),
        cmocka_unit_test(faults_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

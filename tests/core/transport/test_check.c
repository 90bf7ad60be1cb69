/* Impossible worlds are refused with their place, and good ones report their features. */
#include "core/transport/belt_scene.h"

#include "support/testing.h"

static belt_scene scene;

static void expect_refusal(bb_input_part part, size_t index, const char *words) {
    bb_world_report report;
    assert_int_equal(bb_check_world(&scene.world, NULL, &report), BB_BAD_INPUT);
    if (strstr(report.message, words) == NULL || report.part != part || report.index != index) {
        fail_msg("wanted \"%s\", got \"%s\" in part %d at %zu", words, report.message, report.part,
                 report.index);
    }
}

static uint32_t features(void) {
    bb_world_report report;
    assert_int_equal(bb_check_world(&scene.world, NULL, &report), BB_OK);
    return report.features;
}

static void settings_and_tiles(void **state) {
    (void)state;
    draw_belts(&scene, 3, 32, ">>");
    expect_refusal(BB_PART_WORLD, 0, "lanes");
    scene.input.lanes = 1;
    scene.input.spacing = 15;
    expect_refusal(BB_PART_WORLD, 0, "16..128");
    scene.input.spacing = 31;
    expect_refusal(BB_PART_TILE, 0, "[0, 0] has speed 32, above the spacing of 31");
    draw_belts(&scene, 1, 8, ".S\n>>");
    expect_refusal(BB_PART_TILE, 2, "splitter overlaps another tile at [1, 1]");
    scene.input.sinks = NULL;
    scene.input.sink_count = 1;
    expect_refusal(BB_PART_WORLD, 0, "without its array");
}

static void sources_and_sinks(void **state) {
    (void)state;
    draw_belts(&scene, 2, 8, ">v");
    bb_source *source = add_source(&scene, 4, 5, 1);
    expect_refusal(BB_PART_SOURCE, 0, "[4, 5] is not on a belt");
    *source = (bb_source){.x = 1, .every = 1, .offset = 106, .has_offset = true};
    expect_refusal(BB_PART_SOURCE, 0, "[1, 0] has an offset past the end");
    source->lane = BB_LEFT;
    bb_sink *sink = add_sink(&scene, 0, 0, 0);
    expect_refusal(BB_PART_SINK, 0, "`every` of at least 1");
    sink->every = 1;
    expect_refusal(BB_PART_SINK, 0, "[0, 0] is not at the end of a chain");
    sink->x = 1;
    add_sink(&scene, 1, 0, 1)->lane = BB_RIGHT;
    expect_refusal(BB_PART_SINK, 1, "shares its lane");
    sink->lane = BB_LEFT;
    assert_int_equal(features(), BB_FEATURE_TWO_LANES | BB_FEATURE_CURVES | BB_FEATURE_SIDE_LOADS);
    scene.input.lanes = 1;
    expect_refusal(BB_PART_SOURCE, 0, "belts have one lane");
}

static void buildings(void **state) {
    (void)state;
    draw_belts(&scene, 1, 8, ">>\n>I");
    bb_building *building = add_building(&scene, (bb_area){1, 0, 2, 2}, 5, 1);
    expect_refusal(BB_PART_BUILDING, 0, "no ingredients and no products");
    building->recipe.ingredient_count = 2;
    scene.parts[0] = (building_parts){.inputs = {{0, 0, 0}}, .ingredients = {{1, 1}, {1, 1}}};
    expect_refusal(BB_PART_BUILDING, 0, "a kind twice");
    building->recipe.ingredient_count = 1;
    expect_refusal(BB_PART_TILE, 1, "[1, 0] overlaps a building");
    building->area.x = 2;
    building->input_count = 1;
    expect_refusal(BB_PART_BUILDING, 0, "[0, 0] of the building at [2, 0] must be outside");
    scene.parts[0].inputs[0] = (bb_port){1, 1, 0};
    expect_refusal(BB_PART_BUILDING, 0, "is an underground entry");
    scene.parts[0].inputs[0].y = 0;
    assert_int_equal(features(), BB_FEATURE_BUILDINGS | BB_FEATURE_UNDERGROUNDS);
    add_edit(&scene, 1, belt_tile(3, 1, BB_EAST, 8));
    expect_refusal(BB_PART_EDIT, 0, "[3, 1] overlaps a building");
    add_building(&scene, (bb_area){3, 1, 1, 1}, 5, 1)->recipe = building->recipe;
    expect_refusal(BB_PART_BUILDING, 1, "overlaps another at [3, 1]");
}

static void edits(void **state) {
    (void)state;
    draw_belts(&scene, 1, 8, ">");
    scene.input.spacing = 16;
    add_edit(&scene, 0, belt_tile(1, 0, BB_EAST, 16));
    expect_refusal(BB_PART_EDIT, 0, "tick of at least 1");
    scene.edits[0].tick = 5;
    assert_true((features() & BB_FEATURE_EDITS) != 0 &&
                (features() & BB_FEATURE_MIXED_SPEEDS) != 0);
    add_edit(&scene, 4, belt_tile(2, 0, BB_EAST, 17));
    expect_refusal(BB_PART_EDIT, 1, "after an edit of a later tick");
    scene.edits[1].tick = 5;
    expect_refusal(BB_PART_EDIT, 1, "[2, 0] has a speed above the spacing");
}

static bool stream_one_item(const void *stream_context, bb_item_visitor visit, void *context) {
    return visit(context, stream_context, 1);
}

static void items(void **state) {
    (void)state;
    draw_belts(&scene, 1, 8, ">v\n^<");
    add_item(&scene, (bb_item){0, 0, 201, BB_CENTER, 0});
    expect_refusal(BB_PART_ITEM, 0, "[0, 0], offset 201, is off the end");
    scene.items[0] = (bb_item){0, 0, 160, BB_LEFT, 0};
    expect_refusal(BB_PART_ITEM, 0, "belts have one lane");
    scene.items[0].lane = BB_CENTER;

    /* Across the point where the loop closes. */
    static bb_item streamed = {1, 0, 22, BB_CENTER, 0};
    scene.input.item_stream = stream_one_item;
    scene.input.item_stream_context = &streamed;
    expect_refusal(BB_PART_ITEM, 1, "[1, 0], offset 22, is closer than 64 to the item at [0, 0]");
    streamed.offset = 23;
    assert_int_equal(features(), BB_FEATURE_CURVES | BB_FEATURE_LOOPS);
    streamed = (bb_item){0, 0, 97, BB_CENTER, 0};
    expect_refusal(BB_PART_ITEM, 1, "closer than 64");
    streamed.x = 9;
    expect_refusal(BB_PART_ITEM, 1, "is not on a belt");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(settings_and_tiles),
        cmocka_unit_test(sources_and_sinks),
        cmocka_unit_test(buildings),
        cmocka_unit_test(edits),
        cmocka_unit_test(items),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

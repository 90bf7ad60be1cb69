/* Where each kind of Tiled shape puts its pixels. Tiles are 4 pixels, so that rows can be read. */
#include "bench/load/imported.h"
#include "support/testing.h"

#define MAP(body) "<map tilewidth='4' tileheight='4'>\n" body "</map>"
#define OBJECTS(objects) "<objectgroup name='Walls'>" objects "</objectgroup>"
#define CELLS(attributes, cells)                                                                   \
    "<layer width='2' height='1' " attributes "><data encoding='csv'>" cells ",0</data></layer>"
#define TILESET(attributes, body) "<tileset firstgid='1' " attributes ">" body "</tileset>"
#define TILE(shapes) "<tile id='0'><objectgroup>" shapes "</objectgroup></tile>"
#define CORNER TILE("<object width='3' height='1'/><object width='1' height='2'/>")
#define RAMP "<polygon points='0,4 4,0 4,4'/>"

static void objects_are_drawn_to_the_pixel(void **state) {
    (void)state;
    assert_pixels(MAP(OBJECTS("<object x='3' y='-1' width='3' height='2'/>")), "", "3,-1 ###/###");
    assert_pixels(MAP(OBJECTS("<object x='0.5' width='2' height='1'/>")), "", "0,0 ##");
    assert_pixels(MAP(OBJECTS("<object>" RAMP "</object>")), "", "0,0 ...#/..##/.###/####");
    assert_pixels(MAP(OBJECTS("<object x='2' width='6' height='4'><ellipse/></object>")), "",
                  "2,0 .####./######/######/.####.");
    assert_pixels(MAP(OBJECTS("<object width='8' height='4'><capsule/></object>")), "",
                  "0,0 .######./########/########/.######.");
    assert_pixels(MAP(OBJECTS("<object x='4' y='1' width='3' height='1' rotation='90'/>")), "",
                  "3,1 #/#/#");
    assert_pixels(MAP(OBJECTS("<object><polygon points='0,0 1,0 1,1 2,1 2,0 3,0 3,2 0,2'/>"
                              "</object>")),
                  "", "0,0 #.#/###");
    assert_pixels(MAP("<group offsetx='1'><objectgroup name='Walls' offsety='2'>"
                      "<object width='1' height='1'/></objectgroup></group>"),
                  "", "1,2 #");
}

static void lines_and_thin_shapes_are_one_pixel_thick(void **state) {
    (void)state;
    assert_pixels(MAP(OBJECTS("<object><polyline points='0,2 2,0 5,0'/></object>")), "",
                  "0,0 .####/#....");
    assert_pixels(MAP(OBJECTS("<object y='4' width='3'/>")), "", "0,4 ###");
    assert_pixels(MAP(OBJECTS("<object x='1' width='0.1' height='2'/><object x='9'/>")), "",
                  "1,0 #/#");
}

static void a_shape_wider_than_a_strip_has_no_seam(void **state) {
    (void)state;
    loaded level;
    load_level(&level, "level", MAP(OBJECTS("<object y='1' width='10000' height='2'/>")),
               "problem=play");
    assert_int_equal(level.scenario.tile_count, 2500);
    assert_int_not_equal(level.scenario.tiles[0].filter, 0);
    for (size_t i = 0; i < level.scenario.tile_count; i++) {
        assert_int_equal(level.scenario.tiles[i].filter, level.scenario.tiles[0].filter);
    }
    unload(&level);
}

static void collision_shapes_follow_their_tile_through_all_eight_flips(void **state) {
    (void)state;
    static const char *const wanted[] = {"0,0 ###/#..",  "0,0 ##/#./#.", "0,2 #../###",
                                         "0,1 #./#./##", "1,0 ###/..#",  "2,0 ##/.#/.#",
                                         "1,2 ..#/###",  "2,1 .#/.#/##"};
    for (uint32_t flips = 0; flips < 8; flips++) {
        assert_pixels(quoted(MAP(TILESET("", CORNER) CELLS("", "%u")), flips << 29 | 1), "",
                      wanted[flips]);
    }
}

static void large_tiles_and_offsets_lie_where_the_editor_draws_them(void **state) {
    (void)state;
    assert_pixels(MAP(TILESET("tilewidth='6' tileheight='2'", "") CELLS("", "1")), "",
                  "0,2 ######/######");
    assert_pixels(MAP(TILESET("tilewidth='3' tileheight='1'", "") CELLS("", "536870913")), "",
                  "0,1 #/#/#");
    assert_pixels(MAP(TILESET("", "<tileoffset x='2' y='-1'/>" CORNER) CELLS("offsetx='1'", "1")),
                  "", "3,-1 ###/#..");
    assert_pixels(MAP(TILESET("tilewidth='9' tileheight='9'",
                              "<tile id='0'><image width='2' height='1'/></tile>") CELLS("", "1")),
                  "", "0,3 ##");
    assert_pixels(MAP(TILESET("tilewidth='8' tileheight='4' tilerendersize='grid' "
                              "fillmode='preserve-aspect-fit'",
                              "") CELLS("", "1")),
                  "", "0,1 ####/####");
    assert_level(MAP(TILESET("tilewidth='16' tileheight='8'", "") CELLS(
                     "name='Walls'",
                     "0") "<layer name='Walls' width='1' height='3'><data>0,0,1</data></layer>"),
                 "", "0,1 ####/####");
    assert_level(MAP(TILESET("", "<tileoffset x='8' y='-4'/>") CELLS("", "1")), "", "2,-1 #");
}

static void tile_objects_are_anchored_scaled_flipped_and_turned(void **state) {
    (void)state;
    assert_pixels(MAP(TILESET("", CORNER) OBJECTS("<object gid='1' x='1' y='5'/>")), "",
                  "1,1 ###/#..");
    assert_pixels(MAP(TILESET("", CORNER) OBJECTS("<object gid='2147483649' y='4' width='8' "
                                                  "height='4'/>")),
                  "", "2,0 ######/....##");
    assert_pixels(MAP(TILESET("", CORNER) OBJECTS("<object gid='1' rotation='90'/>")), "",
                  "2,0 ##/.#/.#");
    assert_pixels(MAP(TILESET("objectalignment='center'", CORNER) OBJECTS("<object gid='1'/>")), "",
                  "-2,-2 ###/#..");
}

static void what_is_one_way_is_a_ledge_along_its_top(void **state) {
    (void)state;
    assert_pixels(MAP(OBJECTS("<object type='one_way' y='2' width='3' height='9'/>")), "",
                  "0,2 ===");
    assert_pixels(MAP(TILESET("", TILE("<object class='OneWay'>" RAMP "</object>")) CELLS("", "1")),
                  "", "0,0 ...=/..=./.=../=...");
    assert_pixels(MAP(TILESET("", "<tile id='0'><properties><property name='collision' "
                                  "value='one-way'/></properties></tile>") CELLS("", "1")),
                  "", "0,0 ====");
    assert_pixels(
        MAP("<group><properties><property name='jumpThrough' value='true'/></properties>" CELLS(
            "", "1") "</group>"),
        "", "0,0 ====");
    assert_pixels(MAP(CELLS("name='One way'", "1") OBJECTS("<object width='1' height='2'/>")), "",
                  "0,0 #===/#...");
}

static void keys_make_ledges_and_slopes_that_flip_with_the_tile(void **state) {
    (void)state;
    assert_pixels(MAP(CELLS("", "7")), "import.ledges=7", "0,0 ====");
    assert_pixels(MAP(CELLS("", "2147483655")), "import.slopes={7: rising}",
                  "0,0 #.../##../###./####");
    assert_pixels(MAP(CELLS("", "7")), "import.slopes={6-8: [0, 2]}", "1,2 ..#/###");
    assert_level_refused(MAP(CELLS("", "7")), "import.slopes={7: [0, 5]}", "--set");
    assert_level_refused(MAP(CELLS("", "7")), "import.slopes={7: [0, 0]}", "a height above 0");
    assert_level_refused(MAP(CELLS("", "7")), "import.slopes=[7]", "as in {7: rising");
}

static void shapes_are_scaled_to_the_scenarios_tile(void **state) {
    (void)state;
    assert_pixels(MAP(TILESET("", CORNER) CELLS("", "1")), "tile=8",
                  "0,0 ######/######/##..../##....");
}

static void a_slight_overhang_does_not_square_off_the_next_cell(void **state) {
    (void)state;
    const char *map =
        MAP(TILESET("", TILE("<object x='-1' width='5' height='1'/>")) CELLS("", "1"));
    assert_level(map, "", "0,0 #");
    assert_pixels(map, "", "-1,0 #####");
}

static void more_shapes_than_letters_are_all_kept(void **state) {
    (void)state;
    text objects = {0};
    for (int i = 0; i < 100; i++) {
        text_format(&objects, "<object x='%d' width='%d' height='%d'/>", 16 * i, i % 10 + 1,
                    i / 10 + 1);
    }
    loaded level;
    load_level(&level, "level",
               quoted("<map tilewidth='16' tileheight='16'>" OBJECTS("%s") "</map>", objects.bytes),
               "problem=play");
    assert_int_equal(level.scenario.tile_count, 100);
    assert_int_equal(pixel_at(&level.scenario, 16 * 99 + 9, 9), '#');
    assert_int_equal(pixel_at(&level.scenario, 16 * 99 + 10, 9), '.');
    unload(&level);
    text_free(&objects);
}

#define JSON_MAP(tileset)                                                                          \
    "{'tilewidth':4,'tileheight':4,'tilesets':[{'firstgid':1," tileset "}],"                       \
    "'layers':[{'type':'tilelayer','width':2,'height':1,'data':[1,2]}]}"
#define JSON_RAMP                                                                                  \
    "'objectgroup':{'objects':[{'polygon':[{'x':0,'y':2},{'x':2,'y':0},{'x':2,'y':2}]}]}"

static void json_of_either_age_gives_the_same_shapes(void **state) {
    (void)state;
    assert_pixels(quoted(JSON_MAP("'tileoffset':{'x':1,'y':0},'tiles':[{'id':0," JSON_RAMP "}]")),
                  "", "1,0 .#/##");
    assert_pixels(quoted(JSON_MAP("'tiles':{'1':{" JSON_RAMP "}}")), "", "4,0 .#/##");
    assert_level(quoted(JSON_MAP("'tileproperties':{'0':{'rock':true}}")), "import.property=rock",
                 "0,0 #");
}

static void malformed_and_huge_shapes_are_named(void **state) {
    (void)state;
    static const char *const bad[] = {"0,0 4",     "0,0 4,",    "0,0 x,1",
                                      "0,0 1,2,3", "0,0 nan,1", "0,0 1e99,1"};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        assert_level_refused(
            quoted(MAP(OBJECTS("<object id='5'><polygon points='%s'/></object>")), bad[i]), "",
            "level:2: the polygon with id 5 needs an x and a y, each within a billion of 0, for "
            "point 2");
    }
    assert_level_refused(MAP(OBJECTS("<object><polyline/></object>")), "", "has no points");
    assert_level_refused(MAP(OBJECTS("<object width='-4' height='4'/>")), "", "below 0");
    assert_level_refused(MAP(OBJECTS("<object gid='x'/>")), "", "level:2: `gid`");
    assert_level_refused(
        quoted(JSON_MAP("'tiles':[{'id':1,'objectgroup':{'objects':[{'polygon':[{'x':0}]}]}}]")),
        "", "for point 1 (in tile 1)");
    assert_level_refused(MAP(OBJECTS("<object width='1e9' height='1e9'><ellipse/></object>")), "",
                         "level:2: a grid of");
    assert_level_refused("<map tilewidth='1024' tileheight='1024'>\n" OBJECTS(
                             "<object width='1e6' height='1e6'><ellipse/></object>") "</map>",
                         "", "level:2: the level's shapes are too large");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(objects_are_drawn_to_the_pixel),
        cmocka_unit_test(lines_and_thin_shapes_are_one_pixel_thick),
        cmocka_unit_test(a_shape_wider_than_a_strip_has_no_seam),
        cmocka_unit_test(collision_shapes_follow_their_tile_through_all_eight_flips),
        cmocka_unit_test(large_tiles_and_offsets_lie_where_the_editor_draws_them),
        cmocka_unit_test(tile_objects_are_anchored_scaled_flipped_and_turned),
        cmocka_unit_test(what_is_one_way_is_a_ledge_along_its_top),
        cmocka_unit_test(keys_make_ledges_and_slopes_that_flip_with_the_tile),
        cmocka_unit_test(shapes_are_scaled_to_the_scenarios_tile),
        cmocka_unit_test(a_slight_overhang_does_not_square_off_the_next_cell),
        cmocka_unit_test(more_shapes_than_letters_are_all_kept),
        cmocka_unit_test(json_of_either_age_gives_the_same_shapes),
        cmocka_unit_test(malformed_and_huge_shapes_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

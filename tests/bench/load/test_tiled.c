#include "bench/load/imported.h"
#include "support/testing.h"

#include <zstd.h>

#define MAP(body) "<map tilewidth='16' tileheight='16'>\n" body "</map>"
#define LAYER(name, width, cells)                                                                  \
    "<layer name='" name "' width='" #width "' height='1'><data encoding='csv'>" cells             \
    "</data></layer>"
#define TWO_BY_TWO(data) MAP("<layer name='L' width='2' height='2'>" data "</layer>")
#define JSON_MAP(layer)                                                                            \
    "{'tilewidth':16,'tileheight':16,'layers':[{'type':'tilelayer','width':2,'height':2," layer    \
    "}]}"
#define OBJECTS(objects) "<objectgroup name='Boxes'>" objects "</objectgroup>"

/* 1, 0, a flip of nothing, and 258 flipped. */
static const uint8_t gids[] = {1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0x80, 2, 1, 0, 0xF0};
#define DIAGONAL "0,0 #./.#"
#define PICK "import.walls=[1, 258]"

static void assert_packed(const char *compression, text *base64) {
    assert_level(quoted(TWO_BY_TWO("<data encoding='base64' compression='%s'>\n %s\n</data>"),
                        compression, base64->bytes),
                 PICK, DIAGONAL);
    assert_level(quoted(JSON_MAP("'encoding':'base64','compression':'%s','data':'%s'"), compression,
                        base64->bytes),
                 "", DIAGONAL);
    assert_level_refused(quoted(TWO_BY_TWO("<data encoding='base64' compression='%s'>%.18s</data>"),
                                compression, base64->bytes),
                         "", compression[0] != '\0' ? "is cut short" : "ends in the middle");
    text_free(base64);
}

static void every_encoding_gives_the_same_tiles(void **state) {
    (void)state;
    assert_level(TWO_BY_TWO("<data encoding='csv'>1,0,\n2147483648,4026532098\n</data>"), PICK,
                 DIAGONAL);
    assert_level(TWO_BY_TWO("<data><tile gid='1'/><tile/> <tile/><tile gid='258'/></data>"), PICK,
                 DIAGONAL);
    assert_level(quoted(JSON_MAP("'data':[1,0,2147483648,4026532098]")), PICK, DIAGONAL);
    text base64 = {0};
    add_base64(&base64, gids, sizeof gids);
    assert_packed("", &base64);
    add_deflated_base64(&base64, gids, sizeof gids);
    assert_packed("zlib", &base64);
    text_add(&base64, "H4sIAAAAAAAAA2NkgIMGJkaGDwD2OkPlEAAAAA==");
    assert_packed("gzip", &base64);
    char answers[128];
    add_base64(&base64, answers, ZSTD_compress(answers, sizeof answers, gids, sizeof gids, 1));
    assert_packed("zstd", &base64);
}

static void chunks_and_offsets_place_the_tiles(void **state) {
    (void)state;
    assert_level(MAP("<group offsetx='16'><layer offsetx='15' offsety='-32'><data encoding='csv'>"
                     "<chunk x='-4' y='0' width='2' height='1'>1,0</chunk>"
                     "<chunk x='-2' y='-1' width='1' height='2'>1,1</chunk>"
                     "</data></layer></group>"),
                 "", "-2,-3 ..#/#.#");
}

#define SKY LAYER("Wall paper", 3, "5,5,0")
#define GROUP "<group name='World'>" LAYER("A", 3, "1,0,0") LAYER("B", 3, "0,0,2") "</group>"

static void layers_are_chosen_by_name_group_or_habit(void **state) {
    (void)state;
    assert_level(MAP(GROUP), "", "0,0 #.#");
    assert_level_refused(MAP(SKY GROUP), "", "no room for a body");
    assert_level(MAP(SKY GROUP), "import.layer=b", "2,0 #");
    assert_level(MAP(SKY GROUP), "import.layer=World", "0,0 #.#");
    assert_level(MAP(SKY GROUP), "import.layer=[World/A, Wall paper]", "0,0 ##");
    assert_level(MAP(SKY LAYER("Collision Layer 1", 3, "0,0,1")), "", "2,0 #");
    assert_level_refused(MAP(SKY GROUP), "import.layer=C", "`Wall paper`, `World/A`, `World/B`");
}

static void properties_and_classes_mark_walls(void **state) {
    (void)state;
    const char *map =
        MAP("<tileset firstgid='1'><tile id='0'><properties><property name='solid' value='false'/>"
            "</properties></tile><tile id='1' class='Solid'/></tileset>"
            "<tileset firstgid='10'><tile id='1'><properties><property name='solid' value='true'/>"
            "</properties></tile></tileset>" LAYER("L", 4, "1,2,10,11")
                OBJECTS("<object x='0' y='16' width='16' height='16' type='solid'/>"
                        "<object x='16' y='16' width='16' height='16'/>"));
    assert_level(map, "import.property=solid", "0,0 .#.#/#...");
}

#define FLOOR LAYER("Level", 3, "1,0,0")
#define BOX(attributes) "<object x='32' width='16' height='16' " attributes "/>"

static void the_default_is_what_the_author_marked_and_never_a_trigger(void **state) {
    (void)state;
    assert_level(MAP(FLOOR OBJECTS(BOX(""))), "", "0,0 #");
    assert_level(MAP(FLOOR OBJECTS(BOX("type='Wall'"))), "", "2,0 #");
    assert_level(MAP(OBJECTS(BOX("") "<object type='door' width='16' height='16'/>")), "", "2,0 #");
    assert_level(MAP(FLOOR "<objectgroup name='Platforms'>" BOX("") "</objectgroup>"), "",
                 "0,0 #.#");
    assert_level(MAP(FLOOR LAYER("Background", 3, "2,2,2") LAYER("coins", 3, "0,3,0")), "",
                 "0,0 #");
    assert_level(MAP(FLOOR LAYER("No collision", 3, "0,2,0") LAYER("OneWay", 3, "0,0,2")), "",
                 "0,0 #.#");
    assert_level(MAP("<group name='GroundCollision'>" FLOOR OBJECTS(BOX("name='exitTrigger'"))
                         LAYER("Ladders", 3, "0,1,0") "</group>"),
                 "", "0,0 #");
    assert_level_refused(MAP(OBJECTS(BOX("class='camera'"))), "", "found no walls");
}

static void keys_keep_their_meaning_beside_collision_shapes(void **state) {
    (void)state;
    const char *map = MAP("<tileset firstgid='1'><tile id='1'><objectgroup><object width='4' "
                          "height='4'/></objectgroup></tile></tileset>" LAYER("L", 3, "1,2,1"));
    assert_level(map, "", "1,0 #");
    assert_level(map, "import.layer=L", "0,0 ###");
    assert_level(map, "import.walls=1", "0,0 #.#");
    assert_level(map, "import.layer=L;import.shapes=only", "1,0 #");
    assert_level_refused(map, "import.shapes=ignore", "no room for a body");
    const char *lost = MAP("<tileset source='gone.tsx'/>" FLOOR);
    assert_level_refused(lost, "", "level:2: it needs the file gone.tsx");
    assert_level(lost, "import.layer=Level", "0,0 #");
    assert_level(lost, "import.shapes=ignore", "0,0 #");
}

static void one_block_in_an_infinite_map_leaves_no_room(void **state) {
    (void)state;
    assert_level_refused(quoted("{'tilewidth':8,'tileheight':8,'infinite':true,'layers':[{'type':"
                                "'tilelayer','chunks':[{'width':5,'height':4,'data':"
                                "[1,1,1,1,0,1,1,1,1,0,1,1,1,1,0,1,1,1,1,0]}]}]}"),
                         "", "no room for a body");
}

static void flips_turn_belts(void **state) {
    (void)state;
    /* None, x, y, diagonal, a quarter turn to the right and one to the left. */
    const char *map = MAP(LAYER("L", 6, "1,2147483649,1073741825,536870913,2684354561,1610612737"));
    assert_level(map, "problem=lookup;import.belts={1: east}", "0,0 ><>vv^");
    assert_level(map, "problem=lookup;import.belts={1: north}", "0,0 ^^v<><");
}

static void a_chosen_layer_gives_whole_tiles_only_its_rectangles_on_the_grid(void **state) {
    (void)state;
    assert_level(MAP(OBJECTS("<object x='-16' y='16' width='32' height='32'/>"
                             "<object x='36' y='0' width='16' height='16'/>"
                             "<object x='48' y='0' width='16' height='16' rotation='90'/>"
                             "<object x='64' y='0' width='16' height='16' gid='1'/>"
                             "<object x='80' y='0' width='16' height='16'><ellipse/></object>")),
                 "import.layer=Boxes", "-1,1 ##/##");
}

static void tiles_that_are_not_square_need_a_size(void **state) {
    (void)state;
    const char *map = "<map tilewidth='16' tileheight='8'>" LAYER("L", 2, "1,0") "</map>";
    assert_level_refused(map, "", "16 by 8 pixels");
    assert_level(map, "tile=16", "0,0 #");
}

static void faults_are_named(void **state) {
    (void)state;
    assert_level_refused(MAP(LAYER("L", 3, "1,1")), "", "level:2: the layer `L` is 3 by 1, but");
    assert_level_refused(MAP(LAYER("L", 1, "1,1")), "", "has 2 cells");
    assert_level_refused(MAP(LAYER("L", 1, "-1")), "", "other than a tile's number");
    assert_level_refused(MAP(LAYER("L", 1, "4294967296")), "", "other than a tile's number");
    assert_level_refused(MAP(LAYER("L", -1, "")), "", "cannot be -1 by 1");
    assert_level_refused(MAP(LAYER("L", 1, "0")), "", "found no walls");
    assert_level_refused(MAP("<layer>"), "", "level:2:10: bad XML");
    assert_level_refused("<map orientation='isometric'/>", "", "the map is isometric");
    assert_level_refused("<map/>", "", "needs a `tilewidth`");
    assert_level_refused("<tileset/>", "", "this is a tileset");
    assert_level_refused("<svg/>", "", "not <svg>");
    assert_level_refused(quoted("{'tilewidth':\n8,}"), "", "level:2:3: bad JSON");
    assert_level_refused(MAP("<tileset source='gone.tsx'/>"), "import.property=solid",
                         "needs the file gone.tsx");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_encoding_gives_the_same_tiles),
        cmocka_unit_test(chunks_and_offsets_place_the_tiles),
        cmocka_unit_test(layers_are_chosen_by_name_group_or_habit),
        cmocka_unit_test(properties_and_classes_mark_walls),
        cmocka_unit_test(the_default_is_what_the_author_marked_and_never_a_trigger),
        cmocka_unit_test(keys_keep_their_meaning_beside_collision_shapes),
        cmocka_unit_test(one_block_in_an_infinite_map_leaves_no_room),
        cmocka_unit_test(flips_turn_belts),
        cmocka_unit_test(a_chosen_layer_gives_whole_tiles_only_its_rectangles_on_the_grid),
        cmocka_unit_test(tiles_that_are_not_square_need_a_size),
        cmocka_unit_test(faults_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

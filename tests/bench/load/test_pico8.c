#include "bench/load/imported.h"
#include "support/testing.h"

#define HEADER "pico-8 cartridge // http://www.pico-8.com\nversion 41\n"
/* Sprite 1 has flag 0, sprite 2 flag 1, and sprite 3 flags 0 and 7. */
#define FLAGS "__gff__\n00010281\n"
#define CART HEADER "__lua__\n-- \xFF\x8E\nx=1\n" FLAGS "__map__\n010203\n000110\n__sfx__\n0101\n"

static void flags_choose_the_walls(void **state) {
    (void)state;
    assert_level(CART, "", "0,0 #.#/.#.");
    assert_level(CART, "import.flag=1", "1,0 #");
    assert_level(CART, "import.flag=[1, 7]", "1,0 ##");
    assert_level(CART, "import.walls=[2, 15-16]", "1,0 #./.#");
    assert_level(CART, "import.walls=16;import.flag=1", "1,0 #./.#");
}

static void sprites_become_belts(void **state) {
    (void)state;
    loaded cart;
    load_level(&cart, "cart", CART,
               "problem=lookup;speed=5;import.belts={2: east, 3: {facing: south, speed: fast}}");
    assert_tiles(&cart.scenario, "0,0 #>v/.#.");
    assert_int_equal(cart.scenario.tiles[1].speed, 5);
    assert_int_equal(cart.scenario.tiles[2].speed, 16);
    unload(&cart);
}

static void shared_rows_take_two_lines_with_the_low_nibble_first(void **state) {
    (void)state;
    text cart = {0};
    text_add(&cart, HEADER FLAGS "__gfx__\n");
    for (int line = 0; line < 64; line++) {
        text_add(&cart, "1010\n");
    }
    text_format(&cart, "%0126d10\n1001\n%0126d30\n", 0, 0);
    assert_level(cart.bytes, "import.shared=true", "63,32 ##/#.");
    assert_level_refused(cart.bytes, "", "found no walls");
    text_free(&cart);
}

static void rows_past_the_map_are_dropped(void **state) {
    (void)state;
    text cart = {0};
    text_add(&cart, HEADER FLAGS "__map__\r\n");
    for (int row = 0; row < 40; row++) {
        text_add(&cart, row < 31 ? "00 \r\n\r\n" : "01\r\n");
    }
    assert_level(cart.bytes, "import.shared=true", "0,31 #");
    text_free(&cart);
}

static void own_tiles_override_the_cart(void **state) {
    (void)state;
    assert_level(CART, "tiles=[{at: [0, 0], type: empty}, {at: [3, 1], type: wall}]",
                 "1,0 .#./#.#");
    assert_level_refused(CART, "origin=[1, 1]", "`import` takes the place of `origin`");
}

static void faults_are_named(void **state) {
    (void)state;
    assert_level_refused(HEADER "__map__\n01g1\n", "", "level:4:3: __map__ holds only hexadecimal");
    assert_level_refused(quoted(HEADER "__map__\n%0258d\n", 0), "", "has 256 digits, not 258");
    assert_level_refused(HEADER "__map__\n070709\n", "", "any flag; its commonest sprites");
    assert_level_refused(CART, "import.flag=2", "flag 0 (3), flag 1 (1), flag 7 (1)");
    assert_level_refused(CART, "import.flag=8", "--set: ");
    assert_level_refused(CART, "import.walls=256", "--set: ");
    assert_level_refused(CART, "import.belts={2: up}", "cannot be `up`");
    assert_level_refused(CART, "import.layer=1", "in `import` for a PICO-8 cart");
    assert_level_refused(CART, "problem=lookup", "found no belts");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flags_choose_the_walls),
        cmocka_unit_test(sprites_become_belts),
        cmocka_unit_test(shared_rows_take_two_lines_with_the_low_nibble_first),
        cmocka_unit_test(rows_past_the_map_are_dropped),
        cmocka_unit_test(own_tiles_override_the_cart),
        cmocka_unit_test(faults_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

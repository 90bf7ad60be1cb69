#include "bench/load/imported.h"
#include "support/testing.h"

#include <png.h>
#include <string.h>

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

static void flags_and_numbers_make_ledges(void **state) {
    (void)state;
    assert_pixels(CART, "import.flag=2;import.ledge_flag=1", "8,0 ========");
    assert_pixels(CART, "import.flag=2;import.ledges=16", "16,8 ========");
}

/* Sprite 0xE4 has another pair of bits in each channel. It is at [2, 1], and has flag 0. */
static text cart_picture(uint32_t width, uint32_t format) {
    static uint8_t pixels[160 * 205][4];
    static char png[1 << 16];
    memset(pixels, 0xA8, sizeof pixels);
    memcpy(pixels[0x2000 + 128 + 2], (uint8_t[]){0xAA, 0xA9, 0xA8, 0xAB}, 4);
    pixels[0x3000 + 0xE4][2] |= 1;
    png_image image = {
        .version = PNG_IMAGE_VERSION, .width = width, .height = 205, .format = format};
    png_alloc_size_t size = sizeof png;
    assert_true(png_image_write_to_memory(&image, png, &size, 0, pixels, 0, NULL));
    text bytes = {0};
    text_append(&bytes, png, size);
    return bytes;
}

static void assert_picture_refused(text bytes, const char *cause) {
    loaded cart;
    load_level_bytes(&cart, "cart", bytes, "");
    assert_non_null(strstr(cart.error.message, cause));
    unload(&cart);
}

static void a_picture_holds_a_cart_in_its_low_bits(void **state) {
    (void)state;
    loaded cart;
    load_level_bytes(&cart, "cart", cart_picture(160, PNG_FORMAT_RGBA), "");
    assert_tiles(&cart.scenario, "2,1 #");
    unload(&cart);
    assert_picture_refused(cart_picture(128, PNG_FORMAT_RGBA), "cart: this picture is 128 by 205");
    assert_picture_refused(cart_picture(160, PNG_FORMAT_RGB), "has been converted");
    text bytes = cart_picture(160, PNG_FORMAT_RGBA);
    bytes.length = 100;
    assert_picture_refused(bytes, "cart: this PNG is broken at byte 100: the file is cut short");
    bytes = cart_picture(160, PNG_FORMAT_RGBA);
    bytes.bytes[100] ^= 1;
    assert_picture_refused(bytes, "IDAT");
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
        cmocka_unit_test(flags_and_numbers_make_ledges),
        cmocka_unit_test(a_picture_holds_a_cart_in_its_low_bits),
        cmocka_unit_test(faults_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "bench/load/imported.h"
#include "load/import/json_fields.h"
#include "load/import/unpack.h"
#include "support/testing.h"

#include <zstd.h>

#define MAP "<map tilewidth='8' tileheight='8'>"

static void assert_nest_refused(const char *head, const char *opening, const char *closing,
                                const char *tail, const char *cause) {
    text nest = {0};
    text_add(&nest, head);
    for (int i = 0; i < 200; i++) {
        text_add(&nest, i < 100 ? opening : closing);
    }
    assert_level_refused(quoted("%s%s", nest.bytes, tail), "", cause);
    text_free(&nest);
}

static void nesting_is_bounded(void **state) {
    (void)state;
    assert_nest_refused(MAP, "<group>", "</group>", "</map>", "elements may nest at most 64");
    assert_nest_refused("{'tilewidth':8,'tileheight':8,'layers':[", "{'type':'group','layers':[",
                        "]}", "]}", "groups may nest at most 32");
    assert_nest_refused("", "{'blueprint_book':{'blueprints':[", "]}}", "",
                        "books may nest at most 32");
}

static void a_small_file_cannot_stand_for_a_huge_one(void **state) {
    (void)state;
    assert_level_refused("<!DOCTYPE map [<!ENTITY a 'b'>]><map/>", "", "may not declare");
    assert_level_refused(MAP "<layer width='1000000000' height='1000000000'/></map>", "",
                         "limit of 100,000,000 cells");
    assert_level_refused(MAP "<objectgroup><object width='8e8' height='8e8'/></objectgroup></map>",
                         "", "limit of 100,000,000 cells");
    assert_level_refused(MAP "</map>", "import.walls=1-200000000", "at most 1,000,000 numbers");
}

static void decompression_stops_at_its_limit(void **state) {
    (void)state;
    static const char zeros[1000000];
    text base64 = {0};
    text packed = {0};
    text out = {0};
    add_deflated_base64(&base64, zeros, sizeof zeros);
    decode_base64(base64.bytes, &packed);
    assert_ptr_equal(unpack_deflate(&packed, 1000, &out), unpacked_too_large);
    assert_true(out.length < sizeof zeros / 4);
    text_clear(&out);
    assert_null(unpack_deflate(&packed, sizeof zeros, &out));
    assert_int_equal(out.length, sizeof zeros);

    packed.length = ZSTD_compress(packed.bytes, packed.capacity, zeros, sizeof zeros, 1);
    text_clear(&out);
    assert_ptr_equal(unpack_zstd(&packed, 1000, &out), unpacked_too_large);
    assert_true(out.length < sizeof zeros / 4);
    text_clear(&out);
    assert_null(unpack_zstd(&packed, sizeof zeros, &out));
    assert_int_equal(out.length, sizeof zeros);
    text_free(&base64);
    text_free(&packed);
    text_free(&out);
}

static void json_is_sized_before_it_is_built(void **state) {
    (void)state;
    text json = {0};
    text_add(&json, "{\"levels\":[");
    for (size_t i = 0; i <= MAX_JSON_VALUES / 16; i++) {
        text_add(&json, "{},{},{},{},{},{},{},{},");
    }
    assert_level_refused(json.bytes, "", "at most 20,000,000 values");
    text_free(&json);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nesting_is_bounded),
        cmocka_unit_test(a_small_file_cannot_stand_for_a_huge_one),
        cmocka_unit_test(decompression_stops_at_its_limit),
        cmocka_unit_test(json_is_sized_before_it_is_built),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "util/escape.h"

#include "support/testing.h"

static void assert_escaped(void (*add)(text *, const char *), const char *string,
                           const char *wanted) {
    text out = {0};
    add(&out, string);
    assert_string_equal(text_string(&out), wanted);
    text_free(&out);
}

static void markup_stays_text(void **state) {
    (void)state;
    assert_escaped(add_xml_text, "<a b='c'>\"&", "&lt;a b=&#39;c&#39;&gt;&quot;&amp;");
    assert_escaped(add_xml_text, "é鉄🙂", "é鉄🙂");
}

static void what_xml_forbids_is_replaced(void **state) {
    (void)state;
    const char *const forbidden[] = {
        "\x01",        "\x7F",         "\xC2\x85",     "\x80",         "\xE9",
        "\xE9\x89",    "\xE0\x80\x80", "\xED\xA0\x80", "\xEF\xBF\xBF", "\xF4\x90\x80\x80",
        "\xC3\xA9\xA9"};
    for (size_t i = 0; i < LENGTH(forbidden); i++) {
        assert_escaped(add_xml_text, forbidden[i], "?");
    }
}

static void gnuplot_gets_only_escapes(void **state) {
    (void)state;
    assert_escaped(add_gnuplot_string, "`\"\n", "\"\\140\\042\\077\"");
    assert_escaped(add_gnuplot_string, "", "\"\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(markup_stays_text),
        cmocka_unit_test(what_xml_forbids_is_replaced),
        cmocka_unit_test(gnuplot_gets_only_escapes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

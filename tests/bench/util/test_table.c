#include "support/testing.h"
#include "util/table.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void assert_written(void (*write)(const table *, FILE *), table *rows, const char *wanted) {
    char *bytes = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&bytes, &size);
    write(rows, stream);
    fclose(stream);
    assert_string_equal(bytes, wanted);
    free(bytes);
    table_free(rows);
}

static table names_and_values(const char *first, const char *second) {
    table rows = table_create("name,#value,unused");
    table_add(&rows, first);
    table_add_real(&rows, -1.5);
    table_add(&rows, "");
    table_add(&rows, second);
    table_add_real(&rows, NAN);
    table_add(&rows, "");
    return rows;
}

static void csv_quotes_text_and_disarms_formulas(void **state) {
    (void)state;
    table rows = names_and_values("say \"a,b\"\n", "=1+1");
    assert_written(write_csv, &rows, "name,value,unused\n\"say \"\"a,b\"\"\n\",-1.5,\n'=1+1,,\n");
}

static void the_formula_guard_comes_off_exactly(void **state) {
    (void)state;
    const char *const cells[] = {"=A1", "'=A1", "''@x", "'plain", "-", " +1", "", "a=b"};
    for (size_t i = 0; i < LENGTH(cells); i++) {
        text cell = {0};
        add_csv_text(&cell, cells[i]);
        assert_string_equal(without_formula_guard(text_string(&cell)), cells[i]);
        text_free(&cell);
    }
}

static void json_has_numbers_nulls_and_valid_text(void **state) {
    (void)state;
    table rows = names_and_values("\"é\"", "bad\xFF");
    assert_written(
        write_json, &rows,
        "[\n  {\n    \"name\": \"\\\"é\\\"\",\n    \"value\": -1.5,\n    \"unused\": \"\"\n  },\n"
        "  {\n    \"name\": \"bad?\",\n    \"value\": null,\n    \"unused\": \"\"\n  }\n]\n");
}

static void aligned_output_counts_characters_and_drops_escapes(void **state) {
    (void)state;
    table rows = names_and_values("überall", "\033[2J");
    assert_written(write_aligned, &rows, "name     value\nüberall   -1.5\n?[2J\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(csv_quotes_text_and_disarms_formulas),
        cmocka_unit_test(the_formula_guard_comes_off_exactly),
        cmocka_unit_test(json_has_numbers_nulls_and_valid_text),
        cmocka_unit_test(aligned_output_counts_characters_and_drops_escapes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

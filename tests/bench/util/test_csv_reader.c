#include "util/child.h"
#include "util/csv_reader.h"

/* After the program's headers, since cmocka has a macro named `fail`. */
#include "support/testing.h"

#include <signal.h>
#include <string.h>

/* Returns columns a (text) and b (a number) as "a=b|a=b|", or else the error. */
static void assert_bytes_read_as(const char *bytes, size_t length, const char *wanted) {
    text source = {0};
    text rows = {0};
    error error = {0};
    text_append(&source, bytes, length);
    csv_reader *reader = csv_reader_from_text("f", &source, "a b", &error);
    while (reader != NULL && csv_next_row(reader, &error)) {
        text_format(&rows, "%s=%s|", csv_text(reader, csv_column(reader, "a")),
                    csv_number_text(reader, csv_column(reader, "b"), &error));
    }
    if (!failed(&error)) {
        assert_string_equal(text_string(&rows), wanted);
    } else if (!starts_with(error.message, wanted)) {
        fail_msg("got `%s`, not `%s`", error.message, wanted);
    }
    csv_reader_close(reader);
    text_free(&rows);
}

#define READS_AS(bytes, wanted) assert_bytes_read_as(bytes, sizeof(bytes) - 1, wanted)

static void saved_forms_read_alike(void **state) {
    (void)state;
    const char *rows = "x=1.5|y=2|";
    READS_AS("a,b\nx,1.5\ny,2", rows);
    READS_AS("\xEF\xBB\xBF\"a\",\"b\"\r\nx,1.5\r\ny,2\r\n", rows);
    READS_AS("\xFF\xFE"
             "a\0,\0b\0\n\0x\0,\0"
             "1\0.\0"
             "5\0\n\0y\0,\0"
             "2\0",
             rows);
    READS_AS("My \"best\" run, a\n\n B ,c, A\n,,\n 1.5 ,,x\xC2\xA0\n\n2,z,y,,\n\n", rows);
    READS_AS("sep=;\na;b\nx;1,5\ny;2\n", rows);
    READS_AS("c\ta\tb\n\tx\t1,5\n\ty\t2\n", rows);
    READS_AS("a,b,c\nx,1.5\n\xEF\xBB\xBF"
             "a,b,c\ny,2,\n",
             rows);
    READS_AS("a,b\n\"x,\n\"\"y\"\"\",\n", "x,\n\"y\"=|");
}

static void other_numbers_settle_a_mark(void **state) {
    (void)state;
    READS_AS("a,b\nx,1.234\n", "x=1.234|");
    READS_AS("a;b\nx;1,234\ny;0,5\nz;1.234\n", "x=1.234|y=0.5|z=1234|");
    READS_AS("a,b\nx,\"1,234\"\ny,\"1,234,567\"\n", "x=1234|y=1234567|");
    READS_AS("a;b\nx;1 234,5\ny;\xE2\x88\x92"
             "1,5E+3\nz;1'000\n",
             "x=1234.5|y=-1.5E+3|z=1000|");
    READS_AS("a;b\nx;1,23,4\ny;3/7\n", "x=1,23,4|y=3/7|");
    READS_AS("a;b\nx;1,234\n", "f:2:3: `1,234` could be 1234 or 1.234");
    READS_AS("a;b\nx;0.5\ny;0,5\nz;1.234\n", "f:4:3: `1.234` could be");
}

static void errors_name_their_place(void **state) {
    (void)state;
    READS_AS("\n", "f: the file is empty");
    READS_AS("PK\3\4\0\0", "f: this is not text");
    READS_AS("x,y\n1,2\n", "f: found no CSV header");
    READS_AS("title\na,c\n", "f:2: the header has no column `b`");
    READS_AS("a,b,A\n", "f:1:5: there are two columns `a`");
    READS_AS("a,b\n\"x\n\xC3\xA9\",1,5\n", "f:3:6: this row has more cells");
    READS_AS("a,b\nx\n", "f:2: this row has only 1");
    READS_AS("a,b,c\nx,1", "f:2: this row has only 2 of the header's 3 cells; the file seems");
    READS_AS("a,b\nx,1\ny,\"2\nz,3\n", "f:3:3: this cell has a stray or unclosed quote");
}

/* This must come last, because nothing undoes an interrupt. */
static void ctrl_c_stops_the_reading(void **state) {
    (void)state;
    text source = {0};
    error error = {0};
    text_add(&source, "a\n1\n2\n");
    csv_reader *reader = csv_reader_from_text("f", &source, "a", &error);
    assert_true(csv_next_row(reader, &error));
    catch_interrupts();
    raise(SIGINT);
    assert_false(csv_next_row(reader, &error));
    assert_string_equal(error.message, "interrupted");
    csv_reader_close(reader);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(saved_forms_read_alike),
        cmocka_unit_test(other_numbers_settle_a_mark),
        cmocka_unit_test(errors_name_their_place),
        cmocka_unit_test(ctrl_c_stops_the_reading),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

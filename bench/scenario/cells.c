#include "scenario/cells.h"

#include "internal/geometry.h"
#include "scenario/problem.h"
#include "util/number.h"
#include "util/words.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

void write_cell(text *out, const scenario *scenario, const answer_column *column, cell value) {
    if (value.empty) {
        return;
    }
    switch (column->type) {
    case CELL_INTEGER:
    case CELL_FLAG:
        text_format(out, "%" PRId64, value.value);
        break;
    case CELL_PIXELS:
        text_add(out, format_pixels(value.value).text);
        break;
    case CELL_FRACTION:
        text_format(out, "%" PRId64 "/%" PRId64, value.value, value.denominator);
        break;
    case CELL_WORD:
        text_format(out, "%s", word_at(column->words, (size_t)value.value).text);
        break;
    case CELL_KIND:
        text_add(out, kind_name(scenario, (uint64_t)value.value));
        break;
    }
}

static cell read_scaled(const answer_column *column, const char *written, int64_t scale,
                        place place, error *error) {
    cell value = {0};
    if (parse_scaled(written, scale, &value.value) > NUMBER_ROUNDED) {
        fail_at(error, place, "`%s` must be a number within range, not `%.60s`", column->name,
                written);
    }
    return value;
}

static cell in_lowest_terms(cell value) {
    const int64_t common =
        (int64_t)bb_gcd((uint64_t)bb_abs(value.value), (uint64_t)value.denominator);
    return common > 0 ? (cell){false, value.value / common, value.denominator / common} : value;
}

/* Returns what the last digit of a decimal is worth: 0.001 for both 0.125 and 1.25e-1. */
static double last_digit_of(const char *written) {
    const char *point = strchr(written, '.');
    const char *exponent = strpbrk(written, "eE");
    const double places = point != NULL ? (double)strspn(point + 1, "0123456789") : 0;
    return pow(10, (exponent != NULL ? strtod(exponent + 1, NULL) : 0) - places);
}

void restore_fraction(const scenario *scenario, cell *row, size_t index, const char *written) {
    const answer_column *column = &scenario->problem->columns[index];
    char *end = NULL;
    const double given = column->denominators != NULL ? strtod(written, &end) : 0;
    if (end == NULL || end == written || *end != '\0' || !(given >= 0 && given <= 1)) {
        return;
    }
    int64_t denominators[2] = {0};
    column->denominators(scenario, row, denominators);
    /* A program that divides in floats may print more digits than its result has. */
    const double digit = last_digit_of(written);
    double allowed = digit / 2 + given * FLT_EPSILON / 2;
    for (size_t i = 0; i < COUNT_OF(denominators); i++) {
        const double parts = (double)denominators[i];
        const double nearest = round(given * parts);
        /* With too few digits, the decimal would be right for the neighbouring fractions too. */
        if (parts > 0 && digit * parts <= 1 && fabs(nearest / parts - given) <= allowed) {
            allowed = fabs(nearest / parts - given);
            row[index] = in_lowest_terms((cell){false, (int64_t)nearest, denominators[i]});
        }
    }
}

/* Reads a fraction such as 3/7, or a decimal to nine places. */
static cell read_fraction(const answer_column *column, const char *written, place place,
                          error *error) {
    const char *slash = strpbrk(written, "0123456789") != NULL ? strchr(written, '/') : NULL;
    cell value = {.denominator = 1000000000};
    if (slash == NULL) {
        value.value = read_scaled(column, written, value.denominator, place, error).value;
    } else {
        text top = {0};
        text_append(&top, written, (size_t)(slash - written));
        value.value = read_integer(error, place, column->name, text_string(&top), 0, UINT32_MAX);
        value.denominator = read_integer(error, place, column->name, slash + 1, 1, UINT32_MAX);
        text_free(&top);
    }
    return in_lowest_terms(value);
}

static int64_t read_word(const answer_column *column, const char *words, const char *written,
                         place place, error *error) {
    const int32_t index = word_index(words, written);
    if (index < 0 && !failed(error)) {
        fail_at(error, place, "`%s` cannot be `%.60s`", column->name, written);
        suggest_word(error, words, written);
    }
    return bb_max(index, 0);
}

/* This takes 1.0 too, which is what a language with only floats writes. */
static cell read_flag(const answer_column *column, const char *written, place place, error *error) {
    int64_t number = 0;
    if (parse_scaled(written, 1, &number) == NUMBER_EXACT && (number == 0 || number == 1)) {
        return cell_of(number);
    }
    return cell_of(read_word(column, "0 1 false true no yes", written, place, error) % 2);
}

static cell read_kind(const scenario *scenario, const char *written, place place, error *error) {
    for (size_t number = 0; number < scenario->kind_count; number++) {
        if (strcmp(scenario->kinds[number], written) == 0) {
            return cell_of((int64_t)number);
        }
    }
    fail_at(error, place, "the scenario has no kind `%.60s`", written);
    return cell_of(0);
}

cell read_cell(const scenario *scenario, const answer_column *column, const char *written,
               place place, error *error) {
    if (written[0] == '\0') {
        return empty_cell();
    }
    switch (column->type) {
    case CELL_INTEGER:
        return cell_of(read_integer(error, place, column->name, written, INT32_MIN, INT32_MAX));
    case CELL_FLAG:
        return read_flag(column, written, place, error);
    case CELL_PIXELS:
        return read_scaled(column, written, BB_UNITS_PER_PIXEL, place, error);
    case CELL_FRACTION:
        return read_fraction(column, written, place, error);
    case CELL_WORD:
        return cell_of(read_word(column, column->words, written, place, error));
    case CELL_KIND:
        return read_kind(scenario, written, place, error);
    }
    return empty_cell();
}

/* Returns how many cells it wrote. */
static size_t write_columns(text *out, const scenario *scenario, const void *record,
                            bool identifying) {
    const answer_column *columns = scenario->problem->columns;
    cell cells[MAX_ANSWER_COLUMNS] = {0};
    scenario->problem->to_cells(record, cells);
    size_t written = 0;
    for (size_t i = 0; columns[i].name != NULL; i++) {
        if (columns[i].identifies == identifying && !cells[i].empty) {
            text_format(out, "%s%s%s", written++ > 0 ? " " : "", columns[i].name,
                        identifying ? " " : "=");
            write_cell(out, scenario, &columns[i], cells[i]);
        }
    }
    return written;
}

void write_object(text *out, const scenario *scenario, const void *record) {
    write_columns(out, scenario, record, true);
}

void write_answer(text *out, const scenario *scenario, const void *record) {
    if (record == NULL) {
        text_add(out, "nothing");
    } else if (write_columns(out, scenario, record, false) == 0) {
        text_add(out, "one");
    }
}

/* Numbers to and from text, exactly and in any locale. */
#ifndef BENCH_UTIL_NUMBER_H
#define BENCH_UTIL_NUMBER_H

#include "util/error.h"
#include "util/text.h"

typedef enum number_status {
    NUMBER_EXACT,
    NUMBER_ROUNDED,
    NUMBER_TOO_LARGE,
    NUMBER_MALFORMED,
} number_status;

/* Reads a decimal such as -1.5, 1_000 or 2e6, times `scale`, rounded to nearest with halves away
 * from zero. No floating point is involved. `scale` is 1..10^9. */
number_status parse_scaled(const char *text, int64_t scale, int64_t *value);

/* These read from `low` to `high` inclusive. An error names `subject`, and they return `low`. */
int64_t read_integer(error *error, place place, const char *subject, const char *text, int64_t low,
                     int64_t high);
double read_real(error *error, place place, const char *subject, const char *text, double low,
                 double high);

/* Returns whether `written` is a number with that decimal mark, '.' or ','. If it is, `plain`
 * becomes the same number with a point and without thousands marks. */
bool to_plain_number(const char *written, char decimal_mark, text *plain);

/* Short text that is returned by value, for use within one statement. */
typedef struct numeral {
    char text[48];
} numeral;

__attribute__((format(printf, 1, 2))) numeral format_numeral(const char *format, ...);

/* Formats units as an exact decimal number of pixels, so that 384 is "1.5". */
numeral format_pixels(int64_t units);

/* Does the same with the unit, as in "1 pixel" and "0.5 pixels". */
numeral format_length(int64_t units);

/* Formats a number with thousands marks, as in "1,234,567". */
numeral format_grouped(int64_t value);

/* Formats to `digits` significant digits, as in "0.00123". The whole part is never cut short. */
numeral format_significant(double value, int32_t digits);

/* These choose a unit that suits the value, as in "1.23 ms" and "45.6 MB". */
numeral format_duration(double nanoseconds);
numeral format_bytes(uint64_t bytes);

#endif

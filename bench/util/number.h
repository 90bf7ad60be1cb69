/* Numbers to and from text, exactly and in any locale. */
#ifndef BENCH_UTIL_NUMBER_H
#define BENCH_UTIL_NUMBER_H

#include "util/error.h"

typedef enum number_status {
    NUMBER_EXACT,
    NUMBER_ROUNDED,
    NUMBER_TOO_LARGE,
    NUMBER_MALFORMED,
} number_status;

/* Reads a decimal such as -1.5, 1_000 or 2e6, times `scale`, rounded to nearest with halves away
 * from zero. No floating point is involved. `scale` is 1..10^9. */
number_status parse_scaled(const char *text, int64_t scale, int64_t *value);

/* These name `subject` and the place in an error, and then return `low`. Ends are included. */
int64_t read_integer(error *error, place place, const char *subject, const char *text, int64_t low,
                     int64_t high);
double read_real(error *error, place place, const char *subject, const char *text, double low,
                 double high);

/* Short text that is returned by value, for use within one statement. */
typedef struct numeral {
    char text[48];
} numeral;

/* Units as an exact decimal of pixels: 384 is "1.5". */
numeral format_pixels(int64_t units);

/* "1,234,567". */
numeral format_grouped(int64_t value);

/* A plain decimal to `digits` significant digits, but never rounding whole numbers: "0.00123". */
numeral format_significant(double value, int32_t digits);

/* For people: "1.23 ms", "45.6 MB". */
numeral format_duration(double nanoseconds);
numeral format_bytes(uint64_t bytes);

#endif

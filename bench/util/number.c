#include "util/number.h"

#include <beltbench/base.h>

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

__extension__ typedef unsigned __int128 wide;

enum {
    KEPT_DIGITS = 28, /* times the largest scale, this still fits 128 bits */
    LARGEST_EXPONENT = 9999,
    NANO = 1000000000,
};

/* The value is digits * 10^exponent. */
typedef struct decimal {
    wide digits;
    int64_t exponent;
    int32_t significant;
    bool any_digit;
    bool truncated;
} decimal;

static bool is_digit(char character) {
    return isdigit((unsigned char)character) != 0;
}

static const char *scan_digits(const char *next, bool after_point, decimal *number) {
    for (; is_digit(*next) || (*next == '_' && number->any_digit && is_digit(next[1])); next++) {
        if (*next == '_') {
            continue;
        }
        number->any_digit = true;
        if (number->significant < KEPT_DIGITS) {
            number->digits = number->digits * 10 + (uint8_t)(*next - '0');
            number->significant += number->digits != 0;
            number->exponent -= after_point;
        } else {
            number->truncated |= *next != '0';
            number->exponent += !after_point;
        }
    }
    return next;
}

static const char *scan_exponent(const char *start, decimal *number) {
    if (*start != 'e' && *start != 'E') {
        return start;
    }
    const char *next = start + 1 + (start[1] == '-' || start[1] == '+');
    if (!is_digit(*next)) {
        return start;
    }
    int64_t exponent = 0;
    for (; is_digit(*next); next++) {
        exponent = exponent > LARGEST_EXPONENT ? exponent : exponent * 10 + (*next - '0');
    }
    number->exponent += start[1] == '-' ? -exponent : exponent;
    return next;
}

static number_status round_to_whole(decimal number, int64_t *value) {
    uint32_t first_dropped = 0;
    bool rounded = number.truncated;
    for (; number.exponent < 0 && (number.digits != 0 || first_dropped != 0); number.exponent++) {
        first_dropped = (uint32_t)(number.digits % 10);
        rounded |= first_dropped != 0;
        number.digits /= 10;
    }
    number.digits += first_dropped >= 5;
    for (; number.exponent > 0 && number.digits <= INT64_MAX; number.exponent--) {
        number.digits *= 10;
    }
    if (number.digits > INT64_MAX) {
        return NUMBER_TOO_LARGE;
    }
    *value = (int64_t)number.digits;
    return rounded ? NUMBER_ROUNDED : NUMBER_EXACT;
}

number_status parse_scaled(const char *text, int64_t scale, int64_t *value) {
    *value = 0;
    const char *next = text + (*text == '-' || *text == '+');
    /* A leading zero is octal to some readers, and is what is left of "1,000" in a YAML list. */
    if (next[0] == '0' && is_digit(next[1])) {
        return NUMBER_MALFORMED;
    }
    decimal number = {0};
    next = scan_digits(next, false, &number);
    if (*next == '.') {
        next = scan_digits(next + 1, true, &number);
    }
    if (!number.any_digit || *scan_exponent(next, &number) != '\0') {
        return NUMBER_MALFORMED;
    }
    number.digits *= (uint64_t)scale;
    const number_status status = round_to_whole(number, value);
    *value = *text == '-' ? -*value : *value;
    return status;
}

static void fail_malformed(error *error, place place, const char *subject, const char *text) {
    const bool separated = strchr(text, ',') != NULL || (text[0] == '0' && is_digit(text[1]));
    if (text[0] == '\0') {
        fail_at(error, place, "`%s` needs a number", subject);
        return;
    }
    fail_at(error, place, "`%s` must be a number, not `%.60s`%s", subject, text,
            separated ? "; write numbers without commas or leading zeros, as in 1000 or 0.5" : "");
}

int64_t read_integer(error *error, place place, const char *subject, const char *text, int64_t low,
                     int64_t high) {
    int64_t value = 0;
    const number_status status = parse_scaled(text, 1, &value);
    if (status == NUMBER_MALFORMED) {
        fail_malformed(error, place, subject, text);
    } else if (status == NUMBER_ROUNDED) {
        fail_at(error, place, "`%s` must be a whole number, not %.60s", subject, text);
    } else if (status == NUMBER_TOO_LARGE || value < low || value > high) {
        fail_at(error, place, "`%s` must be from %s to %s, not %.60s", subject,
                format_grouped(low).text, format_grouped(high).text, text);
    } else {
        return value;
    }
    return low;
}

double read_real(error *error, place place, const char *subject, const char *text, double low,
                 double high) {
    int64_t scaled = 0;
    number_status status = parse_scaled(text, NANO, &scaled);
    double value = (double)scaled / NANO;
    if (status == NUMBER_TOO_LARGE) {
        status = parse_scaled(text, 1, &scaled);
        value = (double)scaled;
    }
    if (status == NUMBER_MALFORMED) {
        fail_malformed(error, place, subject, text);
    } else if (status == NUMBER_TOO_LARGE || value < low || value > high) {
        fail_at(error, place, "`%s` must be from %s to %s, not %.60s", subject,
                format_significant(low, 6).text, format_significant(high, 6).text, text);
    } else {
        return value;
    }
    return low;
}

numeral format_numeral(const char *format, ...) {
    numeral number;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(number.text, sizeof number.text, format, arguments);
    va_end(arguments);
    return number;
}

static numeral without_trailing_zeros(numeral number) {
    if (strchr(number.text, '.') != NULL) {
        size_t length = strlen(number.text);
        while (number.text[length - 1] == '0') {
            length--;
        }
        number.text[length - (number.text[length - 1] == '.')] = '\0';
    }
    return number;
}

static uint64_t magnitude_of(int64_t value) {
    return value < 0 ? -(uint64_t)value : (uint64_t)value;
}

numeral format_pixels(int64_t units) {
    const uint64_t one_unit_in_eight_places = 100000000 / BB_UNITS_PER_PIXEL;
    const uint64_t magnitude = magnitude_of(units);
    return without_trailing_zeros(format_numeral(
        "%s%" PRIu64 ".%08" PRIu64, units < 0 ? "-" : "", magnitude / BB_UNITS_PER_PIXEL,
        magnitude % BB_UNITS_PER_PIXEL * one_unit_in_eight_places));
}

numeral format_length(int64_t units) {
    return format_numeral("%s pixel%s", format_pixels(units).text,
                          units == BB_UNITS_PER_PIXEL ? "" : "s");
}

numeral format_grouped(int64_t value) {
    char digits[24];
    const int count = snprintf(digits, sizeof digits, "%" PRIu64, magnitude_of(value));
    numeral number = {"-"};
    size_t length = value < 0;
    for (int i = 0; i < count; i++) {
        if (i > 0 && (count - i) % 3 == 0) {
            number.text[length++] = ',';
        }
        number.text[length++] = digits[i];
    }
    return number;
}

static int decimals_for(double value, int32_t digits) {
    const double leading = value != 0 && isfinite(value) ? floor(log10(fabs(value))) : 0;
    return (int)fmax(0, fmin(20, digits - 1 - leading));
}

numeral format_significant(double value, int32_t digits) {
    return without_trailing_zeros(format_numeral("%.*f", decimals_for(value, digits), value));
}

static numeral in_largest_unit(double value, const char *const units[4]) {
    size_t unit = 0;
    for (; unit < 3 && fabs(value) >= 999.5; unit++) {
        value /= 1000;
    }
    return format_numeral("%.*f %s", decimals_for(value, 3), value, units[unit]);
}

numeral format_duration(double nanoseconds) {
    return in_largest_unit(nanoseconds, (const char *const[]){"ns", "us", "ms", "s"});
}

numeral format_bytes(uint64_t bytes) {
    if (bytes < 1000) {
        return format_numeral("%" PRIu64 " B", bytes);
    }
    return in_largest_unit((double)bytes, (const char *const[]){"B", "kB", "MB", "GB"});
}

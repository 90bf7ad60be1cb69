/* Reads numbers as spreadsheets write them around the world: 1,234.5 or 1.234,5 or 1 234,5. */
#include "util/number.h"

#include "util/allocate.h"

#include <string.h>

#define DIGITS "0123456789"
#define TYPESET_MINUS "\xE2\x88\x92"

/* Returns the length of the thousands mark that starts here, or 0 if none does. */
static size_t thousands_mark_bytes(const char *next, char decimal_mark) {
    /* The last four are no-break, narrow no-break and thin spaces, and a curly apostrophe. */
    static const char *const marks[] = {
        ",", ".", " ", "'", "\xC2\xA0", "\xE2\x80\xAF", "\xE2\x80\x89", "\xE2\x80\x99"};
    for (size_t i = 0; i < COUNT_OF(marks) && *next != decimal_mark; i++) {
        if (starts_with(next, marks[i])) {
            return strlen(marks[i]);
        }
    }
    return 0;
}

static const char *copy_digits(const char *next, text *plain) {
    const size_t count = strspn(next, DIGITS);
    text_append(plain, next, count);
    return next + count;
}

static const char *copy_whole_part(const char *start, char decimal_mark, text *plain) {
    const char *next = copy_digits(start, plain);
    if (next == start || next > start + 3 || start[0] == '0') {
        return next;
    }
    const char *first_mark = next;
    const size_t mark = thousands_mark_bytes(next, decimal_mark);
    while (mark > 0 && strncmp(next, first_mark, mark) == 0 && strspn(next + mark, DIGITS) == 3) {
        next = copy_digits(next + mark, plain);
    }
    return next;
}

static bool is_exponent(const char *next) {
    if (*next != 'e' && *next != 'E') {
        return false;
    }
    next += 1 + (next[1] == '-' || next[1] == '+');
    return *next != '\0' && next[strspn(next, DIGITS)] == '\0';
}

bool to_plain_number(const char *written, char decimal_mark, text *plain) {
    text_clear(plain);
    const char *next = written;
    if (*next == '-' || starts_with(next, TYPESET_MINUS)) {
        text_add_char(plain, '-');
        next += character_bytes(next);
    } else {
        next += *next == '+';
    }
    next = copy_whole_part(next, decimal_mark, plain);
    if (*next == decimal_mark) {
        text_add_char(plain, '.');
        next = copy_digits(next + 1, plain);
    }
    const bool has_digits = strpbrk(text_string(plain), DIGITS) != NULL;
    text_add(plain, next);
    return has_digits && (*next == '\0' || is_exponent(next));
}

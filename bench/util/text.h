/* A growing string, and small questions about strings. */
#ifndef BENCH_UTIL_TEXT_H
#define BENCH_UTIL_TEXT_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A text starts as all zeros. It may hold any bytes, and a NUL always follows them. */
typedef struct text {
    char *bytes;
    size_t length, capacity;
} text;

void text_append(text *text, const char *bytes, size_t length);
void text_add(text *text, const char *string);
void text_add_char(text *text, char character);
__attribute__((format(printf, 2, 3))) void text_format(text *text, const char *format, ...);
__attribute__((format(printf, 2, 0))) void text_vformat(text *text, const char *format,
                                                        va_list arguments);

/* Adds a user's string so that it is safe in a terminal or in XML. Control characters, U+FFFE,
 * U+FFFF and bytes that are not UTF-8 become `?`. */
void text_add_printable(text *text, const char *string);

/* Never returns NULL, even for a text that nothing was added to. */
__attribute__((returns_nonnull)) const char *text_string(const text *text);
void text_clear(text *text);
void text_free(text *text);

bool starts_with(const char *string, const char *prefix);

/* Ignores letter case, because it is used for the endings of file names. */
bool ends_with(const char *string, const char *suffix);

/* Returns the length in bytes of the UTF-8 character that starts a string that is not empty. */
size_t character_bytes(const char *string);
size_t character_count(const char *string);

/* Returns the code point of the character that starts a string, or 0 if it is not valid UTF-8. */
uint32_t code_point(const char *character);

#endif

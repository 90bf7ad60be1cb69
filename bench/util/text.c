#include "util/text.h"

#include "util/allocate.h"

#include <arpa/inet.h>
#include <iconv.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Returns where the next `length` bytes go. */
static char *extend(text *text, size_t length) {
    text->bytes = must_reserve(text->bytes, &text->capacity, text->length + length + 1, 1);
    text->length += length;
    text->bytes[text->length] = '\0';
    return text->bytes + text->length - length;
}

void text_append(text *text, const char *bytes, size_t length) {
    memcpy(extend(text, length), bytes, length);
}

void text_add(text *text, const char *string) {
    text_append(text, string, strlen(string));
}

void text_add_char(text *text, char character) {
    *extend(text, 1) = character;
}

void text_vformat(text *text, const char *format, va_list arguments) {
    char small[256];
    va_list again;
    va_copy(again, arguments);
    const int length = vsnprintf(small, sizeof small, format, arguments);
    if (length >= (int)sizeof small) {
        vsnprintf(extend(text, (size_t)length), (size_t)length + 1, format, again);
    } else if (length > 0) {
        text_append(text, small, (size_t)length);
    }
    va_end(again);
}

void text_format(text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_vformat(text, format, arguments);
    va_end(arguments);
}

uint32_t code_point(const char *character) {
    if ((uint8_t)*character < 0x80) {
        return (uint8_t)*character;
    }
    static iconv_t decoder;
    decoder = decoder != NULL ? decoder : iconv_open("UTF-32BE", "UTF-8");
    size_t bytes = character_bytes(character);
    uint32_t code = 0;
    iconv(decoder, &(char *){(char *)character}, &bytes, &(char *){(char *)&code},
          &(size_t){sizeof code});
    return bytes == 0 ? ntohl(code) : 0;
}

void text_add_printable(text *text, const char *string) {
    for (size_t bytes = 0; *string != '\0'; string += bytes) {
        bytes = character_bytes(string);
        const uint32_t code = code_point(string);
        const bool is_control = code < 0x20 || (code >= 0x7F && code < 0xA0);
        const bool kept = !is_control && code != 0xFFFE && code != 0xFFFF;
        text_append(text, kept ? string : "?", kept ? bytes : 1);
    }
}

const char *text_string(const text *text) {
    return text->bytes != NULL ? text->bytes : "";
}

void text_clear(text *text) {
    text->length = 0;
    if (text->bytes != NULL) {
        text->bytes[0] = '\0';
    }
}

void text_free(text *text) {
    free(text->bytes);
    *text = (struct text){0};
}

bool starts_with(const char *string, const char *prefix) {
    return strncmp(string, prefix, strlen(prefix)) == 0;
}

bool ends_with(const char *string, const char *suffix) {
    const size_t length = strlen(string);
    return length >= strlen(suffix) && strcasecmp(string + length - strlen(suffix), suffix) == 0;
}

size_t character_bytes(const char *string) {
    size_t bytes = 1;
    while ((uint8_t)string[0] >= 0xC2 && bytes < 4 && ((uint8_t)string[bytes] & 0xC0) == 0x80) {
        bytes++;
    }
    return bytes;
}

size_t character_count(const char *string) {
    size_t count = 0;
    for (const char *next = string; *next != '\0'; next += character_bytes(next)) {
        count++;
    }
    return count;
}

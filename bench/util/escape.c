#include "util/escape.h"

#include <stdint.h>
#include <string.h>

static bool is_displayable(const char *character, size_t bytes) {
    static const uint32_t least[] = {0, 0x20, 0xA0, 0x800, 0x10000};
    const uint8_t lead = (uint8_t)character[0];
    if (bytes == 1) {
        return lead >= least[1] && lead < 0x7F;
    }
    uint32_t code = lead & (0x7FU >> bytes);
    for (size_t i = 1; i < bytes; i++) {
        code = code << 6 | ((uint8_t)character[i] & 0x3FU);
    }
    const bool whole = (uint32_t)lead >> (7 - bytes) == (0xFFU >> (7 - bytes)) - 1;
    const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
    return whole && code >= least[bytes] && code <= 0x10FFFF && !surrogate && (code | 1) != 0xFFFF;
}

static text displayable(const char *string) {
    text clean = {0};
    for (size_t bytes = 0; *string != '\0'; string += bytes) {
        bytes = character_bytes(string);
        const bool kept = is_displayable(string, bytes);
        text_append(&clean, kept ? string : "?", kept ? bytes : 1);
    }
    return clean;
}

void add_xml_text(text *out, const char *string) {
    static const char special[] = "&<>\"'";
    static const char *const references[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"};
    text clean = displayable(string);
    for (const char *next = text_string(&clean); *next != '\0'; next++) {
        const char *found = strchr(special, *next);
        if (found != NULL) {
            text_add(out, references[found - special]);
        } else {
            text_add_char(out, *next);
        }
    }
    text_free(&clean);
}

/* Every byte is an escape, so that none can end the string or start a command. */
void add_gnuplot_string(text *out, const char *string) {
    text clean = displayable(string);
    text_add_char(out, '"');
    for (const char *next = text_string(&clean); *next != '\0'; next++) {
        text_format(out, "\\%03o", (uint8_t)*next);
        /* gnuplot takes what looks like a character reference for one. */
        text_add(out, starts_with(next, "&#") ? " " : "");
    }
    text_add_char(out, '"');
    text_free(&clean);
}

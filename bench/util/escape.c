#include "util/escape.h"

#include <stdint.h>
#include <string.h>

void add_xml_text(text *out, const char *string) {
    static const char special[] = "&<>\"'";
    static const char *const references[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"};
    text clean = {0};
    text_add_printable(&clean, string);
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
    text clean = {0};
    text_add_printable(&clean, string);
    text_add_char(out, '"');
    for (const char *next = text_string(&clean); *next != '\0'; next++) {
        text_format(out, "\\%03o", (uint8_t)*next);
        /* gnuplot takes what looks like a character reference for one. */
        text_add(out, starts_with(next, "&#") ? " " : "");
    }
    text_add_char(out, '"');
    text_free(&clean);
}

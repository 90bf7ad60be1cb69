/* Factorio's exchange format: `0`, then base64 of zlib of JSON. */
#include "load/import/level_file.h"

#include "load/import/json_fields.h"
#include "load/import/unpack.h"
#include "util/number.h"
#include "yaml/source.h"

#include <string.h>

#define WRAPPING " \t\n\"'`"

enum {
    MOST_TITLE_LINES = 10
};

/* Looks for the version, and then the two bytes that open a zlib stream at any compression. */
static bool opens_string(const char *start) {
    return starts_with(start, "0e") && start[2] != '\0' && strchr("AFJN", start[2]) != NULL;
}

const char *find_blueprint_string(const char *pasted) {
    const char *line = pasted;
    for (uint32_t skipped = 0; skipped <= MOST_TITLE_LINES; skipped++) {
        line += strspn(line, WRAPPING);
        if (opens_string(line) && (skipped == 0 || strspn(line, BASE64_DIGITS) >= 40)) {
            return line;
        }
        line += strcspn(line, "\n");
    }
    return NULL;
}

static void fail_stray(const level_file *file, const char *stray, error *error) {
    const yaml_source source = {.file = file->place.file,
                                .bytes = file->bytes.bytes,
                                .length = file->bytes.length,
                                .has_lines = true};
    const place place = source_place_of_byte(&source, (size_t)(stray - source.bytes));
    if (opens_string(stray)) {
        fail_at(error, place, "a second blueprint string starts here; a file holds one, or a book");
    } else {
        fail_at(error, place, "`%.*s` does not belong in a blueprint string",
                (int)character_bytes(stray), stray);
    }
}

json_t *parse_blueprint_string(const level_file *file, const char *start, error *error) {
    text packed = {0};
    text source = {0};
    json_t *root = NULL;
    const char *rest = decode_base64(start + 1, &packed);
    rest += strspn(rest, WRAPPING);
    const char *fault = unpack_deflate(&packed, MAX_LEVEL_BYTES, &source);
    if (*rest != '\0') {
        fail_stray(file, rest, error);
    } else if (fault == unpacked_too_large) {
        fail_at(error, file->place, "the blueprint string inflates to more than the limit of %s",
                format_bytes(MAX_LEVEL_BYTES).text);
    } else if (fault != NULL) {
        fail_at(error, file->place, "the blueprint string %s; copy exactly one, whole", fault);
    } else {
        root = parse_json(&source, file->place, false, error);
    }
    text_free(&packed);
    text_free(&source);
    return root;
}

#include "scenario/art.h"

#include "yaml/fields.h"

#include <string.h>

text_art as_art(error *error, const node *picture, bool ledges) {
    text_art art = {as_picture(error, picture), 0, 0};
    for (const char *row = art.rows; *row != '\0' && !failed(error); art.h++) {
        const size_t length = strspn(row, ledges ? ".#/\\=" : ".#/\\");
        if (row[length] != '\n' && row[length] != '\0') {
            fail_at(error, picture_place(picture, (size_t)art.h, length),
                    "`%.*s` has no meaning here; use # for solid, . for empty, %sand / or \\ for a "
                    "slope",
                    (int)character_bytes(row + length), row + length,
                    ledges ? "= for a ledge, " : "");
        } else if (art.h > 0 && length != (size_t)art.w) {
            fail_at(error, picture_place(picture, (size_t)art.h, 0),
                    "this row is %zu wide, and the first is %d; fill short rows with dots", length,
                    art.w);
        }
        art.w = (int32_t)length;
        row += length + (row[length] != '\0');
    }
    if (art.w == 0) {
        fail_at(error, picture->place, "`%s` has no rows", picture->key);
    }
    return art;
}

bb_play_pixel art_pixel(text_art art, int64_t scale, int64_t x, int64_t y) {
    const char character = art.rows[y / scale * (art.w + 1) + x / scale];
    const int64_t across = x % scale;
    const int64_t down = y % scale;
    if (character == '#' || (character == '/' && across + down >= scale - 1) ||
        (character == '\\' && down >= across)) {
        return BB_PIXEL_SOLID;
    }
    return character == '=' && down == 0 ? BB_PIXEL_LEDGE : BB_PIXEL_EMPTY;
}

/* The ways to write a sprite or the terrain. */
#include "problems/shapes/shapes.h"

#include "internal/geometry.h"
#include "scenario/art.h"
#include "yaml/fields.h"

#include <string.h>

int32_t as_pixels(error *error, const node *value) {
    return (int32_t)as_integer(error, value, 0, -BB_MAX_PIXELS, BB_MAX_PIXELS);
}

static int64_t as_side(error *error, const node *value) {
    return as_integer(error, value, 1, 1, BB_MAX_PIXELS);
}

uint8_t *new_bitmap(scenario *scenario, int64_t w, int64_t h, const node *cause, bb_bitmap *bitmap,
                    error *error) {
    if (bb_max(w, h) > BB_MAX_PIXELS || w * h > BB_MAX_BITMAP_PIXELS) {
        fail_at(error, cause->place,
                "this would be a bitmap of %lld by %lld pixels; the most is 1,000,000 a side and "
                "2^30 in all",
                (long long)w, (long long)h);
    }
    if (failed(error)) {
        return NULL;
    }
    uint8_t *pixels = arena_allocate(&scenario->arena, (size_t)(w * h), 1);
    *bitmap = (bb_bitmap){(int32_t)w, (int32_t)h, pixels};
    return pixels;
}

static void read_art(scenario *scenario, const node *picture, int64_t scale, bb_bitmap *bitmap,
                     error *error) {
    const text_art art = as_art(error, picture, false);
    uint8_t *pixel = new_bitmap(scenario, art.w * scale, art.h * scale, picture, bitmap, error);
    for (int64_t y = 0; pixel != NULL && y < bitmap->h; y++) {
        for (int64_t x = 0; x < bitmap->w; x++) {
            *pixel++ = art_pixel(art, scale, x, y) == BB_PIXEL_SOLID;
        }
    }
}

/* A pixel is solid if its centre lies within the circle. Distances are doubled to stay whole. */
static void read_circle(scenario *scenario, const node *value, bb_bitmap *bitmap, error *error) {
    const int64_t across = as_side(error, value);
    uint8_t *pixel = new_bitmap(scenario, across, across, value, bitmap, error);
    for (int64_t y = 1 - across; pixel != NULL && y < across; y += 2) {
        for (int64_t x = 1 - across; x < across; x += 2) {
            *pixel++ = x * x + y * y <= across * across;
        }
    }
}

static void read_box(scenario *scenario, const node *value, bb_bitmap *bitmap, error *error) {
    if (check_tuple(error, value, 2, "[w, h], in pixels")) {
        const int64_t w = as_side(error, value->children[0]);
        const int64_t h = as_side(error, value->children[1]);
        uint8_t *pixels = new_bitmap(scenario, w, h, value, bitmap, error);
        if (pixels != NULL) {
            memset(pixels, 1, (size_t)(w * h));
        }
    }
}

bb_bitmap as_bitmap(scenario *scenario, const node *value, const char *other_keys, error *error) {
    bb_bitmap bitmap = {0};
    if (value->kind != NODE_MAP) {
        read_art(scenario, value, 1, &bitmap, error);
        return bitmap;
    }
    check_keys(error, value, arena_format(&scenario->arena, "art scale circle box %s", other_keys));
    const node *art = child(value, "art");
    const node *scale = child(value, "scale");
    const node *circle = child(value, "circle");
    const node *box = child(value, "box");
    if ((art != NULL) + (circle != NULL) + (box != NULL) != 1) {
        fail_at(error, value->place, "`%s` needs exactly one of `art`, `circle` and `box`",
                value->key);
    } else if (art != NULL) {
        read_art(scenario, art, as_side(error, scale), &bitmap, error);
    } else if (scale != NULL) {
        fail_at(error, scale->key_place, "`scale` is for `art`, and there is none");
    } else if (circle != NULL) {
        read_circle(scenario, circle, &bitmap, error);
    } else {
        read_box(scenario, box, &bitmap, error);
    }
    return bitmap;
}

#include "load/import/cell_shapes.h"

#include "internal/geometry.h"
#include "scenario/art.h"
#include "util/file.h"
#include "util/number.h"

#include <stdlib.h>
#include <string.h>

#define MAX_SHAPE_BYTES MEGABYTES(128)
#define PIXEL_CHARACTERS ".#=" /* in the order of bb_play_pixel */

enum {
    MAX_SHAPES = 60000
};

int64_t cell_side(const level *level) {
    return level->tile_pixels != 0 ? level->tile_pixels
                                   : bb_min(level->tile_width, BB_MAX_TILE_PIXELS);
}

static size_t cell_area(const level *level) {
    return (size_t)(cell_side(level) * cell_side(level));
}

static uint64_t digest_of(const uint8_t *pixels, size_t area) {
    uint64_t digest = 0;
    for (size_t i = 0; i < area; i += sizeof digest) {
        uint64_t eight = 0;
        memcpy(&eight, pixels + i, area - i < sizeof eight ? area - i : sizeof eight);
        digest = bb_mix(digest + eight);
    }
    return digest;
}

static uint8_t *add_shape(level *level) {
    cell_shapes *shapes = &level->shapes;
    shapes->pixels = arena_reserve(&level->arena, shapes->pixels, &shapes->capacity,
                                   shapes->count + 1, sizeof *shapes->pixels);
    uint8_t *pixels = arena_allocate(&level->arena, cell_area(level), 1);
    shapes->pixels[shapes->count++] = pixels;
    return pixels;
}

uint16_t keep_cell_shape(level *level, const uint8_t *pixels) {
    cell_shapes *shapes = &level->shapes;
    const size_t area = cell_area(level);
    if (shapes->count == 0) {
        memset(add_shape(level), BB_PIXEL_SOLID, area);
        start_cell_map(&shapes->by_digest);
        start_cell_map(&shapes->by_pair);
    }
    if (memcmp(pixels, shapes->pixels[WHOLE_CELL], area) == 0) {
        return WHOLE_CELL;
    }
    uint64_t digest = digest_of(pixels, area);
    for (uint32_t known; (known = bb_cell_map_get(&shapes->by_digest, digest)) != BB_NO_INDEX;
         digest++) {
        if (memcmp(pixels, shapes->pixels[known], area) == 0) {
            return (uint16_t)known;
        }
    }
    if (shapes->count == MAX_SHAPES || shapes->count * area > MAX_SHAPE_BYTES) {
        return fail_at(level->error, level->place,
                       "a level's cells may have at most %s different shapes, of %s pixels in all",
                       format_grouped(MAX_SHAPES).text, format_grouped(MAX_SHAPE_BYTES).text);
    }
    exit_unless_allocated(bb_cell_map_put(&shapes->by_digest, digest, (uint32_t)shapes->count));
    memcpy(add_shape(level), pixels, area);
    return (uint16_t)(shapes->count - 1);
}

uint16_t join_cell_shapes(level *level, uint16_t a, uint16_t b) {
    if (a == b || a == WHOLE_CELL || b == WHOLE_CELL) {
        return a == b ? a : WHOLE_CELL;
    }
    cell_shapes *shapes = &level->shapes;
    const uint32_t known = bb_cell_map_get(&shapes->by_pair, bb_cell_key(a, b));
    const size_t area = cell_area(level);
    if (known != BB_NO_INDEX || !level_spend(level, level->place, 2 * area)) {
        return known != BB_NO_INDEX ? (uint16_t)known : WHOLE_CELL;
    }
    uint8_t *both = must_allocate(area, 1);
    for (size_t i = 0; i < area; i++) {
        const uint8_t bits = shapes->pixels[a][i] | shapes->pixels[b][i];
        both[i] = (bits & BB_PIXEL_SOLID) != 0 ? BB_PIXEL_SOLID : bits;
    }
    const uint16_t joined = keep_cell_shape(level, both);
    free(both);
    exit_unless_allocated(bb_cell_map_put(&shapes->by_pair, bb_cell_key(a, b), joined));
    return joined;
}

char shape_character(const level *level, uint16_t number) {
    if (number == WHOLE_CELL) {
        return '#';
    }
    const int64_t side = cell_side(level);
    const uint8_t *pixels = level->shapes.pixels[number];
    for (const char *character = "/\\="; *character != '\0'; character++) {
        int64_t i = 0;
        while (i < side * side &&
               pixels[i] == art_pixel((text_art){character, 1, 1}, side, i % side, i / side)) {
            i++;
        }
        if (i == side * side) {
            return *character;
        }
    }
    return '\0';
}

/* Returns a box of no width unless the shape is one solid rectangle. */
static bb_box solid_rectangle(const uint8_t *pixels, int64_t side) {
    int64_t first = -1;
    int64_t last = 0;
    for (int64_t i = 0; i < side * side; i++) {
        first = first < 0 && pixels[i] != BB_PIXEL_EMPTY ? i : first;
        last = pixels[i] != BB_PIXEL_EMPTY ? i : last;
    }
    const bb_box box = {first % side, first / side, last % side - first % side + 1,
                        last / side - first / side + 1};
    for (int64_t i = 0; box.w > 0 && i < side * side; i++) {
        const bool is_inside = bb_boxes_overlap(box, (bb_box){i % side, i / side, 1, 1});
        if (pixels[i] != (is_inside ? BB_PIXEL_SOLID : BB_PIXEL_EMPTY)) {
            return (bb_box){0};
        }
    }
    return box;
}

const node *shape_value(arena *arena, const level *level, uint16_t number, place place) {
    const int64_t side = cell_side(level);
    const uint8_t *pixels = level->shapes.pixels[number];
    const bb_box box = solid_rectangle(pixels, side);
    node *value = node_new(arena, box.w > 0 ? NODE_LIST : NODE_SCALAR, place);
    value->key = box.w > 0 ? "rect" : "art";
    if (box.w > 0) {
        const int64_t fields[] = {box.x, box.y, box.w, box.h};
        for (size_t i = 0; i < COUNT_OF(fields); i++) {
            const char *digits = arena_format(arena, "%d", (int)fields[i]);
            node_add(arena, value, NULL, node_scalar(arena, digits, place));
        }
        return value;
    }
    char *next = arena_allocate(arena, (size_t)((side + 1) * side + 1), 1);
    value->style = STYLE_LITERAL;
    value->text = next;
    for (int64_t y = 0; y < side; y++) {
        for (int64_t x = 0; x < side; x++) {
            *next++ = PIXEL_CHARACTERS[*pixels++];
        }
        *next++ = '\n';
    }
    return value;
}

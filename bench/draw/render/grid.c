#include "draw/render/grid.h"

#include <string.h>

/* Makes a point on the line between two characters always round the same way. */
#define NUDGE 1e-6

/* Both ends are included. */
typedef struct block {
    int32_t left, top, right, bottom;
} block;

static point in_characters(const grid *grid, point at) {
    return (point){(at.x - grid->window.x) * grid->scale,
                   (at.y - grid->window.y) * grid->scale / 2};
}

static int32_t index_of(double position) {
    return (int32_t)floor(position + NUDGE);
}

/* Finds the characters whose middles the range covers, or else the one under its middle. */
static void span(double low, double high, int32_t *first, int32_t *last) {
    *first = index_of(low + 0.5);
    *last = index_of(high + 0.5) - 1;
    if (*last < *first) {
        *first = *last = index_of((low + high) / 2);
    }
}

static block block_of(const grid *grid, rect area) {
    const point low = in_characters(grid, top_left(area));
    const point high = in_characters(grid, bottom_right(area));
    block block;
    span(low.x, high.x, &block.left, &block.right);
    span(low.y, high.y, &block.top, &block.bottom);
    return block;
}

static void put(grid *grid, int32_t column, int32_t row, character character) {
    if (column >= 0 && column < grid->columns && row >= 0 && row < grid->rows) {
        struct character *there =
            &grid->characters[(size_t)row * (size_t)grid->columns + (size_t)column];
        if (there->glyph == 0 || there->layer <= character.layer) {
            *there = character;
        }
    }
}

static void put_at(grid *grid, point at, character character) {
    const point place = in_characters(grid, at);
    put(grid, index_of(place.x), index_of(place.y), character);
}

static void put_block(grid *grid, block block, bool hollow, character character) {
    for (int32_t row = block.top; row <= block.bottom; row++) {
        for (int32_t column = block.left; column <= block.right; column++) {
            if (!hollow || row == block.top || row == block.bottom || column == block.left ||
                column == block.right) {
                put(grid, column, row, character);
            }
        }
    }
}

static character turned(character character, point direction) {
    const double across = fabs(direction.x);
    const double down = fabs(direction.y);
    if (character.glyph == '>') {
        character.glyph = "><v^"[across >= down ? direction.x < 0 : 2 + (direction.y < 0)];
    } else if (character.glyph == '-' && across < 2 * down) {
        character.glyph = "|\\/"[down > 2 * across ? 0 : 1 + (direction.x * direction.y < 0)];
    }
    return character;
}

static void put_line(grid *grid, stretch way, character character) {
    const point move = from_to(in_characters(grid, way.from), in_characters(grid, way.to));
    const int32_t steps = (int32_t)ceil(fmax(fabs(move.x), fabs(move.y)) - NUDGE) + (way.turn != 0);
    for (int32_t i = 0; i < steps; i++) {
        const double share = (i + 0.5) / steps;
        put_at(grid, point_along(way, share, 0), turned(character, heading_along(way, share)));
    }
}

/* A label is written only if it leaves part of its object showing, and only in ASCII, whose width
 * is known. */
static void put_words(grid *grid, block block, const char *words, character character) {
    const int32_t length = (int32_t)strlen(words);
    const int32_t room = block.right - block.left + 1;
    for (int32_t i = 0; length < room && i < length; i++) {
        character.glyph = (char)(words[i] >= ' ' && words[i] <= '~' ? words[i] : '?');
        put(grid, block.left + (room - length + 1) / 2 + i, (block.top + block.bottom) / 2,
            character);
    }
}

/* Objects may cover the brackets, so the panel's border points at the place as well. */
static void put_ring(grid *grid, block block, character character) {
    character.layer = BRACKET_LAYER;
    for (int32_t row = block.top; row <= block.bottom; row++) {
        character.glyph = '[';
        put(grid, block.left - 1, row, character);
        character.glyph = ']';
        put(grid, block.right + 1, row, character);
    }
    grid->fault_column = (block.left + block.right) / 2;
    grid->fault_row = (block.top + block.bottom) / 2;
}

static void put_mark(grid *grid, const mark *mark) {
    const style style = style_of(mark);
    const character character = {style.glyph, style.layer, style.ansi};
    const rect area = mark_area(mark);
    const rect middle = square_around(centre_of(area), 0);
    switch (style.shape) {
    case SHAPE_BOX:
    case SHAPE_FRAME:
        put_block(grid, block_of(grid, area), style.edge != NO_COLOUR, character);
        break;
    case SHAPE_LINE:
        put_line(grid, mark->way, character);
        break;
    case SHAPE_ARROW:
    case SHAPE_DISC:
    case SHAPE_BADGE:
        put_at(grid, centre_of(area), turned(character, from_to(mark->way.from, mark->way.to)));
        break;
    case SHAPE_WORDS:
        put_words(grid, block_of(grid, area), mark->words, character);
        break;
    case SHAPE_RING:
        put_ring(
            grid,
            block_of(grid, area.w * grid->scale < 2 ? middle : common_part(area, grid->window)),
            character);
        break;
    }
}

grid scene_as_grid(const scene *scene, double scale) {
    const rect window = scene->window;
    grid grid = {window,
                 scale,
                 (int32_t)ceil(window.w * scale),
                 (int32_t)ceil(window.h * scale / 2),
                 .fault_column = -1,
                 .fault_row = -1};
    grid.characters = must_allocate((size_t)grid.columns * (size_t)grid.rows, sizeof(character));
    for (size_t i = 0; i < scene->count; i++) {
        if (style_of(&scene->marks[i]).glyph != 0) {
            put_mark(&grid, &scene->marks[i]);
        }
    }
    return grid;
}

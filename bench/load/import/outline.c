#include "load/import/outline.h"

#include "internal/geometry.h"
#include "load/import/cell_shapes.h"
#include "util/number.h"

#include <beltbench/play.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define ON_THE_GRID 0.001 /* of a tile */
#define ROUNDING 1e-5     /* of a pixel */
#define FARTHEST 1e12     /* in cells; more could overflow an integer */

enum {
    STRIP_PIXELS = 4096,
    /* What an edge, a crossing and a cell each cost against the limit on work, in pixels. */
    EDGE_WORK = 4,
    CROSSING_WORK = 32,
    CELL_WORK = 32,
};

transform turned_by(double degrees) {
    const double angle = fmod(degrees, 360) * M_PI / 180;
    const bool is_square = fmod(degrees, 90) == 0;
    const double c = is_square ? round(cos(angle)) : cos(angle);
    const double s = is_square ? round(sin(angle)) : sin(angle);
    return (transform){{c, s}, {-s, c}, {0, 0}};
}

static vertex applied(transform t, vertex v) {
    return (vertex){t.origin.x + v.x * t.across.x + v.y * t.down.x,
                    t.origin.y + v.x * t.across.y + v.y * t.down.y};
}

transform combined(transform first, transform second) {
    const transform unmoved = {second.across, second.down, {0, 0}};
    return (transform){applied(unmoved, first.across), applied(unmoved, first.down),
                       applied(second, first.origin)};
}

void transform_outline(outline *outline, transform transform) {
    for (size_t i = 0; i < outline->count; i++) {
        outline->points[i] = applied(transform, outline->points[i]);
    }
}

static vertex in_cells(const level *level, vertex point) {
    return (vertex){point.x / (double)level->tile_width, point.y / (double)level->tile_height};
}

bool fills_whole_cells(const level *level, const outline *outline) {
    if (outline->count != 4 || outline->is_open) {
        return false;
    }
    vertex corners[4];
    for (size_t i = 0; i < 4; i++) {
        const vertex exact = in_cells(level, outline->points[i]);
        corners[i] = (vertex){round(exact.x), round(exact.y)};
        if (fmax(fabs(exact.x - corners[i].x), fabs(exact.y - corners[i].y)) >= ON_THE_GRID) {
            return false;
        }
    }
    for (size_t i = 0; i < 4; i++) {
        const vertex next = corners[(i + 1) % 4];
        const vertex opposite = corners[(i + 2) % 4];
        if ((corners[i].x != next.x && corners[i].y != next.y) || corners[i].x == opposite.x ||
            corners[i].y == opposite.y) {
            return false;
        }
    }
    return true;
}

static vertex lesser(vertex a, vertex b) {
    return (vertex){fmin(a.x, b.x), fmin(a.y, b.y)};
}

static vertex greater(vertex a, vertex b) {
    return (vertex){fmax(a.x, b.x), fmax(a.y, b.y)};
}

/* Finds the cells that the outline could touch. Returns false on an error. */
static bool find_cells(level *level, const outline *outline, bool is_on_grid, bb_box *cells) {
    vertex low = {INFINITY, INFINITY};
    vertex high = {-INFINITY, -INFINITY};
    for (size_t i = 0; i < outline->count; i++) {
        const vertex at = in_cells(level, outline->points[i]);
        if (!(fabs(at.x) < FARTHEST && fabs(at.y) < FARTHEST)) {
            return fail_at(level->error, outline->place, "this shape is too far from the origin");
        }
        low = lesser(low, at);
        high = greater(high, at);
    }
    const double slack = is_on_grid ? ON_THE_GRID : 0;
    cells->x = (int64_t)floor(low.x + slack);
    cells->y = (int64_t)floor(low.y + slack);
    cells->w = (int64_t)floor(high.x + ROUNDING - 2 * slack) - cells->x + 1;
    cells->h = (int64_t)floor(high.y + ROUNDING - 2 * slack) - cells->y + 1;
    if (level_check_grid_size(level, outline->place, cells->w, cells->h) &&
        bb_max(bb_abs(cells->x), bb_abs(cells->y)) > BB_MAX_TILE_COORDINATE) {
        fail_at(level->error, outline->place, "this shape is more than %s tiles from the origin",
                format_grouped(BB_MAX_TILE_COORDINATE).text);
    }
    return !failed(level->error);
}

/* Where an edge crosses the middle of a row: the pixel at which a run would start, or stop. */
typedef struct crossing {
    double x, start, stop;
} crossing;

/* An outline is drawn a strip at a time, so that memory does not follow its size. A strip is one
 * cell high, and has one more row on top, which tells a ledge where its top is. */
typedef struct strip {
    level *level;
    outline outline; /* in the scenario's pixels, from the corner of its first cell */
    bool as_line;
    int64_t side, left, width; /* in pixels */
    uint8_t *rows, *cell;
    crossing *crossings;
} strip;

static void fill_run(const strip *strip, uint8_t *row, double start, double stop) {
    const int64_t first = bb_max((int64_t)start - strip->left, 0);
    const int64_t end = bb_min((int64_t)stop - strip->left, strip->width);
    if (first < end) {
        memset(row + first, BB_PIXEL_SOLID, (size_t)(end - first));
    }
}

static double x_at(vertex a, vertex b, double y) {
    return a.x + (b.x - a.x) * ((y - a.y) / (b.y - a.y));
}

static int leftmost_first(const void *left, const void *right) {
    const double a = ((const crossing *)left)->x;
    const double b = ((const crossing *)right)->x;
    return (a > b) - (a < b);
}

static void fill_row(const strip *strip, uint8_t *row, double y) {
    const outline *outline = &strip->outline;
    size_t count = 0;
    vertex a = outline->points[outline->count - 1];
    for (size_t i = 0; i < outline->count; a = outline->points[i++]) {
        const vertex b = outline->points[i];
        if ((a.y <= y + 0.5) != (b.y <= y + 0.5)) {
            const double x = x_at(a, b, y + 0.5);
            const double start = ceil(x - 0.5 - ROUNDING);
            const bool is_upright = fabs(a.x - b.x) < ROUNDING;
            strip->crossings[count++] =
                (crossing){x, start, is_upright ? start : floor(x + 0.5 + ROUNDING)};
        }
    }
    level_spend(strip->level, outline->place, count * CROSSING_WORK);
    qsort(strip->crossings, count, sizeof *strip->crossings, leftmost_first);
    for (size_t i = 0; i + 1 < count; i += 2) {
        fill_run(strip, row, strip->crossings[i].start, strip->crossings[i + 1].stop);
    }
}

static void trace_row(const strip *strip, uint8_t *row, double y) {
    const outline *outline = &strip->outline;
    for (size_t i = 0; i + outline->is_open < outline->count; i++) {
        const vertex a = outline->points[i];
        const vertex b = outline->points[i + 1 < outline->count ? i + 1 : 0];
        const double top = fmax(fmin(a.y, b.y), y);
        const double bottom = fmin(fmax(a.y, b.y), y + 1);
        const bool is_level = fabs(a.y - b.y) < 2 * ROUNDING;
        if (is_level ? floor(a.y + ROUNDING) == y : bottom - top > ROUNDING) {
            const double from = is_level ? a.x : x_at(a, b, top);
            const double to = is_level ? b.x : x_at(a, b, bottom);
            const double start = floor(fmin(from, to) + ROUNDING);
            fill_run(strip, row, start, fmax(ceil(fmax(from, to) - ROUNDING), start + 1));
            level_spend(strip->level, outline->place, CROSSING_WORK + (size_t)strip->width / 32);
        }
    }
}

/* Copies the cell at pixel `x` out of the strip, and returns whether it has any pixel. */
static bool cut_cell(const strip *strip, int64_t x) {
    const size_t side = (size_t)strip->side;
    for (size_t y = 0; y < side; y++) {
        const uint8_t *above = strip->rows + y * (size_t)strip->width + (size_t)x;
        uint8_t *row = memcpy(strip->cell + y * side, above + strip->width, side);
        for (size_t i = 0; strip->outline.is_ledge && i < side; i++) {
            row[i] = row[i] > above[i] ? BB_PIXEL_LEDGE : BB_PIXEL_EMPTY;
        }
    }
    return memchr(strip->cell, strip->outline.is_ledge ? BB_PIXEL_LEDGE : BB_PIXEL_SOLID,
                  side * side) != NULL;
}

static void draw_strip(const strip *strip, bb_box cells, int64_t cell_row) {
    level *level = strip->level;
    const int64_t side = strip->side;
    const size_t width = (size_t)strip->width;
    memset(strip->rows, BB_PIXEL_EMPTY, width * (size_t)(side + 1));
    for (int64_t y = 0;
         y <= side && level_spend(level, strip->outline.place, EDGE_WORK * strip->outline.count);
         y++) {
        (strip->as_line ? trace_row : fill_row)(strip, strip->rows + (size_t)y * width,
                                                (double)(cell_row * side + y - 1));
    }
    int64_t column = cells.x + strip->left / bb_max(side, 1);
    for (int64_t x = 0; x < strip->width && level_spend(level, strip->outline.place, CELL_WORK);
         x += side, column++) {
        if (cut_cell(strip, x)) {
            level_put(
                level, column, cells.y + cell_row,
                (bb_tile){.type = BB_TILE_WALL, .filter = keep_cell_shape(level, strip->cell)});
        }
    }
}

/* A line on the right or bottom edge of a closed shape would be drawn just outside it. */
static void pull_edges_in(outline *outline) {
    vertex low = outline->points[0];
    vertex high = low;
    for (size_t i = 0; i < outline->count; i++) {
        low = lesser(low, outline->points[i]);
        high = greater(high, outline->points[i]);
    }
    high = greater(low, (vertex){high.x - 4 * ROUNDING, high.y - 4 * ROUNDING});
    for (size_t i = 0; i < outline->count; i++) {
        outline->points[i] = lesser(outline->points[i], high);
    }
}

static void draw_pixels(level *level, const outline *outline, bb_box cells, bool as_line) {
    const int64_t side = cell_side(level);
    const int64_t widest = bb_min(cells.w, STRIP_PIXELS / side) * side;
    strip strip = {level, *outline, as_line, side, .cell = must_allocate((size_t)(side * side), 1)};
    level_spend(level, outline->place, (size_t)(cells.w * cells.h * side * side));
    strip.rows = must_allocate((size_t)(widest * (side + 1)), 1);
    strip.crossings = must_allocate(outline->count, sizeof *strip.crossings);
    strip.outline.points = must_allocate(outline->count, sizeof(vertex));
    for (size_t i = 0; i < outline->count; i++) {
        const vertex at = outline->points[i];
        strip.outline.points[i] =
            (vertex){at.x * ((double)side / (double)level->tile_width) - (double)(cells.x * side),
                     at.y * ((double)side / (double)level->tile_height) - (double)(cells.y * side)};
    }
    if (as_line && !outline->is_open) {
        pull_edges_in(&strip.outline);
    }
    for (int64_t row = 0; row < cells.h && !failed(level->error); row++) {
        for (strip.left = 0; strip.left < cells.w * side && !failed(level->error);
             strip.left += widest) {
            strip.width = bb_min(widest, cells.w * side - strip.left);
            draw_strip(&strip, cells, row);
        }
    }
    free(strip.outline.points);
    free(strip.crossings);
    free(strip.rows);
    free(strip.cell);
}

void draw_outline(level *level, const outline *outline) {
    const bool is_whole = !outline->is_ledge && fills_whole_cells(level, outline);
    bb_box cells = {0};
    if (outline->count == 0 || !find_cells(level, outline, is_whole, &cells)) {
        return;
    }
    const size_t before = level->tile_count;
    for (int64_t i = 0; is_whole && i < cells.w * cells.h && !failed(level->error); i++) {
        level_put(level, cells.x + i % cells.w, cells.y + i / cells.w,
                  (bb_tile){.type = BB_TILE_WALL});
    }
    if (!is_whole && !outline->is_open) {
        draw_pixels(level, outline, cells, false);
    }
    if (level->tile_count == before && !failed(level->error)) {
        draw_pixels(level, outline, cells, true);
    }
}

#include "load/import/grid_painter.h"

#include "util/number.h"

#include <math.h>
#include <stdlib.h>

enum {
    NEW_VALUE_WORK = 256
};

/* The level's tiles that a value made where it was first met. */
typedef struct drawn_value {
    size_t first, end;
    int64_t x, y;
} drawn_value;

void grid_painter_init(grid_painter *painter, level *level, const layer *layer, cell_drawer draw,
                       void *context) {
    *painter = (grid_painter){.level = level, .draw = draw, .context = context};
    start_cell_map(&painter->by_value);
    const double x = layer->offset_x / (double)level->tile_width;
    const double y = layer->offset_y / (double)level->tile_height;
    if (fmax(fabs(x), fabs(y)) > BB_MAX_TILE_COORDINATE) {
        fail_at(level->error, level->place, "the layer `%.100s` is offset by more than %s tiles",
                layer->path, format_grouped(BB_MAX_TILE_COORDINATE).text);
        return;
    }
    const point shift = painter->shift = (point){(int32_t)lround(x), (int32_t)lround(y)};
    if (level->keeps_shapes) {
        painter->remainder = (vertex){layer->offset_x - (double)(shift.x * level->tile_width),
                                      layer->offset_y - (double)(shift.y * level->tile_height)};
    } else if (x != shift.x || y != shift.y) {
        level_note(level,
                   "the layer `%.100s` is offset by [%g, %g] pixels, taken as [%d, %d] tiles; "
                   "--set problem=play keeps the offset",
                   layer->path, layer->offset_x, layer->offset_y, shift.x, shift.y);
    }
}

static void paint_cell(grid_painter *painter, uint32_t value, int64_t x, int64_t y) {
    level *level = painter->level;
    const uint32_t known = bb_cell_map_get(&painter->by_value, value);
    if (known != BB_NO_INDEX) {
        const drawn_value *drawn = &painter->drawn[known];
        for (size_t i = drawn->first; i < drawn->end; i++) {
            const bb_tile tile = level->tiles[i];
            level_put(level, tile.x + x - drawn->x, tile.y + y - drawn->y, tile);
        }
        return;
    }
    const size_t first = level->tile_count;
    const vertex corner = {(double)x * (double)level->tile_width + painter->remainder.x,
                           (double)y * (double)level->tile_height + painter->remainder.y};
    level_spend(level, level->place, NEW_VALUE_WORK);
    painter->draw(painter->context, &(grid_cell){value, x, y, corner});
    exit_unless_allocated(
        bb_cell_map_put(&painter->by_value, value, (uint32_t)painter->drawn_count));
    painter->drawn = must_reserve(painter->drawn, &painter->drawn_capacity,
                                  painter->drawn_count + 1, sizeof *painter->drawn);
    painter->drawn[painter->drawn_count++] = (drawn_value){first, level->tile_count, x, y};
}

void paint_grid(grid_painter *painter, const uint32_t *values, bb_box area) {
    level *level = painter->level;
    const size_t before = level->tile_count;
    area.x += painter->shift.x;
    area.y += painter->shift.y;
    for (int64_t i = 0; values != NULL && i < area.w * area.h && !failed(level->error); i++) {
        paint_cell(painter, values[i], area.x + i % area.w, area.y + i / area.w);
    }
    /* A grid that is off the level's own covers the cells at its rim only in part. */
    const vertex off = painter->remainder;
    if (level->tile_count > before) {
        level_add_extent(level, (bb_box){area.x + (off.x > 0), area.y + (off.y > 0),
                                         area.w - (off.x != 0), area.h - (off.y != 0)});
    }
}

void grid_painter_free(grid_painter *painter) {
    bb_cell_map_free(&painter->by_value);
    free(painter->drawn);
}

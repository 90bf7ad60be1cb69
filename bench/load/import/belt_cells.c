#include "load/import/belt_cells.h"

#include "internal/belt_chains.h"

static point moved(point cell, uint32_t facing) {
    const point step = step_towards(facing);
    return (point){cell.x + step.x, cell.y + step.y};
}

static const bb_tile *tile_at(const belt_cells *cells, point cell) {
    const uint32_t index = bb_cell_map_get(&cells->indices, bb_cell_key(cell.x, cell.y));
    return index != BB_NO_INDEX ? &cells->tiles[index] : NULL;
}

/* Records which tile covers a cell. Returns false if another already did. */
static bool cover(belt_cells *cells, point cell, size_t index) {
    const bool was_free = tile_at(cells, cell) == NULL;
    exit_unless_allocated(
        bb_cell_map_put(&cells->indices, bb_cell_key(cell.x, cell.y), (uint32_t)index));
    cells->low =
        (point){(int32_t)bb_min(cells->low.x, cell.x), (int32_t)bb_min(cells->low.y, cell.y)};
    cells->high =
        (point){(int32_t)bb_max(cells->high.x, cell.x), (int32_t)bb_max(cells->high.y, cell.y)};
    return was_free;
}

const bb_tile *belt_cells_init(belt_cells *cells, const bb_tile *tiles, size_t count) {
    const bb_allocator allocator = bb_default_allocator();
    *cells =
        (belt_cells){.tiles = tiles, .low = {INT32_MAX, INT32_MAX}, .high = {INT32_MIN, INT32_MIN}};
    exit_unless_allocated(bb_cell_map_init(&cells->indices, &allocator, count) &&
                          bb_cell_map_init(&cells->taken_from, &allocator, 0) &&
                          bb_cell_map_init(&cells->put_on, &allocator, 0));
    const bb_tile *clash = NULL;
    for (size_t i = 0; i < count; i++) {
        const point cell = {tiles[i].x, tiles[i].y};
        if ((tiles[i].type >= BB_TILE_BELT && !cover(cells, cell, i)) ||
            (tiles[i].type == BB_TILE_SPLITTER &&
             !cover(cells, moved(cell, tiles[i].facing + 1U), i))) {
            clash = &tiles[i];
        }
    }
    return clash;
}

void belt_cells_free(belt_cells *cells) {
    bb_cell_map_free(&cells->indices);
    bb_cell_map_free(&cells->taken_from);
    bb_cell_map_free(&cells->put_on);
}

bool is_between_belts(const belt_cells *cells, const bb_arm *arm) {
    return tile_at(cells, (point){arm->from_x, arm->from_y}) != NULL &&
           tile_at(cells, (point){arm->to_x, arm->to_y}) != NULL;
}

void note_arm(belt_cells *cells, const bb_arm *arm) {
    exit_unless_allocated(
        bb_cell_map_put(&cells->taken_from, bb_cell_key(arm->from_x, arm->from_y), 0) &&
        (!arm->has_to || bb_cell_map_put(&cells->put_on, bb_cell_key(arm->to_x, arm->to_y), 0)));
}

static bool has_cell(const bb_cell_map *map, point cell) {
    return bb_cell_map_get(map, bb_cell_key(cell.x, cell.y)) != BB_NO_INDEX;
}

static bool feeds_next(const belt_cells *cells, point cell, bb_facing toward) {
    const bb_tile *from = tile_at(cells, cell);
    const bb_tile *to = tile_at(cells, moved(cell, toward));
    return from != NULL && to != NULL && bb_tile_feeds(from->type, from->facing, toward) &&
           bb_tile_accepts(to->type, to->facing, toward);
}

static bool is_fed(const belt_cells *cells, point cell) {
    bool fed = has_cell(&cells->put_on, cell);
    for (uint32_t toward = 0; toward < 4 && !fed; toward++) {
        fed = feeds_next(cells, moved(cell, toward + 2), (bb_facing)toward);
    }
    return fed;
}

static bool is_on_edge(const belt_cells *cells, point cell, uint32_t facing) {
    const point next = moved(cell, facing);
    return next.x < cells->low.x || next.x > cells->high.x || next.y < cells->low.y ||
           next.y > cells->high.y;
}

bool is_stub(const belt_cells *cells, point cell) {
    const bb_tile *tile = tile_at(cells, cell);
    const point ahead = moved(cell, tile->facing);
    const bb_tile *next = tile_at(cells, ahead);
    const bb_facing left = bb_turn_left((bb_facing)tile->facing);
    const bb_facing right = bb_turn_right((bb_facing)tile->facing);
    return tile->type == BB_TILE_BELT && next != NULL && next->type == BB_TILE_BELT &&
           next->facing == tile->facing && !is_on_edge(cells, cell, tile->facing + 2U) &&
           !is_fed(cells, cell) &&
           feeds_next(cells, moved(ahead, left), right) !=
               feeds_next(cells, moved(ahead, right), left);
}

bool is_open_start(const belt_cells *cells, point cell) {
    const bb_tile *tile = tile_at(cells, cell);
    if (tile == NULL) {
        return false;
    }
    if (tile->type == BB_TILE_SPLITTER || tile->type == BB_TILE_UNDERGROUND_OUT) {
        return is_on_edge(cells, cell, tile->facing + 2U) && !is_fed(cells, cell);
    }
    return tile->filter == LOADER_MARK || (!is_fed(cells, cell) && !is_stub(cells, cell));
}

bool is_open_end(const belt_cells *cells, point cell) {
    const bb_tile *tile = tile_at(cells, cell);
    if (tile == NULL || has_cell(&cells->taken_from, cell)) {
        return false;
    }
    return tile->type == BB_TILE_SPLITTER || tile->type == BB_TILE_UNDERGROUND_IN
               ? is_on_edge(cells, cell, tile->facing)
               : !feeds_next(cells, cell, (bb_facing)tile->facing);
}

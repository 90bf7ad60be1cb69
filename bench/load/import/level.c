#include "load/import/level.h"

#include "internal/tiles.h"
#include "load/import/cell_shapes.h"
#include "util/file.h"
#include "util/number.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_NAMES_NOTED = 100,
    MAX_WORK = 1 << 30,
};

void level_put(level *level, int64_t x, int64_t y, bb_tile tile) {
    if (bb_max(bb_abs(x), bb_abs(y)) > BB_MAX_TILE_COORDINATE) {
        fail_at(level->error, level->place,
                "the tile at [%lld, %lld] is more than %s tiles from the origin", (long long)x,
                (long long)y, format_grouped(BB_MAX_TILE_COORDINATE).text);
    } else if (level->tile_count == MAX_LEVEL_TILES) {
        fail_at(level->error, level->place, "a level may have at most %s walls and belts",
                format_grouped(MAX_LEVEL_TILES).text);
    } else {
        tile.x = (int32_t)x;
        tile.y = (int32_t)y;
        level->tiles =
            must_reserve(level->tiles, &level->tile_capacity, level->tile_count + 1, sizeof tile);
        level->tiles[level->tile_count++] = tile;
    }
}

bool level_check_grid_size(level *level, place place, int64_t width, int64_t height) {
    if (width < 0 || height < 0) {
        return fail_at(level->error, place, "a grid cannot be %lld by %lld", (long long)width,
                       (long long)height);
    }
    if (bb_max(width, height) > MAX_LEVEL_CELLS ||
        (level->cell_count += (uint64_t)(width * height)) > MAX_LEVEL_CELLS) {
        return fail_at(level->error, place,
                       "a grid of %lld by %lld takes the level past the limit of %s cells",
                       (long long)width, (long long)height, format_grouped(MAX_LEVEL_CELLS).text);
    }
    return !failed(level->error);
}

bool level_spend(level *level, place place, size_t work) {
    level->work += work;
    if (level->work > MAX_WORK) {
        fail_at(level->error, place,
                "the level's shapes are too large or too many; the limit is the work of drawing "
                "2^30 pixels");
    }
    return !failed(level->error);
}

place level_enter_file(level *level, const char *path) {
    const place outer = level->place;
    level->place = whole_file(shown_path(path));
    return outer;
}

void level_add_extent(level *level, bb_box cells) {
    if (cells.w > 0 && cells.h > 0) {
        level->extents = arena_reserve(&level->arena, level->extents, &level->extent_capacity,
                                       level->extent_count + 1, sizeof cells);
        level->extents[level->extent_count++] = cells;
    }
}

void level_clear(level *level) {
    level->tile_count = level->extent_count = 0;
    level->cell_count = 0;
}

bool level_is_one_block(const level *level) {
    for (size_t i = 0; i < level->extent_count; i++) {
        const bb_box area = level->extents[i];
        for (int64_t cell = 0; cell < area.w * area.h; cell++) {
            const bb_tile *tile =
                bb_find_tile(level->tiles, level->tile_count, (int32_t)(area.x + cell % area.w),
                             (int32_t)(area.y + cell / area.w));
            if (tile == NULL || tile->type != BB_TILE_WALL ||
                (level->keeps_shapes && tile->filter != WHOLE_CELL)) {
                return false;
            }
        }
    }
    return level->extent_count > 0;
}

static bool is_settled(const level *level) {
    for (size_t i = 0; i < level->tile_count; i++) {
        const bb_tile *tile = &level->tiles[i];
        if (tile->type == BB_TILE_EMPTY ||
            (i > 0 && !bb_tile_is_before(tile - 1, tile->x, tile->y))) {
            return false;
        }
    }
    return true;
}

void level_sort_tiles(level *level) {
    if (is_settled(level)) {
        return;
    }
    const bb_allocator allocator = bb_default_allocator();
    bb_cell_map last;
    exit_unless_allocated(bb_cell_map_init(&last, &allocator, level->tile_count));
    for (size_t i = 0; i < level->tile_count; i++) {
        bb_tile *tile = &level->tiles[i];
        const uint32_t under = bb_cell_map_get(&last, bb_cell_key(tile->x, tile->y));
        if (under != BB_NO_INDEX && tile->type == BB_TILE_WALL &&
            level->tiles[under].type == BB_TILE_WALL) {
            tile->filter = join_cell_shapes(level, level->tiles[under].filter, tile->filter);
        }
        bb_cell_map_put(&last, bb_cell_key(tile->x, tile->y), (uint32_t)i);
    }
    size_t kept = 0;
    for (size_t i = 0; i < level->tile_count; i++) {
        const bb_tile tile = level->tiles[i];
        if (tile.type != BB_TILE_EMPTY &&
            bb_cell_map_get(&last, bb_cell_key(tile.x, tile.y)) == i) {
            level->tiles[kept++] = tile;
        }
    }
    bb_cell_map_free(&last);
    level->tile_count = kept;
    bb_sort_tiles(level->tiles, kept);
}

void level_note(level *level, const char *format, ...) {
    text note = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&note, format, arguments);
    va_end(arguments);
    level->notes = arena_reserve(&level->arena, level->notes, &level->note_capacity,
                                 level->note_count + 1, sizeof *level->notes);
    level->notes[level->note_count++] = arena_adopt(&level->arena, note.bytes);
}

void level_free(level *level) {
    free(level->tiles);
    free(level->arms);
    bb_cell_map_free(&level->shapes.by_digest);
    bb_cell_map_free(&level->shapes.by_pair);
    arena_free(&level->arena);
}

void start_cell_map(bb_cell_map *map) {
    const bb_allocator allocator = bb_default_allocator();
    exit_unless_allocated(bb_cell_map_init(map, &allocator, 0));
}

void count_name(json_t *counts, const char *name) {
    json_t *count = json_object_get(counts, name);
    if (count != NULL) {
        json_integer_set(count, json_integer_value(count) + 1);
    } else {
        json_object_set_new_nocheck(counts, name, json_integer(1));
    }
}

typedef struct name_count {
    const char *name;
    int64_t count;
} name_count;

static int commonest_first(const void *left, const void *right) {
    const name_count *a = left;
    const name_count *b = right;
    return a->count != b->count ? (a->count < b->count) - (a->count > b->count)
                                : strcmp(a->name, b->name);
}

const char *counts_text(arena *arena, json_t *counts, size_t most) {
    name_count *entries = arena_allocate(arena, json_object_size(counts), sizeof *entries);
    size_t count = 0;
    for (void *next = json_object_iter(counts); next; next = json_object_iter_next(counts, next)) {
        entries[count++] = (name_count){json_object_iter_key(next),
                                        json_integer_value(json_object_iter_value(next))};
    }
    qsort(entries, count, sizeof *entries, commonest_first);
    text list = {0};
    for (size_t i = 0; i < count && i < most; i++) {
        text_format(&list, "%s%.100s (%s)", i > 0 ? ", " : "", entries[i].name,
                    format_grouped(entries[i].count).text);
    }
    if (count > most) {
        text_format(&list, " and %zu more", count - most);
    }
    return count > 0 ? arena_adopt(arena, list.bytes) : "";
}

void level_note_counts(level *level, const char *heading, json_t *counts) {
    if (json_object_size(counts) > 0) {
        level_note(level, "%s: %s", heading, counts_text(&level->arena, counts, MOST_NAMES_NOTED));
    }
    json_decref(counts);
}

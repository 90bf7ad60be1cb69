/* Reads Tiled maps, in XML or JSON. */
#include "load/import/belt_cells.h"
#include "load/import/json_fields.h"
#include "load/import/layers.h"
#include "load/import/level_file.h"
#include "load/import/palette.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define GID_MASK 0x0FFFFFFFU
#define FLIPPED_IN_X 0x80000000U
#define FLIPPED_IN_Y 0x40000000U
#define AXES_SWAPPED 0x20000000U
#define CLOSE_ENOUGH 0.001 /* of a tile */

enum {
    MAX_GROUP_DEPTH = 32,
    MAX_TILESETS = 1000,
};

typedef struct reader {
    level *level;
    palette palette;
    const char *property; /* that marks walls, or NULL */
    bool takes_every_rectangle;
    json_t *skipped;
} reader;

static void list_layers(const json_t *group, const layer *parent, uint32_t depth, layer_list *list,
                        level *level) {
    const json_t *layers = list_field(level, group, "layers");
    if (depth > MAX_GROUP_DEPTH) {
        fail_at(level->error, place_in(level, group), "groups may nest at most %d deep",
                MAX_GROUP_DEPTH);
    }
    for (size_t i = 0; i < json_array_size(layers) && !failed(level->error); i++) {
        const json_t *json = json_array_get(layers, i);
        const char *type = text_field(json, "type");
        const char *name = text_field(json, "name");
        const layer next = {
            .json = json,
            .name = name,
            .path = arena_format(&level->arena, "%s%s%.200s", parent->path, depth ? "/" : "", name),
            .offset_x = parent->offset_x + real_field(level, json, "offsetx", 0),
            .offset_y = parent->offset_y + real_field(level, json, "offsety", 0),
            .is_readable = strcmp(type, "tilelayer") == 0 || strcmp(type, "objectgroup") == 0,
        };
        if (strcmp(type, "group") == 0) {
            list_layers(json, &next, depth + 1, list, level);
        } else {
            add_layer(list, next, level);
        }
    }
}

static bool is_true(const json_t *value) {
    const char *written = json_string_value(value);
    if (written != NULL) {
        return strcasecmp(written, "false") != 0 && strcmp(written, "0") != 0;
    }
    return json_is_true(value) || json_number_value(value) != 0;
}

/* Tells whether a custom property that is not false, or its class, marks something as a wall. */
static bool is_marked(const reader *reader, const json_t *owner) {
    if (reader->property == NULL) {
        return false;
    }
    const json_t *properties = json_object_get(owner, "properties");
    for (size_t i = 0; i < json_array_size(properties); i++) {
        const json_t *entry = json_array_get(properties, i);
        if (strcasecmp(text_field(entry, "name"), reader->property) == 0) {
            return is_true(json_object_get(entry, "value"));
        }
    }
    return strcasecmp(text_field(owner, "class"), reader->property) == 0 ||
           strcasecmp(text_field(owner, "type"), reader->property) == 0;
}

static void mark_tiles(reader *reader, const json_t *tileset, int64_t first_gid) {
    const json_t *tiles = list_field(reader->level, tileset, "tiles");
    for (size_t i = 0; i < json_array_size(tiles); i++) {
        const json_t *tile = json_array_get(tiles, i);
        const int64_t gid = first_gid + whole_field(reader->level, tile, "id", 0);
        if (gid > 0 && is_marked(reader, tile)) {
            palette_add_wall(&reader->palette, (uint32_t)gid);
        }
    }
}

static void read_tilesets(reader *reader, const level_file *map) {
    level *level = reader->level;
    const json_t *tilesets = list_field(level, map->json, "tilesets");
    if (json_array_size(tilesets) > MAX_TILESETS) {
        fail_at(level->error, level->place, "a map may have at most %d tilesets", MAX_TILESETS);
    }
    for (size_t i = 0; i < json_array_size(tilesets) && !failed(level->error); i++) {
        const json_t *tileset = json_array_get(tilesets, i);
        const int64_t first_gid = whole_field(level, tileset, "firstgid", 1);
        level_file external = {0};
        if (text_field(tileset, "source")[0] != '\0') {
            tileset = open_linked_file(&external, map, text_field(tileset, "source"), level);
        }
        mark_tiles(reader, tileset, first_gid);
        level_file_close(&external);
    }
}

/* Tiled swaps the axes first, and then flips. */
static uint8_t flipped(uint8_t facing, uint32_t gid) {
    point way = step_towards(facing);
    way = (gid & AXES_SWAPPED) != 0 ? (point){way.y, way.x} : way;
    if (way.x != 0) {
        return (way.x > 0) != ((gid & FLIPPED_IN_X) != 0) ? BB_EAST : BB_WEST;
    }
    return (way.y > 0) != ((gid & FLIPPED_IN_Y) != 0) ? BB_SOUTH : BB_NORTH;
}

/* `grid` is a chunk, or the layer itself. */
static void read_grid(reader *reader, const layer *layer, const json_t *grid, point shift) {
    level *level = reader->level;
    need_field(level, grid, "a tile layer", "width");
    need_field(level, grid, "a tile layer", "height");
    const grid_source source = {json_object_get(grid, "data"),
                                text_field(layer->json, "encoding"),
                                text_field(layer->json, "compression"),
                                whole_field(level, grid, "width", 0),
                                whole_field(level, grid, "height", 0),
                                layer->path,
                                place_in(level, grid)};
    const int64_t left = shift.x + whole_field(level, grid, "x", 0);
    const int64_t top = shift.y + whole_field(level, grid, "y", 0);
    uint32_t *gids = read_grid_cells(&source, level);
    for (int64_t i = 0; !failed(level->error) && i < source.width * source.height; i++) {
        const uint32_t gid = gids[i] & GID_MASK;
        bb_tile tile = gid != 0 ? palette_tile(&reader->palette, gid) : (bb_tile){0};
        tile.facing = tile.type == BB_TILE_BELT ? flipped(tile.facing, gids[i]) : 0;
        if (tile.type != BB_TILE_EMPTY) {
            level_put(level, left + i % source.width, top + i / source.width, tile);
        }
    }
    free(gids);
}

static void read_tile_layer(reader *reader, const layer *layer, bool is_infinite) {
    const point shift = layer_shift(layer, reader->level);
    const json_t *chunks = list_field(reader->level, layer->json, "chunks");
    const bool others_are_walls = reader->palette.rest_are_walls;
    reader->palette.rest_are_walls |= is_marked(reader, layer->json);
    for (size_t i = 0; i < json_array_size(chunks) && !failed(reader->level->error); i++) {
        read_grid(reader, layer, json_array_get(chunks, i), shift);
    }
    if (chunks == NULL && !is_infinite) {
        read_grid(reader, layer, layer->json, shift);
    }
    reader->palette.rest_are_walls = others_are_walls;
}

/* Returns the name of the object's shape, or NULL if it is an upright rectangle. */
static const char *other_shape(level *level, const json_t *object) {
    static const char *const shapes[] = {"ellipse",  "capsule", "point",    "polygon",
                                         "polyline", "text",    "template", "gid"};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        const json_t *value = json_object_get(object, shapes[i]);
        if (value != NULL && !json_is_false(value)) {
            return strcmp(shapes[i], "gid") == 0 ? "tile object" : shapes[i];
        }
    }
    return real_field(level, object, "rotation", 0) != 0 ? "rotated rectangle" : NULL;
}

/* Returns false unless the length is a whole number of tiles. */
static bool in_tiles(double pixels, int64_t tile, int64_t *tiles) {
    *tiles = llround(pixels / (double)tile);
    return fabs(pixels / (double)tile - (double)*tiles) < CLOSE_ENOUGH;
}

/* Returns false if the rectangle does not fit the grid. */
static bool read_rectangle(level *level, const layer *layer, const json_t *object) {
    int64_t x = 0;
    int64_t y = 0;
    int64_t w = 0;
    int64_t h = 0;
    if (!in_tiles(layer->offset_x + real_field(level, object, "x", 0), level->tile_width, &x) ||
        !in_tiles(layer->offset_y + real_field(level, object, "y", 0), level->tile_height, &y) ||
        !in_tiles(real_field(level, object, "width", 0), level->tile_width, &w) ||
        !in_tiles(real_field(level, object, "height", 0), level->tile_height, &h) || w <= 0 ||
        h <= 0) {
        return false;
    }
    level_check_grid_size(level, place_in(level, object), w, h);
    for (int64_t i = 0; i < w * h && !failed(level->error); i++) {
        level_put(level, x + i % w, y + i / w, (bb_tile){.type = BB_TILE_WALL});
    }
    return true;
}

static void read_object_layer(reader *reader, const layer *layer) {
    level *level = reader->level;
    const json_t *objects = list_field(level, layer->json, "objects");
    const bool takes_all = reader->takes_every_rectangle || is_marked(reader, layer->json);
    for (size_t i = 0; i < json_array_size(objects) && !failed(level->error); i++) {
        const json_t *object = json_array_get(objects, i);
        const char *shape = other_shape(level, object);
        if (shape != NULL) {
            count_name(reader->skipped, shape);
        } else if (!takes_all && !is_marked(reader, object)) {
            count_name(reader->skipped, "rectangle not chosen as a wall");
        } else if (!read_rectangle(level, layer, object)) {
            count_name(reader->skipped, "rectangle off the grid");
        }
    }
}

static bool read_header(const json_t *map, level *level) {
    const char *orientation = text_field(map, "orientation");
    if (strcmp(text_field(map, "type"), "tileset") == 0) {
        fail_at(level->error, level->place, "this is a tileset; give the map that uses it");
    } else if (orientation[0] != '\0' && strcasecmp(orientation, "orthogonal") != 0) {
        fail_at(level->error, place_in(level, map),
                "the map is %.60s; only an orthogonal one has square tiles", orientation);
    }
    level->tile_width = whole_field(level, map, "tilewidth", 0);
    level->tile_height = whole_field(level, map, "tileheight", 0);
    if (level->tile_width <= 0 || level->tile_height <= 0) {
        fail_at(level->error, place_in(level, map),
                "the map needs a `tilewidth` and a `tileheight` above 0");
    }
    return !failed(level->error);
}

static void choose_layers(layer_list *list, const node *request, bool by_tile, level *level) {
    const node *wanted = child(request, "layer");
    if (wanted != NULL) {
        choose_named_layers(list, wanted, level);
    } else if (by_tile || child(request, "belts") != NULL || !choose_wall_layers(list)) {
        size_t readable = 0;
        for (size_t i = 0; i < list->count; i++) {
            list->layers[i].is_chosen = list->layers[i].is_readable;
            readable += strcmp(text_field(list->layers[i].json, "type"), "tilelayer") == 0;
        }
        if (readable > 1 && !by_tile) {
            level_note(level, "every tile layer is taken as solid; choose with --set "
                              "import.layer=NAME");
        }
    }
    if (!failed(level->error)) {
        note_skipped_layers(list, level);
    }
}

static void read_map(const level_file *file, const node *request, level *level) {
    if (!read_header(file->json, level)) {
        return;
    }
    reader reader = {level, {.highest = GID_MASK}, .skipped = json_object()};
    reader.property = as_text(level->error, child(request, "property"), NULL);
    palette_read(&reader.palette, request, level->error);
    const bool by_tile = reader.property != NULL || child(request, "walls") != NULL;
    reader.palette.rest_are_walls = !by_tile;
    reader.takes_every_rectangle = !by_tile || (child(request, "layer") && !reader.property);
    if (reader.property != NULL) {
        read_tilesets(&reader, file);
    }
    layer_list list = {0};
    list_layers(file->json, &(layer){.path = ""}, 0, &list, level);
    choose_layers(&list, request, by_tile, level);
    const bool is_infinite = is_true(json_object_get(file->json, "infinite"));
    for (size_t i = 0; i < list.count && !failed(level->error); i++) {
        const layer *layer = &list.layers[i];
        if (layer->is_chosen && strcmp(text_field(layer->json, "type"), "tilelayer") == 0) {
            read_tile_layer(&reader, layer, is_infinite);
        } else if (layer->is_chosen) {
            read_object_layer(&reader, layer);
        }
    }
    level->wall_rule =
        arena_format(&level->arena, "%s in %s", by_tile ? "the chosen tiles" : "everything",
                     layer_names(&list, true, &level->arena));
    level->advice = "choose tiles with import.layer, import.walls, import.property or import.belts";
    level_note_counts(level, "skipped objects", reader.skipped);
    palette_free(&reader.palette);
}

const level_format tiled_format = {
    .name = "a Tiled map",
    .keys = "layer walls property belts",
    .problem = "tunnel",
    .read = read_map,
};

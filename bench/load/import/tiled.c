/* Reads Tiled maps, in XML or JSON: their layers, and the rule that picks walls from them. */
#include "internal/tiles.h"
#include "load/import/json_fields.h"
#include "load/import/tiled_walls.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    MAX_GROUP_DEPTH = 32,
    THICKEST_FLOOR = 3, /* in tiles */
};

static bool has_type(const json_t *json, const char *type) {
    return strcmp(text_field(json, "type"), type) == 0;
}

static void list_layers(const json_t *group, const layer *parent, uint32_t depth, layer_list *list,
                        level *level) {
    const json_t *layers = list_field(level, group, "layers");
    if (depth > MAX_GROUP_DEPTH) {
        fail_at(level->error, place_in(level, group), "groups may nest at most %d deep",
                MAX_GROUP_DEPTH);
    }
    for (size_t i = 0; i < json_array_size(layers) && !failed(level->error); i++) {
        const json_t *json = json_array_get(layers, i);
        const char *name = text_field(json, "name");
        layer *next = arena_allocate(&level->arena, 1, sizeof *next);
        *next = (layer){
            .json = json,
            .name = name,
            .path = arena_format(&level->arena, "%s%s%.200s", parent->path, depth ? "/" : "", name),
            .offset_x = parent->offset_x + real_field(level, json, "offsetx", 0),
            .offset_y = parent->offset_y + real_field(level, json, "offsety", 0),
            .is_readable = has_type(json, "tilelayer") || has_type(json, "objectgroup"),
            .group = depth > 0 ? parent : NULL,
        };
        if (has_type(json, "group")) {
            list_layers(json, next, depth + 1, list, level);
        } else {
            add_layer(list, *next, level);
        }
    }
}

static marks marks_of_layer(const wall_reader *reader, const layer *layer) {
    const json_t *owners[MAX_GROUP_DEPTH + 1];
    size_t count = 0;
    for (; layer != NULL && count < COUNT_OF(owners); layer = layer->group) {
        owners[count++] = layer->json;
    }
    return read_marks(&reader->files, owners, count, reader->property);
}

/* A tile layer is one grid or, in an infinite map, a list of chunks. Returns NULL past the last. */
static const json_t *grid_of_layer(const json_t *map, const layer *layer, size_t index,
                                   level *level) {
    const json_t *chunks = list_field(level, layer->json, "chunks");
    if (failed(level->error)) {
        return NULL;
    }
    if (chunks != NULL || is_true(json_object_get(map, "infinite"))) {
        return json_array_get(chunks, index);
    }
    return index == 0 ? layer->json : NULL;
}

static uint32_t *read_gids(const layer *layer, const json_t *grid, bb_box *area, level *level) {
    need_field(level, grid, "a tile layer", "width");
    need_field(level, grid, "a tile layer", "height");
    *area = (bb_box){whole_field(level, grid, "x", 0), whole_field(level, grid, "y", 0),
                     whole_field(level, grid, "width", 0), whole_field(level, grid, "height", 0)};
    const grid_source source = {json_object_get(grid, "data"),
                                text_field(layer->json, "encoding"),
                                text_field(layer->json, "compression"),
                                area->w,
                                area->h,
                                layer->path,
                                place_in(level, grid)};
    return read_grid_cells(&source, level);
}

static void read_layer(wall_reader *reader, const layer *layer) {
    level *level = reader->level;
    if (has_type(layer->json, "objectgroup")) {
        const json_t *objects = list_field(level, layer->json, "objects");
        for (size_t i = 0; i < json_array_size(objects) && !failed(level->error); i++) {
            draw_tiled_object(reader, layer, json_array_get(objects, i));
        }
        return;
    }
    grid_painter painter;
    grid_painter_init(&painter, level, layer, draw_tiled_cell, reader);
    const json_t *grid = NULL;
    for (size_t i = 0; (grid = grid_of_layer(reader->files.map->json, layer, i, level)); i++) {
        bb_box area;
        uint32_t *gids = read_gids(layer, grid, &area, level);
        paint_grid(&painter, gids, area);
        free(gids);
    }
    grid_painter_free(&painter);
}

static void read_users_walls(wall_reader *reader, layer_list *list, const node *request) {
    if (reader->names_layers) {
        choose_named_layers(list, child(request, "layer"), reader->level);
    }
    for (size_t i = 0; i < list->count && !failed(reader->level->error); i++) {
        layer *layer = &list->layers[i];
        layer->is_chosen |= layer->is_readable && !reader->names_layers;
        if (layer->is_chosen) {
            reader->layer = marks_of_layer(reader, layer);
            read_layer(reader, layer);
        }
    }
}

/* Starts the level afresh by the reader's rule. A layer is chosen if it gives anything. */
static void read_authors_walls(wall_reader *reader, layer_list *list) {
    level *level = reader->level;
    level_clear(level);
    json_object_clear(reader->skipped);
    const char *partly_read = NULL;
    for (size_t i = 0; i < list->count && !failed(level->error); i++) {
        layer *layer = &list->layers[i];
        const size_t before = level->tile_count;
        reader->layer = marks_of_layer(reader, layer);
        reader->left_plain_tiles = false;
        const role role = layer->is_readable ? reader->layer.role : ROLE_PASSABLE;
        if (role != ROLE_PASSABLE || has_type(layer->json, "objectgroup")) {
            read_layer(reader, layer);
        }
        layer->is_chosen = level->tile_count > before || role == ROLE_WALL;
        reader->found_walls |= role == ROLE_WALL;
        if (partly_read == NULL && layer->is_chosen && reader->left_plain_tiles) {
            partly_read = layer->path;
        }
    }
    /* Some games give shapes only to slopes, and take the layer's other tiles as squares. */
    if (partly_read != NULL && reader->found_walls && reader->shapes != ONLY_SHAPES) {
        level_note(level,
                   "left out the tiles of `%.100s` that have no collision shape or mark; if they "
                   "are walls too, name the layer with --set import.layer",
                   partly_read);
    }
}

static void find_authors_walls(wall_reader *reader, layer_list *list) {
    read_authors_walls(reader, list);
    while (!reader->found_walls && reader->rule < EVERY_PLAIN_OBJECT &&
           reader->shapes != ONLY_SHAPES) {
        reader->rule++;
        read_authors_walls(reader, list);
    }
    size_t chosen = 0;
    for (size_t i = 0; i < list->count; i++) {
        chosen += list->layers[i].is_chosen;
    }
    if (reader->rule != MARKED_WALLS && chosen > 1) {
        level_note(reader->level, "nothing in the map says what is solid, so these layers are a "
                                  "guess; choose with --set import.layer=NAME");
    }
}

static bool read_header(const json_t *map, level *level) {
    const char *orientation = text_field(map, "orientation");
    if (has_type(map, "tileset") || has_type(map, "template")) {
        fail_at(level->error, level->place, "this is a %s; give the map that uses it",
                text_field(map, "type"));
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

/* Where walls are whole tiles, those that the user chooses stay as they are on the grid. */
static void open_reader(wall_reader *reader, const level_file *file, const node *request) {
    level *level = reader->level;
    reader->property = as_text(level->error, child(request, "property"), NULL);
    reader->lists_walls = child(request, "walls") != NULL;
    reader->names_layers = child(request, "layer") != NULL;
    const bool is_chosen = reader->property != NULL || reader->lists_walls ||
                           reader->names_layers || child(request, "belts") != NULL;
    reader->rule = is_chosen ? USERS_CHOICE : MARKED_WALLS;
    reader->shapes =
        (shape_use)as_choice(level->error, child(request, "shapes"), SHAPE_USE_WORDS,
                             is_chosen && !level->keeps_shapes ? IGNORE_SHAPES : USE_SHAPES);
    palette_read(&reader->palette, request, level);
    const bool was_sound = !failed(level->error);
    tiled_files_open(&reader->files, file, child(request, "project"),
                     reader->shapes != IGNORE_SHAPES || reader->property != NULL, level);
    if (was_sound && reader->property == NULL && child(request, "project") == NULL &&
        strstr(level->error->message, "which is missing") != NULL) {
        error_append(level->error, "; to do without its shapes, add --set import.shapes=ignore");
    }
}

/* Objects have no grid, so their extent is the map's. An infinite map has no size, so there a guess
 * that gives one block, thicker than a floor, leaves no room. */
static void set_extent(const wall_reader *reader, const json_t *map) {
    level *level = reader->level;
    if (!is_true(json_object_get(map, "infinite"))) {
        if (level->extent_count == 0) {
            level_add_extent(level, (bb_box){0, 0, whole_field(level, map, "width", 0),
                                             whole_field(level, map, "height", 0)});
        }
        return;
    }
    level_sort_tiles(level);
    const bb_area bounds = bb_tile_bounds(level->tiles, level->tile_count);
    if (reader->rule >= EVERY_TILE && bb_min(bounds.w, bounds.h) > THICKEST_FLOOR &&
        (int64_t)level->tile_count == (int64_t)bounds.w * bounds.h) {
        level->extent_count = 0;
        level_add_extent(level, (bb_box){bounds.x, bounds.y, bounds.w, bounds.h});
    }
}

static void report(const wall_reader *reader, const layer_list *list) {
    level *level = reader->level;
    const char *what = reader->rule == MARKED_WALLS ? "what is marked as solid" : "everything";
    if (reader->property != NULL || reader->lists_walls || reader->shapes == ONLY_SHAPES) {
        what = "the chosen tiles";
    }
    level->wall_rule =
        arena_format(&level->arena, "%s in %s", what, layer_names(list, true, &level->arena));
    level->advice = "choose tiles with import.layer, import.walls, import.property or import.belts";
    if (!failed(level->error)) {
        note_skipped_layers(list, level);
    }
    level_note_counts(level, "skipped objects", reader->skipped);
    if (reader->ignored_shapes && !level->keeps_shapes) {
        level_note(level, "walls are whole tiles here, and other shapes are left out; --set "
                          "import.shapes=use squares them off, and --set problem=play keeps them");
    }
}

static void read_map(const level_file *file, const node *request, level *level) {
    if (!read_header(file->json, level)) {
        return;
    }
    wall_reader reader = {.level = level, .palette.highest = GID_MASK, .skipped = json_object()};
    open_reader(&reader, file, request);
    layer_list list = {0};
    list_layers(file->json, &(layer){.path = ""}, 0, &list, level);
    level->is_users_choice = reader.rule == USERS_CHOICE;
    if (reader.rule == USERS_CHOICE) {
        read_users_walls(&reader, &list, request);
    } else {
        find_authors_walls(&reader, &list);
    }
    set_extent(&reader, file->json);
    report(&reader, &list);
    tiled_files_close(&reader.files);
    palette_free(&reader.palette);
}

static void list_choices(const level_file *file, const node *request, level *level) {
    (void)request;
    layer_list list = {0};
    list_layers(file->json, &(layer){.path = ""}, 0, &list, level);
    for (size_t i = 0; i < list.count && !failed(level->error); i++) {
        const layer *layer = &list.layers[i];
        if (has_type(layer->json, "objectgroup")) {
            note_layer_choice(level, layer,
                              json_array_size(json_object_get(layer->json, "objects")), "object",
                              "");
        } else if (layer->is_readable) {
            value_counts counts = {.by_value = json_object()};
            const json_t *grid = NULL;
            for (size_t j = 0; (grid = grid_of_layer(file->json, layer, j, level)); j++) {
                bb_box area;
                uint32_t *gids = read_gids(layer, grid, &area, level);
                count_values(&counts, gids, (size_t)(area.w * area.h), GID_MASK);
                free(gids);
            }
            note_grid_choice(level, layer, &counts);
        }
    }
}

const level_format tiled_format = {
    .name = "a Tiled map",
    .keys = "layer property shapes project " PALETTE_KEYS,
    .problem = "tunnel",
    .read = read_map,
    .list_choices = list_choices,
};

/* Reads the IntGrid layers of one level of an LDtk project. */
#include "load/import/json_fields.h"
#include "load/import/layers.h"
#include "load/import/level_file.h"
#include "load/import/names.h"
#include "load/import/palette.h"
#include "util/number.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    NAME_WORK = 16
};

static void find_parts_in_world(level_file *file, const json_t *world, const char *folder,
                                error *error) {
    const json_t *levels = json_object_get(world, "levels");
    for (size_t i = 0; i < json_array_size(levels) && !failed(error); i++) {
        const json_t *json = json_array_get(levels, i);
        level_file_add_part(file, folder, text_field(json, "identifier"), json, error);
    }
}

static void find_parts(level_file *file, error *error) {
    /* The file may be a single level that its project keeps apart. */
    if (json_object_get(file->json, "layerInstances") != NULL) {
        level_file_add_part(file, "", text_field(file->json, "identifier"), file->json, error);
    }
    find_parts_in_world(file, file->json, "", error);
    const json_t *worlds = json_object_get(file->json, "worlds");
    for (size_t i = 0; i < json_array_size(worlds); i++) {
        const json_t *world = json_array_get(worlds, i);
        find_parts_in_world(file, world,
                            arena_format(&file->arena, "%.200s/", text_field(world, "identifier")),
                            error);
    }
    if (file->part_count == 0) {
        fail_at(error, file->place, "this project has no levels");
    }
}

typedef struct layer_reader {
    level *level;
    palette palette;
    size_t value_count; /* the palette's first names are those of values, and the rest of groups */
    bool is_one_way;
} layer_reader;

static const json_t *definition_of(const level_file *file, const layer *layer, level *level) {
    const json_t *definitions = list_field(level, json_object_get(file->json, "defs"), "layers");
    level_spend(level, level->place, NAME_WORK * json_array_size(definitions));
    for (size_t i = json_array_size(definitions); i > 0; i--) {
        const json_t *definition = json_array_get(definitions, i - 1);
        if (strcmp(text_field(definition, "identifier"), layer->name) == 0) {
            return definition;
        }
    }
    return NULL;
}

/* Returns the name of the value's group, or "" if it has none or a value has the same name. */
static const char *group_name(const layer_reader *reader, const json_t *groups,
                              const json_t *value) {
    level *level = reader->level;
    const int64_t uid = whole_field(level, value, "groupUid", 0);
    const char *name = "";
    level_spend(level, level->place, NAME_WORK * (json_array_size(groups) + reader->value_count));
    for (size_t i = 0; uid != 0 && i < json_array_size(groups); i++) {
        const json_t *group = json_array_get(groups, i);
        name = whole_field(level, group, "uid", 0) == uid ? text_field(group, "identifier") : name;
    }
    for (size_t i = 0; i < reader->value_count; i++) {
        name = strcasecmp(reader->palette.names[i].name, name) == 0 ? "" : name;
    }
    return name;
}

static void name_values(layer_reader *reader, const json_t *definition) {
    level *level = reader->level;
    palette *palette = &reader->palette;
    const json_t *values = list_field(level, definition, "intGridValues");
    const json_t *groups = list_field(level, definition, "intGridValuesGroups");
    const size_t count = json_array_size(values);
    value_name *names = arena_allocate(&level->arena, 2 * count, sizeof *names);
    palette->names = names;
    for (size_t i = 0; i < 2 * count && level_spend(level, level->place, NAME_WORK); i++) {
        const size_t index = i < count ? i : i - count;
        const json_t *value = json_array_get(values, index);
        const int64_t number = whole_field(level, value, "value", (int64_t)index + 1);
        const char *name =
            i < count ? text_field(value, "identifier") : group_name(reader, groups, value);
        if (name[0] != '\0' && number > 0) {
            names[palette->name_count++] = (value_name){name, (uint32_t)number};
            reader->value_count += i < count;
        }
    }
}

/* Ladders and water are values too, so the user is told when several count as walls. */
static void note_wall_values(const layer_reader *reader, json_t *by_number) {
    level *level = reader->level;
    for (size_t i = 0; i < reader->value_count; i++) {
        const value_name *known = &reader->palette.names[i];
        const char *number = arena_format(&level->arena, "%u", known->value);
        json_t *count = json_object_get(by_number, number);
        if (count != NULL) {
            json_object_set(by_number, arena_format(&level->arena, "%s %s", number, known->name),
                            count);
            json_object_del(by_number, number);
        }
    }
    if (json_object_size(by_number) == 1) {
        json_object_clear(by_number);
    }
    level_note_counts(level, "all these values are walls, unless --set import.walls=[...] chooses",
                      by_number);
}

/* Before version 0.8, a layer listed only its filled cells, and counted their values from 0. */
static uint32_t *read_listed_cells(const layer *layer, bb_box area, level *level) {
    const json_t *cells = list_field(level, layer->json, "intGrid");
    if (!level_check_grid_size(level, level->place, area.w, area.h)) {
        return NULL;
    }
    uint32_t *values = must_allocate((size_t)(area.w * area.h), sizeof *values);
    for (size_t i = 0; i < json_array_size(cells) && !failed(level->error); i++) {
        const int64_t at = whole_field(level, json_array_get(cells, i), "coordId", -1);
        const int64_t value = whole_field(level, json_array_get(cells, i), "v", -2) + 1;
        if (at < 0 || at >= area.w * area.h || value < 0) {
            fail_at(level->error, level->place,
                    "entry %zu of `intGrid` in the layer `%.100s` needs a `v`, and a `coordId` "
                    "within its %lld by %lld cells",
                    i + 1, layer->name, (long long)area.w, (long long)area.h);
        } else {
            values[at] = (uint32_t)value;
        }
    }
    return values;
}

static uint32_t *read_values(const layer *layer, bb_box *area, level *level) {
    *area = (bb_box){0, 0, whole_field(level, layer->json, "__cWid", 0),
                     whole_field(level, layer->json, "__cHei", 0)};
    const json_t *data = json_object_get(layer->json, "intGridCsv");
    if (data == NULL && json_object_get(layer->json, "intGrid") != NULL) {
        return read_listed_cells(layer, *area, level);
    }
    return read_grid_cells(
        &(grid_source){data, "", "", area->w, area->h, layer->name, level->place}, level);
}

static void draw_value(void *context, const grid_cell *cell) {
    layer_reader *reader = context;
    meaning meaning = palette_meaning(&reader->palette, cell->value);
    meaning.is_ledge |= reader->is_one_way;
    draw_meaning(reader->level, meaning, cell);
}

static void read_layer(const level_file *file, const layer *layer, const node *request,
                       level *level) {
    const int64_t size = whole_field(level, layer->json, "__gridSize", 0);
    if (size <= 0 || (level->tile_width != 0 && size != level->tile_width)) {
        fail_at(level->error, level->place, "the layer `%.100s` has a grid of %lld pixels%s",
                layer->name, (long long)size, size > 0 ? ", unlike the others chosen" : "");
        return;
    }
    level->tile_width = level->tile_height = size;
    layer_reader reader = {level,
                           {.highest = INT32_MAX, .rest_are_walls = !child(request, "walls")},
                           .is_one_way = role_of_name(layer->name) == ROLE_LEDGE};
    palette *palette = &reader.palette;
    name_values(&reader, definition_of(file, layer, level));
    palette_read(palette, request, level);
    for (size_t i = 0; i < palette->name_count; i++) {
        if (role_of_name(palette->names[i].name) == ROLE_LEDGE) {
            palette_add_ledge(palette, palette->names[i].value);
        }
    }
    grid_painter painter;
    grid_painter_init(&painter, level, layer, draw_value, &reader);
    bb_box area;
    uint32_t *values = read_values(layer, &area, level);
    paint_grid(&painter, values, area);
    json_t *wall_values = json_object();
    for (int64_t i = 0; palette->rest_are_walls && !failed(level->error) && i < area.w * area.h;
         i++) {
        const meaning meaning = palette_meaning(palette, values[i]);
        if (meaning.tile.type == BB_TILE_WALL && !meaning.is_ledge && !meaning.is_slope) {
            count_name(wall_values, format_numeral("%u", values[i]).text);
        }
    }
    note_wall_values(&reader, wall_values);
    free(values);
    grid_painter_free(&painter);
    palette_free(palette);
}

/* The total offset, which adds that of the layer's definition, is missing from early files. */
static layer_list list_layers(const json_t *level_json, level *level) {
    const json_t *instances = list_field(level, level_json, "layerInstances");
    layer_list list = {0};
    for (size_t i = 0; i < json_array_size(instances) && !failed(level->error); i++) {
        const json_t *json = json_array_get(instances, i);
        const char *name = text_field(json, "__identifier");
        const double own_x = real_field(level, json, "pxOffsetX", 0);
        const double own_y = real_field(level, json, "pxOffsetY", 0);
        add_layer(&list,
                  (layer){json, name, name, real_field(level, json, "__pxTotalOffsetX", own_x),
                          real_field(level, json, "__pxTotalOffsetY", own_y),
                          .is_readable = strcmp(text_field(json, "__type"), "IntGrid") == 0},
                  level);
    }
    return list;
}

/* Chooses the layers that are named as walls, or else the top one that is named as nothing else.
 * Returns one of them, or NULL. */
static const layer *choose_wall_layers(layer_list *list) {
    const layer *named = NULL;
    layer *top = NULL;
    bool top_is_unmarked = false;
    for (size_t i = 0; i < list->count; i++) {
        layer *layer = &list->layers[i];
        const role role = role_of_name(layer->name);
        const bool is_unmarked = role != ROLE_PASSABLE && role != ROLE_LEDGE;
        layer->is_chosen = layer->is_readable && role == ROLE_WALL;
        named = layer->is_chosen ? layer : named;
        if (layer->is_readable && (top == NULL || (is_unmarked && !top_is_unmarked))) {
            top = layer;
            top_is_unmarked = is_unmarked;
        }
    }
    if (named == NULL && top != NULL) {
        top->is_chosen = true;
    }
    return named != NULL ? named : top;
}

static void read_layers(const level_file *file, layer_list *list, const node *request,
                        level *level) {
    const layer *walls = NULL;
    if (child(request, "layer") != NULL) {
        choose_named_layers(list, child(request, "layer"), level);
    } else {
        walls = choose_wall_layers(list);
    }
    level->is_users_choice = child(request, "layer") != NULL || child(request, "walls") != NULL;
    /* The top layer is listed first. */
    for (size_t i = list->count; i > 0 && !failed(level->error); i--) {
        layer *layer = &list->layers[i - 1];
        if (layer->is_chosen) {
            read_layer(file, layer, request, level);
        } else if (walls != NULL && (level->keeps_shapes || !level->is_users_choice) &&
                   layer->is_readable && role_of_name(layer->name) == ROLE_LEDGE &&
                   json_equal(json_object_get(layer->json, "__gridSize"),
                              json_object_get(walls->json, "__gridSize"))) {
            layer->is_chosen = true;
            read_layer(file, layer, NULL, level); /* the keys are about the walls' values */
        }
    }
    if (!failed(level->error)) {
        note_skipped_layers(list, level);
    }
}

/* Returns the level itself, which may be kept in a file of its own. */
static const json_t *open_level(const level_file *file, const level_part *part,
                                level_file *external, level *level) {
    if (list_field(level, part->json, "layerInstances") != NULL ||
        !need_field(level, part->json, "a level without `layerInstances`", "externalRelPath")) {
        return part->json;
    }
    const char *name = text_field(part->json, "externalRelPath");
    return open_linked_file(external, path_beside(&level->arena, file->path, name), file->place,
                            level->error);
}

static const level_part *wanted_level(const level_file *file, const node *request, level *level) {
    const node *wanted = child(request, "level");
    return wanted != NULL ? choose_part(file, wanted, "level", level) : file->parts;
}

static void read_level(const level_file *file, const node *request, level *level) {
    const level_part *part = wanted_level(file, request, level);
    if (part == NULL) {
        return;
    }
    if (child(request, "level") == NULL && file->part_count > 1) {
        level_note(level, "using the first of %zu levels; choose with --set import.level=NAME",
                   file->part_count);
        list_parts(file, level);
    }
    level_file external = {0};
    layer_list list = list_layers(open_level(file, part, &external, level), level);
    read_layers(file, &list, request, level);
    level->wall_rule = arena_format(&level->arena, "%s in %s of level `%.100s`",
                                    child(request, "walls") ? "the values listed" : "every value",
                                    layer_names(&list, true, &level->arena), part->path);
    level->advice = "only IntGrid layers are read; choose with import.level, import.layer, "
                    "import.walls or import.belts";
    level_file_close(&external);
}

static void list_choices(const level_file *file, const node *request, level *level) {
    level_file external = {0};
    const level_part *part = wanted_level(file, request, level);
    const layer_list list =
        list_layers(part != NULL ? open_level(file, part, &external, level) : NULL, level);
    for (size_t i = 0; i < list.count && !failed(level->error); i++) {
        if (list.layers[i].is_readable) {
            value_counts counts = {.by_value = json_object()};
            bb_box area;
            uint32_t *values = read_values(&list.layers[i], &area, level);
            count_values(&counts, values, (size_t)(area.w * area.h), UINT32_MAX);
            note_grid_choice(level, &list.layers[i], &counts);
            free(values);
        }
    }
    level_file_close(&external);
}

const level_format ldtk_format = {
    .name = "an LDtk project",
    .keys = "level layer " PALETTE_KEYS,
    .problem = "tunnel",
    .find_parts = find_parts,
    .read = read_level,
    .list_choices = list_choices,
};

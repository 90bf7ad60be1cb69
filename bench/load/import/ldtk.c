/* Reads the IntGrid layers of one level of an LDtk project. */
#include "load/import/json_fields.h"
#include "load/import/layers.h"
#include "load/import/level_file.h"
#include "load/import/palette.h"
#include "util/number.h"

#include <stdlib.h>
#include <string.h>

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

static void name_values(const level_file *file, const layer *layer, palette *palette,
                        level *level) {
    const json_t *definitions = list_field(level, json_object_get(file->json, "defs"), "layers");
    const json_t *values = NULL;
    for (size_t i = 0; i < json_array_size(definitions); i++) {
        const json_t *definition = json_array_get(definitions, i);
        if (strcmp(text_field(definition, "identifier"), layer->name) == 0) {
            values = list_field(level, definition, "intGridValues");
        }
    }
    value_name *names = arena_allocate(&level->arena, json_array_size(values), sizeof *names);
    palette->names = names;
    for (size_t i = 0; i < json_array_size(values); i++) {
        const json_t *value = json_array_get(values, i);
        const int64_t number = whole_field(level, value, "value", (int64_t)i + 1);
        if (text_field(value, "identifier")[0] != '\0' && number > 0) {
            names[palette->name_count++] =
                (value_name){text_field(value, "identifier"), (uint32_t)number};
        }
    }
}

/* Ladders and water are values too, so the user is told when several count as walls. */
static void note_wall_values(const palette *palette, json_t *by_number, level *level) {
    for (size_t i = 0; i < palette->name_count; i++) {
        const value_name *known = &palette->names[i];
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

static void read_layer(const level_file *file, const layer *layer, const node *request,
                       level *level) {
    const int64_t size = whole_field(level, layer->json, "__gridSize", 0);
    if (size <= 0 || (level->tile_width != 0 && size != level->tile_width)) {
        fail_at(level->error, level->place, "the layer `%.100s` has a grid of %lld pixels%s",
                layer->name, (long long)size, size > 0 ? ", unlike the others chosen" : "");
        return;
    }
    level->tile_width = level->tile_height = size;
    palette palette = {.highest = INT32_MAX, .rest_are_walls = child(request, "walls") == NULL};
    name_values(file, layer, &palette, level);
    palette_read(&palette, request, level->error);
    const point shift = layer_shift(layer, level);
    const grid_source source = {json_object_get(layer->json, "intGridCsv"),
                                "",
                                "",
                                whole_field(level, layer->json, "__cWid", 0),
                                whole_field(level, layer->json, "__cHei", 0),
                                layer->name,
                                level->place};
    uint32_t *values = read_grid_cells(&source, level);
    json_t *wall_values = json_object();
    for (int64_t i = 0; !failed(level->error) && i < source.width * source.height; i++) {
        const bb_tile tile = palette_tile(&palette, values[i]);
        if (tile.type != BB_TILE_EMPTY) {
            level_put(level, shift.x + i % source.width, shift.y + i / source.width, tile);
        }
        if (tile.type == BB_TILE_WALL && palette.rest_are_walls) {
            count_name(wall_values, format_numeral("%u", values[i]).text);
        }
    }
    note_wall_values(&palette, wall_values, level);
    free(values);
    palette_free(&palette);
}

static layer_list choose_layers(const json_t *instances, const node *wanted, level *level) {
    layer_list list = {0};
    for (size_t i = 0; i < json_array_size(instances) && !failed(level->error); i++) {
        const json_t *json = json_array_get(instances, i);
        const char *name = text_field(json, "__identifier");
        add_layer(&list,
                  (layer){json, name, name, real_field(level, json, "__pxTotalOffsetX", 0),
                          real_field(level, json, "__pxTotalOffsetY", 0),
                          .is_readable = strcmp(text_field(json, "__type"), "IntGrid") == 0},
                  level);
    }
    if (wanted != NULL) {
        choose_named_layers(&list, wanted, level);
    }
    bool has_choice = wanted != NULL || choose_wall_layers(&list);
    for (size_t i = 0; i < list.count && !has_choice; i++) {
        has_choice = list.layers[i].is_chosen = list.layers[i].is_readable;
    }
    if (!failed(level->error)) {
        note_skipped_layers(&list, level);
    }
    return list;
}

static void read_level(const level_file *file, const node *request, level *level) {
    const node *wanted = child(request, "level");
    const level_part *part = wanted ? choose_part(file, wanted, "level", level) : file->parts;
    if (part == NULL) {
        return;
    }
    if (wanted == NULL && file->part_count > 1) {
        level_note(level, "using the first of %zu levels; choose with --set import.level=NAME",
                   file->part_count);
        list_parts(file, level);
    }
    const json_t *json = part->json;
    level_file external = {0};
    if (list_field(level, json, "layerInstances") == NULL &&
        need_field(level, json, "a level without `layerInstances`", "externalRelPath")) {
        json = open_linked_file(&external, file, text_field(json, "externalRelPath"), level);
    }
    const layer_list list =
        choose_layers(list_field(level, json, "layerInstances"), child(request, "layer"), level);
    /* The top layer is listed first. */
    for (size_t i = list.count; i > 0 && !failed(level->error); i--) {
        if (list.layers[i - 1].is_chosen) {
            read_layer(file, &list.layers[i - 1], request, level);
        }
    }
    level->wall_rule = arena_format(&level->arena, "%s in %s of level `%.100s`",
                                    child(request, "walls") ? "the values listed" : "every value",
                                    layer_names(&list, true, &level->arena), part->path);
    level->advice = "only IntGrid layers are read; choose with import.level, import.layer, "
                    "import.walls or import.belts";
    level_file_close(&external);
}

const level_format ldtk_format = {
    .name = "an LDtk project",
    .keys = "level layer walls belts",
    .problem = "tunnel",
    .find_parts = find_parts,
    .read = read_level,
};

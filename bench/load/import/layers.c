#include "load/import/layers.h"

#include "util/number.h"
#include "util/words.h"

#include <ctype.h>
#include <math.h>
#include <string.h>
#include <strings.h>

#define WALL_LAYER_WORDS                                                                           \
    "collision collisions collider colliders collide collidable wall walls solid solids "          \
    "obstacle obstacles"

enum {
    MAX_LAYERS = 10000,
    MOST_LAYERS_NAMED = 20,
};

void add_layer(layer_list *list, layer layer, level *level) {
    if (list->count == MAX_LAYERS) {
        fail_at(level->error, level->place, "a map may have at most %s layers",
                format_grouped(MAX_LAYERS).text);
        return;
    }
    list->layers =
        arena_reserve(&level->arena, list->layers, &list->capacity, list->count + 1, sizeof layer);
    list->layers[list->count++] = layer;
}

static bool is_named(const layer *layer, const char *name) {
    const size_t length = strlen(name);
    return strcasecmp(layer->name, name) == 0 ||
           (strncasecmp(layer->path, name, length) == 0 &&
            (layer->path[length] == '\0' || layer->path[length] == '/'));
}

static void choose_named(layer_list *list, const node *wanted, level *level) {
    const char *name = as_text(level->error, wanted, "");
    bool exists = false;
    bool found = false;
    for (size_t i = 0; i < list->count; i++) {
        layer *layer = &list->layers[i];
        exists |= is_named(layer, name);
        if (layer->is_readable && is_named(layer, name)) {
            layer->is_chosen = found = true;
        }
    }
    if (found) {
        return;
    }
    for (size_t i = 0; i < list->count; i++) {
        list->layers[i].is_chosen = list->layers[i].is_readable;
    }
    fail_at(level->error, wanted->place, "%.300s has %s layer `%.100s`; it can be read from %s",
            level->place.file, exists ? "no grid in the" : "no", name,
            layer_names(list, true, &level->arena));
}

void choose_named_layers(layer_list *list, const node *wanted, level *level) {
    if (wanted->kind != NODE_LIST) {
        choose_named(list, wanted, level);
    }
    for (size_t i = 0; i < wanted->count && !failed(level->error); i++) {
        choose_named(list, wanted->children[i], level);
    }
}

/* The whole name must match, apart from a number or "layer": "Wall decorations" are not walls. */
static bool is_wall_name(const char *name) {
    word letters = {""};
    size_t length = 0;
    for (; *name != '\0' && length < sizeof letters.text - 1; name++) {
        if (isalpha((unsigned char)*name)) {
            letters.text[length++] = *name;
        }
    }
    if (ends_with(letters.text, "layer")) {
        letters.text[length - strlen("layer")] = '\0';
    }
    return word_index(WALL_LAYER_WORDS, letters.text) >= 0;
}

bool choose_wall_layers(layer_list *list) {
    bool found = false;
    for (size_t i = 0; i < list->count; i++) {
        layer *layer = &list->layers[i];
        layer->is_chosen = layer->is_readable && is_wall_name(layer->name);
        found |= layer->is_chosen;
    }
    return found;
}

const char *layer_names(const layer_list *list, bool chosen, arena *arena) {
    const char *names = "";
    size_t count = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (list->layers[i].is_chosen == chosen && count++ < MOST_LAYERS_NAMED) {
            names = arena_format(arena, "%s%s`%.100s`", names, count > 1 ? ", " : "",
                                 list->layers[i].path);
        }
    }
    if (count > MOST_LAYERS_NAMED) {
        names = arena_format(arena, "%s and %zu more", names, count - MOST_LAYERS_NAMED);
    }
    return count == 0 ? "no layer" : arena_format(arena, "layer%s %s", count > 1 ? "s" : "", names);
}

void note_skipped_layers(const layer_list *list, level *level) {
    for (size_t i = 0; i < list->count; i++) {
        if (!list->layers[i].is_chosen) {
            level_note(level, "skipped the %s", layer_names(list, false, &level->arena));
            return;
        }
    }
}

point layer_shift(const layer *layer, level *level) {
    const double x = layer->offset_x / (double)level->tile_width;
    const double y = layer->offset_y / (double)level->tile_height;
    if (fmax(fabs(x), fabs(y)) > BB_MAX_TILE_COORDINATE) {
        fail_at(level->error, level->place, "the layer `%.100s` is offset by more than %s tiles",
                layer->path, format_grouped(BB_MAX_TILE_COORDINATE).text);
        return (point){0};
    }
    const point shift = {(int32_t)lround(x), (int32_t)lround(y)};
    if (x != shift.x || y != shift.y) {
        level_note(level,
                   "the layer `%.100s` is offset by [%g, %g] pixels, taken as [%d, %d] tiles",
                   layer->path, layer->offset_x, layer->offset_y, shift.x, shift.y);
    }
    return shift;
}

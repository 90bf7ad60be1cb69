#include "load/import/layers.h"

#include "util/number.h"

#include <string.h>
#include <strings.h>

enum {
    MAX_LAYERS = 10000,
    MOST_LAYERS_NAMED = 20,
    MOST_VALUES_NAMED = 8,
    MOST_VALUES_COUNTED = 100000,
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

void note_layer_choice(level *level, const layer *layer, size_t count, const char *noun,
                       const char *more) {
    const char *quote = strchr(layer->path, ' ') != NULL ? "'" : "";
    if (count > 0) {
        level_note(level, "  --set %simport.layer=%s%s has %s %s%s%s", quote, layer->path, quote,
                   format_grouped((int64_t)count).text, noun, count == 1 ? "" : "s", more);
    }
}

void count_values(value_counts *counts, const uint32_t *values, size_t count, uint32_t mask) {
    for (size_t start = 0, end = 0; values != NULL && start < count; start = end) {
        while (end < count && values[end] == values[start]) {
            end++;
        }
        if ((values[start] & mask) == 0) {
            continue;
        }
        counts->total += end - start;
        const numeral key = format_numeral("%u", values[start] & mask);
        const json_int_t before = json_integer_value(json_object_get(counts->by_value, key.text));
        if (before > 0 || json_object_size(counts->by_value) < MOST_VALUES_COUNTED) {
            json_object_set_new(counts->by_value, key.text,
                                json_integer(before + (json_int_t)(end - start)));
        }
    }
}

void note_grid_choice(level *level, const layer *layer, value_counts *counts) {
    note_layer_choice(
        level, layer, counts->total, "tile",
        arena_format(&level->arena, "; for import.walls, their numbers are %s",
                     counts_text(&level->arena, counts->by_value, MOST_VALUES_NAMED)));
    json_decref(counts->by_value);
}

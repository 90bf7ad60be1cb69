/* Chooses which layers of a map are read, by `import.layer`, and reads their cells. */
#ifndef BENCH_LOAD_IMPORT_LAYERS_H
#define BENCH_LOAD_IMPORT_LAYERS_H

#include "load/import/level.h"
#include "yaml/fields.h"

typedef struct layer {
    const json_t *json;
    const char *name;
    const char *path;          /* the name, after those of its groups: "World/Ground" */
    double offset_x, offset_y; /* in pixels, with those of its groups */
    bool is_readable;          /* it can hold walls or belts */
    bool is_chosen;
    const struct layer *group; /* that holds it, or NULL */
} layer;

/* Starts as all zeros, and lives in the level's arena. */
typedef struct layer_list {
    layer *layers;
    size_t count, capacity;
} layer_list;

void add_layer(layer_list *list, layer layer, level *level);

/* Chooses the layers that `wanted` names: one name, path or group, or a list of them. */
void choose_named_layers(layer_list *list, const node *wanted, level *level);

/* Names the layers that are chosen, or those that are not, as in "layers `A`, `B`". */
const char *layer_names(const layer_list *list, bool chosen, arena *arena);

void note_skipped_layers(const layer_list *list, level *level);

/* Notes a layer with the option that picks it. It holds `count` of the thing called `noun`. */
void note_layer_choice(level *level, const layer *layer, size_t count, const char *noun,
                       const char *more);

/* How often each number but 0 occurs in a layer. It starts with an empty JSON object. */
typedef struct value_counts {
    json_t *by_value;
    size_t total;
} value_counts;

/* Counts the bits of `mask` in each value. `values` may be NULL after an error. */
void count_values(value_counts *counts, const uint32_t *values, size_t count, uint32_t mask);

/* Notes a grid layer and its commonest numbers, and releases the counts. */
void note_grid_choice(level *level, const layer *layer, value_counts *counts);

typedef struct grid_source {
    const json_t *data;                 /* a list of numbers, or text */
    const char *encoding, *compression; /* of text, in Tiled's words; "" for none */
    int64_t width, height;
    const char *layer; /* messages give this name and `place` */
    place place;
} grid_source;

/* Returns the cells row by row, for the caller to free. A wrong count or bad data gives NULL. */
uint32_t *read_grid_cells(const grid_source *source, level *level);

#endif

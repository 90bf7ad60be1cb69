/* This reads the key `edits`: brushes that draw or dig, once or along a line. */
#include "problems/shapes/shapes.h"

#include "internal/geometry.h"
#include "yaml/fields.h"

#include <stdlib.h>

#define MOST_STROKES 10000000

/* Strokes of one tick keep the order of their entries, which qsort alone would not. */
typedef struct listed_stroke {
    bb_stroke stroke;
    size_t entry;
} listed_stroke;

typedef struct stroke_list {
    listed_stroke *strokes;
    size_t count, capacity;
} stroke_list;

static bb_stroke first_stroke(const scenario *scenario, const node *entry, error *error) {
    const node *draw = child(entry, "draw");
    const node *erase = child(entry, "erase");
    bb_stroke stroke = {.erase = erase != NULL};
    if ((draw != NULL) == (erase != NULL)) {
        fail_at(error, entry->place, "an edit needs either `draw` or `erase`, naming a sprite");
        return stroke;
    }
    stroke.sprite = as_sprite(scenario, stroke.erase ? erase : draw, error);
    stroke.tick = (uint32_t)as_integer(error, required(error, entry, "tick"), 1, 1, MAX_TICKS);
    stroke.x = as_pixels(error, required(error, entry, "x"));
    stroke.y = as_pixels(error, required(error, entry, "y"));
    return stroke;
}

static void read_edit(const scenario *scenario, const node *entry, size_t number, stroke_list *list,
                      error *error) {
    static const char *const for_repeats[] = {"every", "dx", "dy"};
    const bb_stroke first = first_stroke(scenario, entry, error);
    const int64_t times = as_integer(error, child(entry, "times"), 1, 1, MOST_STROKES);
    const int64_t every = as_integer(error, child(entry, "every"), 1, 0, MAX_TICKS);
    const int64_t dx = as_length(error, child(entry, "dx"), 0);
    const int64_t dy = as_length(error, child(entry, "dy"), 0);
    for (size_t i = 0; i < COUNT_OF(for_repeats); i++) {
        const node *idle = child(entry, "times") == NULL ? child(entry, for_repeats[i]) : NULL;
        if (idle != NULL) {
            fail_at(error, idle->key_place, "`%s` is for an edit that repeats; add `times`",
                    idle->key);
        }
    }
    for (int64_t i = 0; i < times && !failed(error); i++) {
        const int64_t tick = first.tick + i * every;
        const int64_t x = first.x + bb_floor_div(i * dx, BB_UNITS_PER_PIXEL);
        const int64_t y = first.y + bb_floor_div(i * dy, BB_UNITS_PER_PIXEL);
        if (tick > MAX_TICKS || bb_max(bb_abs(x), bb_abs(y)) > BB_MAX_PIXELS ||
            list->count == MOST_STROKES) {
            fail_at(error, entry->place,
                    "this edit repeats beyond 1,000,000 pixels, tick 1,000,000,000 or 10,000,000 "
                    "strokes in all; lower `times`");
        }
        list->strokes =
            must_reserve(list->strokes, &list->capacity, list->count + 1, sizeof *list->strokes);
        list->strokes[list->count++] = (listed_stroke){
            {(uint32_t)tick, first.sprite, (int32_t)x, (int32_t)y, first.erase}, number};
    }
}

static int by_tick_then_entry(const void *first, const void *second) {
    const listed_stroke *a = first;
    const listed_stroke *b = second;
    if (a->stroke.tick != b->stroke.tick) {
        return a->stroke.tick < b->stroke.tick ? -1 : 1;
    }
    return (a->entry > b->entry) - (a->entry < b->entry);
}

void load_strokes(scenario *scenario, error *error) {
    const node *edits = child(scenario->root, "edits");
    stroke_list list = {0};
    for (size_t i = 0; i < as_list(error, edits); i++) {
        if (check_keys(error, edits->children[i], "tick draw erase x y times every dx dy")) {
            read_edit(scenario, edits->children[i], i, &list, error);
        }
    }
    if (list.count > 0) {
        qsort(list.strokes, list.count, sizeof *list.strokes, by_tick_then_entry);
    }
    bb_stroke *strokes = arena_allocate(&scenario->arena, list.count, sizeof *strokes);
    for (size_t i = 0; i < list.count; i++) {
        strokes[i] = list.strokes[i].stroke;
    }
    bb_shapes_input *input = scenario->details;
    input->strokes = strokes;
    input->stroke_count = list.count;
    free(list.strokes);
}

/* Shrinks by moving many things at once, which no change to one number can do. It takes a row or a
 * column of cells out of the world, and moves a distant world to the origin. */
#include "random/shrink_steps.h"

#include "internal/geometry.h"
#include "util/number.h"
#include "util/words.h"
#include "yaml/fields.h"

enum {
    DEFAULT_TILE_PIXELS = 8,
    MOST_LINES = 64, /* of cells that are tried one by one */
};

/* Along one axis, cells from `first` on move back by `distance`. */
typedef struct shift {
    arena *arena;
    size_t axis;
    int64_t first, distance;
    int64_t tile_units;
    bool drops_line; /* whatever is on the line before `first` goes */
} shift;

static const char *const position_keys[] = {"x", "y"};

static bool read_number(const node *value, int64_t *units) {
    return value != NULL && parse_scaled(value->text, BB_UNITS_PER_PIXEL, units) <= NUMBER_ROUNDED;
}

/* Reads where a value such as `at: [x, y]` is along the axis, in cells. */
static bool read_cell_of(const node *value, size_t axis, int64_t *cell) {
    return value->kind == NODE_LIST && value->count == 2 && value->key != NULL &&
           word_index(CELL_KEYS, value->key) >= 0 &&
           parse_scaled(value->children[axis]->text, 1, cell) == NUMBER_EXACT;
}

static const node *number_node(const shift *shift, const node *beside, int64_t units) {
    return node_scalar(shift->arena, format_pixels(units).text, beside->place);
}

static const node *with_own_place_shifted(const shift *shift, const node *entry) {
    const char *key = position_keys[shift->axis];
    int64_t place = 0;
    if (read_cell_of(entry, shift->axis, &place) && place >= shift->first) {
        const node *moved =
            number_node(shift, entry, (place - shift->distance) * BB_UNITS_PER_PIXEL);
        return node_with_child(shift->arena, entry, shift->axis, moved);
    }
    if (read_number(child(entry, key), &place) && place / shift->tile_units >= shift->first) {
        const int64_t moved = place - shift->distance * shift->tile_units;
        return node_with_key(shift->arena, entry, key, number_node(shift, entry, moved));
    }
    return entry;
}

/* Returns NULL if the value is dropped. */
static const node *shifted(const shift *shift, const node *value) {
    for (size_t i = 0; i < value->count && shift->drops_line && value->kind == NODE_MAP; i++) {
        int64_t cell = 0;
        if (read_cell_of(value->children[i], shift->axis, &cell) && cell == shift->first - 1) {
            return NULL;
        }
    }
    if (value->count == 0) {
        return value;
    }
    node *copy = node_new(shift->arena, value->kind, value->place);
    copy->key = value->key;
    for (size_t i = 0; i < value->count; i++) {
        const node *inner = shifted(shift, value->children[i]);
        if (inner != NULL) {
            node_add(shift->arena, copy, value->kind == NODE_MAP ? inner->key : NULL, inner);
        }
    }
    return with_own_place_shifted(shift, copy);
}

/* A range of cells along one axis, which is empty if `low` is above `high`. */
typedef struct span {
    int64_t low, high;
} span;

static span span_of(const shift *shift, const node *value, bool of_bodies) {
    span all = {INT64_MAX, INT64_MIN};
    int64_t place = 0;
    if (!of_bodies && read_cell_of(value, shift->axis, &place)) {
        all = (span){place, place};
    } else if (of_bodies && read_number(child(value, position_keys[shift->axis]), &place)) {
        all = (span){place / shift->tile_units, place / shift->tile_units};
    }
    for (size_t i = 0; i < value->count; i++) {
        const span inner = span_of(shift, value->children[i], of_bodies);
        all = (span){bb_min(all.low, inner.low), bb_max(all.high, inner.high)};
    }
    return all;
}

static bool try_shift(shrinker *shrinker, const shift *shift) {
    return try_replacement(shrinker, &(node_path){0}, shifted(shift, shrinker->world));
}

static void move_to_origin(shrinker *shrinker, shift shift) {
    span all = span_of(&shift, shrinker->world, false);
    all = all.low <= all.high ? all : span_of(&shift, shrinker->world, true);
    shift.first = INT64_MIN;
    /* A fault may need negative coordinates, and then only as few as possible. */
    const int64_t distances[] = {all.low, all.high < -1 ? all.high + 1 : 0};
    for (size_t i = 0; i < COUNT_OF(distances) && all.low <= all.high; i++) {
        shift.distance = distances[i];
        if (shift.distance == 0 || try_shift(shrinker, &shift)) {
            return;
        }
    }
}

static void drop_lines(shrinker *shrinker, shift shift) {
    const span all = span_of(&shift, shrinker->world, false);
    if (all.low >= all.high || all.high - all.low > MOST_LINES) {
        return;
    }
    shift.distance = 1;
    shift.drops_line = true;
    for (int64_t line = all.high; line >= all.low; line--) {
        shift.first = line + 1;
        if (line <= span_of(&shift, shrinker->world, false).high) {
            try_shift(shrinker, &shift);
        }
    }
}

void shift_cells(shrinker *shrinker) {
    error ignored = {0};
    const int64_t pixels = as_integer(&ignored, child(shrinker->world, "tile"), DEFAULT_TILE_PIXELS,
                                      1, BB_MAX_TILE_PIXELS);
    for (size_t axis = 0; axis < COUNT_OF(position_keys); axis++) {
        const shift along = {
            .arena = shrinker->arena, .axis = axis, .tile_units = pixels * BB_UNITS_PER_PIXEL};
        drop_lines(shrinker, along);
        move_to_origin(shrinker, along);
    }
}

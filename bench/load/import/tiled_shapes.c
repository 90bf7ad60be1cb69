#include "load/import/tiled_shapes.h"

#include "load/import/json_fields.h"
#include "util/words.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define BLANKS " \t\n"
#define ALIGNMENTS "topleft top topright left center right bottomleft bottom bottomright"
#define LARGEST_POINT 1e9
#define OVERHANG 2.0 /* pixels by which a shape drawn by hand may miss its tile's edge */

enum {
    POINTS_A_CORNER = 33,
    BOTTOM_LEFT = 6, /* in ALIGNMENTS */
};

/* An instance has only the fields in which it differs from its template. */
static const json_t *owner_of(const used_object *object, const char *key) {
    return json_object_get(object->json, key) == NULL && object->template != NULL ? object->template
                                                                                  : object->json;
}

static place enter_owner(level *level, const used_object *object, const char *key) {
    const bool is_own = owner_of(object, key) == object->json;
    return is_own ? level->place : level_enter_file(level, object->template_file);
}

static double object_field(level *level, const used_object *object, const char *key) {
    const place outer = enter_owner(level, object, key);
    const double value = real_field(level, owner_of(object, key), key, 0);
    level->place = outer;
    return value;
}

const char *object_kind(const used_object *object) {
    static const char *const kinds[] = {"ellipse", "capsule",  "point",
                                        "polygon", "polyline", "text"};
    for (size_t i = 0; i < COUNT_OF(kinds) && !object->is_tile; i++) {
        const json_t *value = json_object_get(owner_of(object, kinds[i]), kinds[i]);
        if (value != NULL && !json_is_false(value) && !json_is_null(value)) {
            return kinds[i];
        }
    }
    return object->is_tile ? "tile object" : NULL;
}

static transform object_placing(level *level, const used_object *object) {
    const double x = real_field(level, object->json, "x", 0);
    const double y = real_field(level, object->json, "y", 0);
    return combined(turned_by(object_field(level, object, "rotation")), moved_by(x, y));
}

static bool add_point(outline *outline, size_t *capacity, vertex point) {
    outline->points = must_reserve(outline->points, capacity, outline->count + 1, sizeof point);
    outline->points[outline->count++] = point;
    return fabs(point.x) <= LARGEST_POINT && fabs(point.y) <= LARGEST_POINT;
}

/* These return false at a point that is malformed, which is then the last one. */

static bool parse_points(const char *next, outline *outline) {
    size_t capacity = 0;
    for (next += strspn(next, BLANKS); *next != '\0'; next += strspn(next, BLANKS)) {
        char *comma = NULL;
        char *end = NULL;
        const double x = strtod(next, &comma);
        const double y = comma != next && *comma == ',' ? strtod(comma + 1, &end) : NAN;
        if (!add_point(outline, &capacity, (vertex){x, y}) || end == NULL || end == comma + 1 ||
            strchr(BLANKS, *end) == NULL) {
            return false;
        }
        next = end;
    }
    return true;
}

static bool list_points(const json_t *list, outline *outline) {
    size_t capacity = 0;
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *x = json_object_get(json_array_get(list, i), "x");
        const json_t *y = json_object_get(json_array_get(list, i), "y");
        if (!add_point(outline, &capacity, (vertex){json_number_value(x), json_number_value(y)}) ||
            !json_is_number(x) || !json_is_number(y)) {
            return false;
        }
    }
    return true;
}

/* JSON has no lines to name, so a message also gives the object's id. */
static void fail_at_object(level *level, const json_t *object, const char *kind,
                           const char *fault) {
    const long long id = whole_field(level, object, "id", 0);
    fail_at(level->error, place_in(level, object), "the %s%s %s", kind,
            id != 0 ? arena_format(&level->arena, " with id %lld", id) : "", fault);
}

static void read_points(level *level, const used_object *object, const char *kind,
                        outline *outline) {
    const place outer = enter_owner(level, object, kind);
    const json_t *owner = owner_of(object, kind);
    const json_t *points = json_object_get(owner, kind);
    if (!(json_is_string(points) ? parse_points(json_string_value(points), outline)
                                 : list_points(points, outline))) {
        fail_at_object(level, owner, kind,
                       arena_format(&level->arena,
                                    "needs an x and a y, each within a billion of 0, for point %zu",
                                    outline->count));
    } else if (outline->count == 0) {
        fail_at_object(level, owner, kind, "has no points");
    }
    level->place = outer;
}

/* An ellipse is a rectangle whose corners are so round that they meet. */
static void add_corners(outline *outline, vertex size, vertex radius) {
    const size_t steps = radius.x > 0 && radius.y > 0 ? POINTS_A_CORNER : 1;
    size_t capacity = 0;
    for (size_t corner = 0; corner < 4; corner++) {
        const bool is_right = corner == 1 || corner == 2;
        const bool is_low = corner >= 2;
        for (size_t i = 0; i < steps; i++) {
            const size_t step = corner % 2 == 0 ? i : steps - 1 - i;
            const double angle = M_PI / 2 * (double)step / (POINTS_A_CORNER - 1);
            const vertex in = {radius.x * (1 - cos(angle)), radius.y * (1 - sin(angle))};
            add_point(outline, &capacity,
                      (vertex){is_right ? size.x - in.x : in.x, is_low ? size.y - in.y : in.y});
        }
    }
}

static vertex object_size(level *level, const used_object *object) {
    const vertex size = {object_field(level, object, "width"),
                         object_field(level, object, "height")};
    if (size.x < 0 || size.y < 0) {
        fail_at_object(level, object->json, "object", "has a width or height below 0");
    }
    return size;
}

outline object_outline(level *level, const used_object *object) {
    const char *kind = object_kind(object) != NULL ? object_kind(object) : "rectangle";
    outline outline = {.is_open = strcmp(kind, "polyline") == 0,
                       .place = place_in(level, object->json)};
    if (starts_with(kind, "poly")) {
        read_points(level, object, kind, &outline);
    } else if (word_index("rectangle ellipse capsule", kind) >= 0) {
        const vertex size = object_size(level, object);
        const double round_end = strcmp(kind, "capsule") == 0 ? fmin(size.x, size.y) / 2 : 0;
        const bool is_ellipse = strcmp(kind, "ellipse") == 0 && size.x * size.y > 0;
        if (size.x > 0 || size.y > 0) {
            add_corners(&outline, size,
                        is_ellipse ? (vertex){size.x / 2, size.y / 2}
                                   : (vertex){round_end, round_end});
        }
    }
    transform_outline(&outline, object_placing(level, object));
    const bool is_sound = level_spend(level, outline.place, 64 * outline.count);
    outline.count = is_sound && outline.count > 1 ? outline.count : 0;
    return outline;
}

/* A tile of an image collection has its own size, and may be a part of its image. */
static double picture_side(level *level, const used_tile *tile, const char *side, int64_t grid) {
    const char *keys[][2] = {
        {"width", "height"}, {"imagewidth", "imageheight"}, {"tilewidth", "tileheight"}};
    const bool is_height = strcmp(side, "height") == 0;
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const json_t *owner = i + 1 < COUNT_OF(keys) ? tile->json : tile->set.json;
        const int64_t pixels = whole_field(level, owner, keys[i][is_height], 0);
        if (pixels > 0) {
            return (double)pixels;
        }
    }
    return (double)grid;
}

/* Fits the picture to a box whose bottom left corner is the origin. A side of 0 is the picture's.
 * Tiled swaps the axes first, and then flips. */
static placed_tile fit_tile(level *level, used_tile tile, vertex *box) {
    const place outer = level_enter_file(level, tile.set.file);
    const vertex size = {picture_side(level, &tile, "width", level->tile_width),
                         picture_side(level, &tile, "height", level->tile_height)};
    *box = (vertex){box->x > 0 ? box->x : size.x, box->y > 0 ? box->y : size.y};
    vertex scale = {box->x / size.x, box->y / size.y};
    if (strcmp(text_field(tile.set.json, "fillmode"), "preserve-aspect-fit") == 0) {
        scale.x = scale.y = fmin(scale.x, scale.y);
    }
    const json_t *offset = json_object_get(tile.set.json, "tileoffset");
    const bool is_swapped = (tile.gid & AXES_SWAPPED) != 0;
    const double x_sign = (tile.gid & FLIPPED_IN_X) != 0 ? -1 : 1;
    const double y_sign = (tile.gid & FLIPPED_IN_Y) != 0 ? -1 : 1;
    const transform about_centre = {
        is_swapped ? (vertex){0, scale.x * y_sign} : (vertex){scale.x * x_sign, 0},
        is_swapped ? (vertex){scale.y * x_sign, 0} : (vertex){0, scale.y * y_sign},
        {real_field(level, offset, "x", 0) * scale.x + (is_swapped ? box->y : box->x) / 2,
         real_field(level, offset, "y", 0) * scale.y - (is_swapped ? box->x : box->y) / 2}};
    level->place = outer;
    return (placed_tile){tile, size, combined(moved_by(-size.x / 2, -size.y / 2), about_centre)};
}

placed_tile tile_at_cell(level *level, used_tile tile, vertex corner) {
    const vertex cell = {(double)level->tile_width, (double)level->tile_height};
    const bool fits_grid = strcmp(text_field(tile.set.json, "tilerendersize"), "grid") == 0;
    vertex box = fits_grid ? cell : (vertex){0};
    placed_tile placed = fit_tile(level, tile, &box);
    placed.placing = combined(placed.placing, moved_by(corner.x, corner.y + cell.y));
    return placed;
}

placed_tile tile_of_object(level *level, const used_object *object, vertex layer_offset) {
    vertex box = object_size(level, object);
    placed_tile placed = fit_tile(level, object->tile, &box);
    const int32_t named =
        word_index(ALIGNMENTS, text_field(object->tile.set.json, "objectalignment"));
    const div_t anchor = div(named >= 0 ? named : BOTTOM_LEFT, 3);
    const transform steps[] = {moved_by(-box.x * anchor.rem / 2, box.y - box.y * anchor.quot / 2),
                               object_placing(level, object),
                               moved_by(layer_offset.x, layer_offset.y)};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        placed.placing = combined(placed.placing, steps[i]);
    }
    return placed;
}

static double pulled_in(double at, double side, double inset) {
    return at < -OVERHANG || at > side + OVERHANG ? at : fmax(inset, fmin(at, side - inset));
}

/* A slight overhang must not make the whole of the next cell a wall, and a line along the tile's
 * edge belongs to the tile. */
static void pull_into_tile(const level *level, outline *outline, vertex size) {
    const double inset = outline->is_open ? 0.001 : 0;
    for (size_t i = 0; i < outline->count && (outline->is_open || !level->keeps_shapes); i++) {
        const vertex at = outline->points[i];
        outline->points[i] =
            (vertex){pulled_in(at.x, size.x, inset), pulled_in(at.y, size.y, inset)};
    }
}

shape_counts visit_tile_shapes(tiled_files *files, const used_tile *tile, const placed_tile *placed,
                               bool are_ledges) {
    level *level = files->level;
    const place outer = level_enter_file(level, tile->set.file);
    const json_t *group = json_object_get(tile->json, "objectgroup");
    const json_t *objects = failed(level->error) ? NULL : list_field(level, group, "objects");
    shape_counts counts = {0};
    for (size_t i = 0; i < json_array_size(objects) && !failed(level->error); i++) {
        const json_t *owners[] = {json_array_get(objects, i), group};
        const role role = read_marks(files, owners, COUNT_OF(owners), NULL).role;
        outline outline = object_outline(level, &(used_object){.json = owners[0]});
        if (failed(level->error)) {
            error_append(level->error, " (in tile %lld)", (long long)tile->id);
        }
        outline.is_ledge = are_ledges || role == ROLE_LEDGE;
        if (outline.count > 0 && role != ROLE_PASSABLE) {
            ++*(outline.is_ledge ? &counts.ledges : &counts.solid);
            if (placed != NULL) {
                pull_into_tile(level, &outline, placed->size);
                transform_outline(&outline, placed->placing);
                draw_outline(level, &outline);
            }
        }
        free(outline.points);
    }
    level->place = outer;
    return counts;
}

/* The ways to give a wall a shape: `heights`, `rect`, `art` and `ledge`. */
#include "problems/play/play.h"

#include "scenario/art.h"
#include "scenario/layout.h"
#include "yaml/fields.h"

enum {
    MOST_SHAPES = UINT16_MAX + 1
};

static int64_t side_of(const scenario *scenario) {
    return scenario->world.tile_pixels;
}

static size_t area_of(const scenario *scenario) {
    return (size_t)(side_of(scenario) * side_of(scenario));
}

static uint64_t digest_of(const uint8_t *pixels, size_t area) {
    uint64_t digest = 0;
    for (size_t i = 0; i < area; i++) {
        digest = (digest + pixels[i]) * BB_GOLDEN_RATIO_64;
        digest ^= digest >> 32;
    }
    return digest;
}

/* Adds the shape on the canvas, and returns its number. */
static uint16_t add_shape(scenario *scenario) {
    play_level *level = scenario->details;
    arena *arena = &scenario->arena;
    const size_t area = area_of(scenario);
    const size_t count = level->input.shape_count;
    level->shapes = arena_reserve(arena, level->shapes, &level->shape_capacity, count + 1,
                                  sizeof *level->shapes);
    level->digests = arena_reserve(arena, level->digests, &level->digest_capacity, count + 1,
                                   sizeof *level->digests);
    level->shapes[count] = (bb_bitmap){scenario->world.tile_pixels, scenario->world.tile_pixels,
                                       memcpy(arena_allocate(arena, area, 1), level->canvas, area)};
    level->digests[count] = digest_of(level->canvas, area);
    level->input.shapes = level->shapes;
    return (uint16_t)level->input.shape_count++;
}

/* Returns the number of the shape on the canvas, and adds the shape if it is new. */
static uint16_t keep_shape(scenario *scenario, place place, error *error) {
    play_level *level = scenario->details;
    const size_t area = area_of(scenario);
    level->pixels_drawn += area;
    if (level->pixels_drawn > BB_MAX_BITMAP_PIXELS) {
        return fail_at(error, place,
                       "the shapes have over 2^30 pixels in all; write each once, in `legend`");
    }
    const uint64_t digest = digest_of(level->canvas, area);
    for (size_t i = 0; i < level->input.shape_count; i++) {
        if (level->digests[i] == digest &&
            memcmp(level->shapes[i].pixels, level->canvas, area) == 0) {
            return (uint16_t)i;
        }
    }
    if (level->input.shape_count == MOST_SHAPES) {
        return fail_at(error, place, "a scenario may have at most 65,536 different shapes");
    }
    return add_shape(scenario);
}

static void draw_art(uint8_t *canvas, int64_t side, text_art art) {
    for (int64_t y = 0; y < side; y++) {
        for (int64_t x = 0; x < side; x++) {
            *canvas++ = (uint8_t)art_pixel(art, side / art.w, x, y);
        }
    }
}

/* A pixel is solid if its centre is on or under the line. Lengths are doubled to stay whole. */
static void draw_floor(uint8_t *canvas, int64_t side, int64_t left, int64_t right) {
    for (int64_t up = 2 * side - 1; up > 0; up -= 2) {
        for (int64_t across = 1; across < 2 * side; across += 2) {
            *canvas++ = up * side <= left * (2 * side - across) + right * across;
        }
    }
}

static void draw_rect(uint8_t *canvas, int64_t side, bb_box rect) {
    for (int64_t y = 0; y < side; y++) {
        for (int64_t x = 0; x < side; x++) {
            *canvas++ = bb_boxes_overlap(rect, (bb_box){x, y, 1, 1});
        }
    }
}

/* Leaves, as ledges, only the solid pixels that have no solid pixel just above them. */
static void keep_tops(uint8_t *canvas, int64_t side) {
    for (int64_t i = side * side - 1; i >= 0; i--) {
        if (canvas[i] == BB_PIXEL_SOLID) {
            canvas[i] =
                i >= side && canvas[i - side] == BB_PIXEL_SOLID ? BB_PIXEL_EMPTY : BB_PIXEL_LEDGE;
        }
    }
}

static void read_art(uint8_t *canvas, int64_t side, const node *picture, error *error) {
    const text_art art = as_art(error, picture, true);
    if (!failed(error) && (art.w != art.h || side % art.w != 0)) {
        fail_at(error, picture->place,
                "`art` is %d by %d; it must be square, with a side that divides the tile's %lld "
                "pixels",
                art.w, art.h, (long long)side);
    }
    if (!failed(error)) {
        draw_art(canvas, side, art);
    }
}

static void read_heights(uint8_t *canvas, int64_t side, const node *heights, error *error) {
    if (check_tuple(error, heights, 2, "[left, right], in pixels")) {
        const int64_t left = as_integer(error, heights->children[0], 0, 0, side);
        draw_floor(canvas, side, left, as_integer(error, heights->children[1], 0, 0, side));
    }
}

static void read_rect(uint8_t *canvas, int64_t side, const node *rect, error *error) {
    if (check_tuple(error, rect, 4, "[x, y, w, h], in pixels")) {
        bb_box box = {.x = as_integer(error, rect->children[0], 0, 0, side - 1)};
        box.y = as_integer(error, rect->children[1], 0, 0, side - 1);
        box.w = as_integer(error, rect->children[2], 1, 1, side - box.x);
        box.h = as_integer(error, rect->children[3], 1, 1, side - box.y);
        draw_rect(canvas, side, box);
    }
}

static uint16_t read_shape(scenario *scenario, const node *entry, error *error) {
    uint8_t *canvas = ((play_level *)scenario->details)->canvas;
    const int64_t side = side_of(scenario);
    const node *heights = child(entry, "heights");
    const node *rect = child(entry, "rect");
    const node *art = child(entry, "art");
    const bool is_ledge = as_boolean(error, child(entry, "ledge"), false);
    const int given = (heights != NULL) + (rect != NULL) + (art != NULL);
    if (given > 1) {
        fail_at(error, entry->place, "a wall takes only one of `heights`, `rect` and `art`");
    }
    if (given == 0 || failed(error)) {
        return is_ledge ? LEDGE_TILE : WHOLE_TILE;
    }
    if (heights != NULL) {
        read_heights(canvas, side, heights, error);
    } else if (rect != NULL) {
        read_rect(canvas, side, rect, error);
    } else {
        read_art(canvas, side, art, error);
    }
    if (is_ledge) {
        keep_tops(canvas, side);
    }
    return keep_shape(scenario, entry->place, error);
}

uint16_t sloping_floor(scenario *scenario, int64_t left, int64_t right, place place, error *error) {
    draw_floor(((play_level *)scenario->details)->canvas, side_of(scenario), left, right);
    return keep_shape(scenario, place, error);
}

void add_built_in_shapes(scenario *scenario) {
    play_level *level = scenario->details;
    level->canvas = arena_allocate(&scenario->arena, area_of(scenario), 1);
    for (size_t i = 0; i <= LEDGE_TILE; i++) {
        draw_art(level->canvas, side_of(scenario), (text_art){&BUILT_IN_SHAPE_CHARACTERS[i], 1, 1});
        add_shape(scenario);
    }
}

static bool covers_solid(const scenario *scenario, const bb_tile *wall, bb_box box) {
    const int64_t side = side_of(scenario);
    const uint8_t *pixels = ((const play_level *)scenario->details)->shapes[wall->filter].pixels;
    const bb_cell_range under = bb_covered_cells(box, BB_UNITS_PER_PIXEL);
    const int64_t left = bb_max(under.min_x - wall->x * side, 0);
    const int64_t right = bb_min(under.max_x - wall->x * side, side - 1);
    const int64_t bottom = bb_min(under.max_y - wall->y * side, side - 1);
    for (int64_t y = bb_max(under.min_y - wall->y * side, 0); y <= bottom; y++) {
        if (memchr(&pixels[y * side + left], BB_PIXEL_SOLID, (size_t)(right - left + 1)) != NULL) {
            return true;
        }
    }
    return false;
}

const wall_shapes play_wall_shapes = {.keys = "heights rect art ledge",
                                      .characters = BUILT_IN_SHAPE_CHARACTERS,
                                      .read = read_shape,
                                      .covers_solid = covers_solid};

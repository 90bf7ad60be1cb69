/* Integer geometry: boxes, the cells they cover, and directions. */
#ifndef BB_INTERNAL_GEOMETRY_H
#define BB_INTERNAL_GEOMETRY_H

#include <beltbench/world.h>

static inline int64_t bb_min(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static inline int64_t bb_max(int64_t a, int64_t b) {
    return a > b ? a : b;
}

static inline int64_t bb_abs(int64_t a) {
    return a < 0 ? -a : a;
}

/* Divides and rounds down; C's division would put -1 in cell 0. `divisor` must be positive. */
static inline int64_t bb_floor_div(int64_t value, int64_t divisor) {
    return value / divisor - (value % divisor < 0);
}

static inline uint64_t bb_gcd(uint64_t a, uint64_t b) {
    while (b != 0) {
        const uint64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

/* A box in units. It uses 64 bits because bodies travel beyond the limits that they start in. */
typedef struct bb_box {
    int64_t x, y, w, h;
} bb_box;

static inline bb_box bb_body_box(const bb_body *body) {
    return (bb_box){body->x, body->y, body->w, body->h};
}

static inline int64_t bb_tile_units(const bb_world *world) {
    return (int64_t)world->tile_pixels * BB_UNITS_PER_PIXEL;
}

static inline bb_box bb_cell_box(int64_t x, int64_t y, int64_t cell_units) {
    return (bb_box){x * cell_units, y * cell_units, cell_units, cell_units};
}

/* Boxes that only share an edge or a corner do not overlap. */
static inline bool bb_boxes_overlap(bb_box a, bb_box b) {
    return a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h;
}

/* A rectangle of cells that includes both its minimum and its maximum. */
typedef struct bb_cell_range {
    int64_t min_x, min_y, max_x, max_y;
} bb_cell_range;

static inline bb_cell_range bb_covered_cells(bb_box box, int64_t cell_units) {
    return (bb_cell_range){bb_floor_div(box.x, cell_units), bb_floor_div(box.y, cell_units),
                           bb_floor_div(box.x + box.w - 1, cell_units),
                           bb_floor_div(box.y + box.h - 1, cell_units)};
}

static inline bool bb_area_contains(const bb_area *area, int64_t x, int64_t y) {
    return x >= area->x && x - area->x < area->w && y >= area->y && y - area->y < area->h;
}

static inline int32_t bb_facing_dx(bb_facing facing) {
    return (facing == BB_EAST) - (facing == BB_WEST);
}

static inline int32_t bb_facing_dy(bb_facing facing) {
    return (facing == BB_SOUTH) - (facing == BB_NORTH);
}

static inline bb_facing bb_turn_right(bb_facing facing) {
    return (bb_facing)((facing + 1U) % 4U);
}

static inline bb_facing bb_turn_around(bb_facing facing) {
    return (bb_facing)((facing + 2U) % 4U);
}

static inline bb_facing bb_turn_left(bb_facing facing) {
    return (bb_facing)((facing + 3U) % 4U);
}

/* A splitter also covers the cell to its right. */
static inline bool bb_tile_overlaps(const bb_tile *tile, const bb_area *area) {
    const bb_facing right = bb_turn_right((bb_facing)tile->facing);
    const int32_t half = tile->type == BB_TILE_SPLITTER;
    return bb_area_contains(area, tile->x, tile->y) ||
           bb_area_contains(area, tile->x + half * bb_facing_dx(right),
                            tile->y + half * bb_facing_dy(right));
}

#endif

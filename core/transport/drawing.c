/* The shapes of tiles and the poses of items, for layout.h. */
#include <beltbench/layout.h>

#include "transport/tile_of_cell.h"

#define QUARTER_TURN 1.57079632679489661923

static void read_lanes(const bb_topology *topology, const bb_run *run, int32_t step,
                       bb_tile_lane lanes[2]) {
    for (uint32_t lane = 0; lane < topology->input.lanes; lane++) {
        lanes[lane] =
            (bb_tile_lane){bb_run_tile_start(run, lane, step),
                           bb_chain_of(topology, run->path, lane), run->tile_length[lane]};
    }
}

bool bb_layout_tile(const bb_layout *layout, int32_t x, int32_t y, bb_tile_shape *shape) {
    const bb_topology *topology = &layout->topology;
    const bb_cell *cell = bb_grid_cell(&topology->grid, x, y);
    memset(shape, 0, sizeof *shape);
    if (!bb_has_lanes(cell)) {
        return false;
    }
    const bb_run *leaving = bb_topology_run_at(topology, cell, true);
    const int32_t step = bb_run_step(leaving, x, y);
    shape->x = x;
    shape->y = y;
    shape->tile = bb_tile_of_cell(topology, cell, x, y);
    shape->turn = (uint8_t)bb_cell_curve(cell);
    shape->span = (uint8_t)cell->span;
    shape->is_last = leaving->next == BB_NO_INDEX && step == leaving->tiles - 1;
    read_lanes(topology, bb_topology_run_at(topology, cell, false), step, shape->lanes);
    if (cell->type == BB_TILE_SPLITTER) {
        shape->half = cell->half == 0 ? BB_LEFT : BB_RIGHT;
        read_lanes(topology, leaving, step, shape->ways_out);
    }
    for (uint32_t lane = 0; lane < topology->input.lanes; lane++) {
        shape->ends[lane] =
            (uint8_t)topology->chains[bb_chain_of(topology, leaving->path, lane)].end;
    }
    return true;
}

typedef struct shape_reader {
    const bb_layout *layout;
    bb_answers *shapes;
} shape_reader;

static void read_run(void *context, const bb_run *run, int32_t first, int32_t tiles) {
    const shape_reader *reader = context;
    const bb_facing facing = (bb_facing)run->facing;
    /* A splitter's cell is visited for its way in too. */
    for (int32_t step = first; step < first + tiles && run->first_offset == 0; step++) {
        bb_tile_shape shape;
        bb_layout_tile(reader->layout, run->x + step * bb_facing_dx(facing),
                       run->y + step * bb_facing_dy(facing), &shape);
        bb_answers_add(reader->shapes, &shape, sizeof shape);
    }
}

void bb_layout_read(const bb_layout *layout, const bb_area *area, bb_answers *shapes) {
    bb_topology_visit_area(&layout->topology, area, read_run, &(shape_reader){layout, shapes});
}

/* A pose in tiles from the middle of its cell, ahead and to the right as the tile faces. */
typedef struct local_pose {
    double ahead, right;
    double heading_ahead, heading_right;
} local_pose;

/* The library does not link libm. Up to a quarter turn, this series is within 1e-9. */
static double sine(double angle) {
    double sum = 1;
    for (int32_t n = 13; n >= 3; n -= 2) {
        sum = 1 - sum * angle * angle / (n * (n - 1));
    }
    return angle * sum;
}

/* A curve is a quarter circle about the corner between the side that feeds it and its front. */
static local_pose on_curve(double turn, double aside, double share) {
    const double radius = 0.5 - turn * aside;
    const double done = sine(share * QUARTER_TURN);
    const double left = sine((1 - share) * QUARTER_TURN);
    return (local_pose){0.5 - radius * left, turn * (0.5 - radius * done), done, -turn * left};
}

/* `toward_middle` is 1 on the left half, and -1 on the right. */
static local_pose through_splitter(double toward_middle, double aside, double share) {
    /* `near` is 0 at the splitter's back and front, and 1 half way. */
    const double near = share < 0.5 ? 2 * share : 2 - 2 * share;
    const double bent = near * near * (3 - 2 * near) / 2;
    const double slope = (share < 0.5 ? 6 : -6) * near * (1 - near) * toward_middle;
    /* Newton's method finds the length of (1, slope), which is below 2. */
    double length = 1.4;
    for (int32_t i = 0; i < 4; i++) {
        length = (length + (1 + slope * slope) / length) / 2;
    }
    return (local_pose){share - 0.5, aside + toward_middle * bent, 1 / length, slope / length};
}

static double sign_of(uint32_t side) {
    return (side == BB_RIGHT) - (side == BB_LEFT);
}

static local_pose pose_in_cell(const bb_tile_shape *shape, bb_side lane, double offset) {
    const double aside = sign_of(lane) * BB_LANE_ASIDE / BB_TILE_LENGTH;
    if (shape->turn != BB_CENTER) {
        const int32_t length = shape->lanes[bb_side_index(lane)].length;
        return on_curve(sign_of(shape->turn), aside, length > 0 ? offset / length : 0);
    }
    if (shape->half != BB_CENTER) {
        return through_splitter(-sign_of(shape->half), aside, offset / BB_TILE_LENGTH);
    }
    return (local_pose){offset / BB_TILE_LENGTH - 0.5, aside, 1, 0};
}

bb_pose bb_lane_pose(const bb_tile_shape *shape, bb_side lane, double offset) {
    const local_pose local = pose_in_cell(shape, lane, offset);
    const double dx = bb_facing_dx((bb_facing)shape->tile.facing);
    const double dy = bb_facing_dy((bb_facing)shape->tile.facing);
    const bool is_entry = shape->tile.type == BB_TILE_UNDERGROUND_IN;
    return (bb_pose){.x = shape->x + 0.5 + local.ahead * dx - local.right * dy,
                     .y = shape->y + 0.5 + local.ahead * dy + local.right * dx,
                     .heading_x = local.heading_ahead * dx - local.heading_right * dy,
                     .heading_y = local.heading_ahead * dy + local.heading_right * dx,
                     .hidden = shape->span > 0 && is_entry == (offset >= BB_HALF_TILE)};
}

bool bb_item_pose(const bb_layout *layout, const bb_item *item, bb_pose *pose) {
    bb_tile_shape shape;
    const uint32_t lane = bb_side_index(item->lane);
    const bool is_on_lane = bb_layout_tile(layout, item->x, item->y, &shape) &&
                            bb_lane_exists(layout->topology.input.lanes, item->lane) &&
                            item->offset >= 0 &&
                            item->offset < shape.lanes[lane].length + shape.ways_out[lane].length;
    *pose = is_on_lane ? bb_lane_pose(&shape, (bb_side)item->lane, item->offset) : (bb_pose){0};
    return is_on_lane;
}

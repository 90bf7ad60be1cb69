/* swept-walk for several bodies at once, one in each lane of a vector.
 *
 * A lane takes a move that lies in one 8 by 8 bitboard of walls. The bitboard is read once and
 * mirrored so that the move goes right and down from its first cell; after that the walk is only
 * masks. As the trailing edge leaves a row the bitboard scrolls up, so the rows that matter are
 * always its low 32 bits. Any other body is left to bb_walk_singly, which would count the same
 * checks for these.
 *
 * avx2.c and portable.c each include this, after they define LANES, bb_lanes
 * with its functions as in base/lanes.h, and the few steps that C's operators cannot express. */
#ifndef BB_TUNNEL_SWEPT_WALK_VECTOR_H
#define BB_TUNNEL_SWEPT_WALK_VECTOR_H

#include "tunnel/swept-walk/swept-walk.h"

typedef float lane_floats __attribute__((vector_size(sizeof(bb_lanes))));
typedef int8_t lane_bytes __attribute__((vector_size(sizeof(bb_lanes))));

enum {
    BATCH = 64, /* the most bodies that bb_walk_singly takes */
    NEVER = INT32_MAX,
    MOST_ROWS = 3,      /* the tallest body in tiles; with the row ahead it fills 32 bits */
    MOST_UNITS = 32767, /* the longest move or tile, so that times are 16-bit products */
    FIRST_COLUMN = 0x01010101,
};

/* The walk along one axis, as in swept-walk.c, but with cells counted from the bitboard's corner.
 */
typedef struct axis {
    bb_lanes flip, length;
    bb_lanes corner;        /* the bitboard's least cell, before mirroring */
    bb_lanes cells;         /* from the trailing edge to the leading one */
    bb_lanes last;          /* the leading edge's cell at the end of a free move */
    bb_lanes gap, back_gap; /* from the start to each edge's next line */
    bb_lanes front_time, back_time, cell_time;
} axis;

typedef struct walk {
    axis x, y;
    bb_lane_bits low, high;
    bb_lane_bits back_column, next_column; /* one bit in each row */
    bb_lane_bits front_row;                /* its first bit */
    bb_lanes face, checks;
} walk;

/* The scale is capped, so that a lane whose move is too long cannot overflow. */
BB_LANES_INLINE bb_lanes time_scale(bb_lanes other_length) {
    return bb_lanes_min(bb_lanes_max(other_length, bb_lanes_of(1)), bb_lanes_of(MOST_UNITS));
}

/* Returns the cell of a position, and sets `offset` within it. Where no shift will do, a float
 * quotient is at most one cell out, and the remainder shows which way. */
BB_LANES_INLINE bb_lanes cell_of(bb_cell_size tile, bb_lanes position, bb_lanes *offset) {
    const int32_t units = (int32_t)tile.units;
    if (tile.shift != 0) {
        *offset = position & (units - 1);
        return position >> (int32_t)tile.shift;
    }
    const lane_floats quotient =
        __builtin_convertvector(position, lane_floats) * (1.0F / (float)units);
    const bb_lanes truncated = __builtin_convertvector(quotient, bb_lanes);
    const bb_lanes nearby =
        truncated + (__builtin_convertvector(truncated, lane_floats) > quotient);
    const bb_lanes rest = position - nearby * units;
    const bb_lanes cell = nearby + (rest < 0) - (rest >= units);
    *offset = position - cell * units;
    return cell;
}

BB_LANES_INLINE axis begin_axis(bb_cell_size tile, bb_lanes start, bb_lanes size, bb_lanes move) {
    const int32_t units = (int32_t)tile.units;
    axis along = {.flip = move >> 31, .length = length_of(move)};
    bb_lanes offset;
    const bb_lanes back = cell_of(tile, (start + ((size - 1) & along.flip)) ^ along.flip, &offset);
    const bb_lanes head = offset + size - 1;
    along.corner = (back ^ along.flip) - (along.flip & (BB_BITBOARD_SIDE - 1));
    along.back_gap = units - offset;
    along.cells = cell_of(tile, head, &offset) + 1;
    along.gap = units - 1 - offset;
    along.last = cell_of(tile, head + along.length, &offset);
    return along;
}

BB_LANES_INLINE void set_times(axis *along, bb_lanes scale, int32_t units) {
    along->front_time = times(along->gap, scale) | ((along->length == 0) & NEVER);
    along->back_time = times(along->back_gap, scale);
    along->cell_time = times(bb_lanes_of(units), scale);
}

BB_LANES_INLINE bb_lanes clamped(bb_lanes value, int32_t most) {
    return bb_lanes_min(value & INT32_MAX, bb_lanes_of(most));
}

BB_LANES_INLINE bb_lane_pairs read_bitboards(const bb_walls *walls, bb_lanes x, bb_lanes y) {
    int32_t at[LANES];
    /* A cell outside the array, on either side, is clamped to the border at the far end. That is
     * right only while there are no blocks, because the border is then empty. */
    const bb_lanes column = clamped(x - walls->left, walls->last_column);
    const bb_lanes row = clamped(y - walls->top, walls->last_row);
    if (walls->flat != NULL &&
        (walls->block_numbers.count == 0 ||
         !any_lane((column == walls->last_column) | (row == walls->last_row)))) {
        const bb_lanes offsets = column * walls->column_bytes + row;
        memcpy(at, &offsets, sizeof at);
        return bb_lanes_gather(walls->flat, at, 1);
    }
    uint32_t halves[2][LANES];
    for (int32_t lane = 0; lane < LANES; lane++) {
        const uint64_t bitboard = bb_wall_bitboard(walls, x[lane], y[lane]);
        halves[0][lane] = (uint32_t)bitboard;
        halves[1][lane] = (uint32_t)(bitboard >> 32);
    }
    bb_lane_pairs rows;
    memcpy(&rows, halves, sizeof rows);
    return rows;
}

BB_LANES_INLINE bb_lane_bits mirrored(bb_lanes rows, bb_lanes other_rows, const walk *lanes) {
    const bb_lanes upright = bb_lanes_pick(lanes->y.flip, reverse_rows(other_rows), rows);
    return (bb_lane_bits)bb_lanes_pick(lanes->x.flip, reverse_columns(upright), upright);
}

/* Returns the lanes whose move has no wall in its bounding box, apart from walls that the body
 * starts on. */
BB_LANES_INLINE bb_lanes has_clear_path(const walk *lanes) {
    const bb_lane_bits columns = shifted(FIRST_COLUMN * 2, lanes->x.last & 7) - FIRST_COLUMN;
    const bb_lane_bits twice = (bb_lane_bits)lanes->y.last | (bb_lane_bits)lanes->y.last << 8;
    const lane_bytes last_row = (lane_bytes)(twice | twice << 16);
    const bb_lane_bits past_low = (bb_lane_bits)((lane_bytes)bb_lanes_of(0x03020100) > last_row);
    const bb_lane_bits past_high = (bb_lane_bits)((lane_bytes)bb_lanes_of(0x07060504) > last_row);
    const bb_lane_bits start =
        (lanes->next_column - FIRST_COLUMN) & ((lanes->front_row << BB_BITBOARD_SIDE) - 1);
    return (((lanes->low & ~(past_low | start)) | (lanes->high & ~past_high)) & columns) == 0;
}

/* Returns the lanes that have to walk. The values of a lane outside `fits` mean nothing. */
BB_LANES_INLINE bb_lanes load_walls(walk *lanes, const bb_walls *walls, bb_lanes fits) {
    const bb_lane_pairs rows = read_bitboards(walls, lanes->x.corner, lanes->y.corner);
    lanes->low = mirrored(rows.low, rows.high, lanes);
    lanes->high = mirrored(rows.high, rows.low, lanes);
    lanes->back_column = (bb_lane_bits)bb_lanes_of(FIRST_COLUMN);
    lanes->next_column = shifted(FIRST_COLUMN, lanes->x.cells & fits);
    lanes->front_row = shifted(1, ((lanes->y.cells - 1) & fits) * BB_BITBOARD_SIDE);
    const bb_lanes open = has_clear_path(lanes) & fits;
    lanes->checks = times((lanes->x.last + 1) & open, lanes->y.last + 1) -
                    times(lanes->x.cells & open, lanes->y.cells);
    /* A body with a clear path gets a gap that reaches its target, as after a walk that nothing
     * stopped. */
    lanes->x.gap |= open & MOST_UNITS;
    lanes->y.gap |= open & MOST_UNITS;
    return fits & ~open;
}

/* Returns the lanes whose trailing edge has left a cell. */
BB_LANES_INLINE bb_lanes catch_up(axis *along, bb_lanes now) {
    const bb_lanes crossed = along->back_time <= now;
    along->cells += crossed;
    along->back_time += along->cell_time & crossed;
    return crossed;
}

BB_LANES_INLINE void enter_or_stop(axis *along, bb_lanes due, bb_lanes blocked, int32_t units) {
    const bb_lanes entered = due & ~blocked;
    const bb_lanes never = (bb_lanes)((bb_lane_bits)blocked >> 1);
    along->cells -= entered;
    along->gap += entered & units;
    along->front_time = (along->front_time + (along->cell_time & due)) | never;
    along->back_time |= never;
}

BB_LANES_INLINE void cross_lines(walk *lanes, bb_lanes now, int32_t units) {
    lanes->back_column += lanes->back_column & (bb_lane_bits)catch_up(&lanes->x, now);
    const bb_lanes scroll = catch_up(&lanes->y, now);
    lanes->low = rows_up(lanes->low, scroll) | ((lanes->high << 24) & (bb_lane_bits)scroll);
    lanes->high = rows_up(lanes->high, scroll);
    lanes->front_row = rows_up(lanes->front_row, scroll);

    const bb_lanes across = lanes->x.front_time == now;
    const bb_lanes down = lanes->y.front_time == now;
    const bb_lane_bits next_row = lanes->front_row << BB_BITBOARD_SIDE;
    const bb_lane_bits in_next_row = lanes->low & ((next_row << BB_BITBOARD_SIDE) - next_row);
    const bb_lanes hit_x = across & ((lanes->low & lanes->next_column & (next_row - 1)) != 0);
    const bb_lanes hit_y = down & ((in_next_row & (lanes->next_column - lanes->back_column)) != 0);
    const bb_lanes hit_corner =
        across & down & ~(hit_x | hit_y) & ((in_next_row & lanes->next_column) != 0);
    lanes->checks += (lanes->y.cells & across) + (lanes->x.cells & down) - (across & down);

    const bb_lanes face = (hit_x & BB_FACE_X) | (hit_y & BB_FACE_Y) | (hit_corner & BB_FACE_CORNER);
    lanes->face |= face & (lanes->face == 0);
    enter_or_stop(&lanes->x, across, hit_x, units);
    enter_or_stop(&lanes->y, down, hit_y | hit_corner, units);
    lanes->next_column += lanes->next_column & (bb_lane_bits)(across & ~hit_x);
    lanes->front_row = (bb_lane_bits)bb_lanes_pick(down & ~(hit_y | hit_corner), (bb_lanes)next_row,
                                                   (bb_lanes)lanes->front_row);
}

BB_LANES_INLINE void walk_to_end(walk *lanes, bb_lanes walkers, int32_t units) {
    const bb_lanes scale_x = time_scale(lanes->y.length);
    const bb_lanes scale_y = time_scale(lanes->x.length);
    const bb_lanes end = times(scale_x, scale_y) & walkers;
    set_times(&lanes->x, scale_x, units);
    set_times(&lanes->y, scale_y, units);
    for (;;) {
        const bb_lanes now = bb_lanes_min(lanes->x.front_time, lanes->y.front_time);
        const bb_lanes walking = now < end;
        if (!any_lane(walking)) {
            return;
        }
        cross_lines(lanes, now | ~walking, units);
    }
}

/* If nothing stopped the axis, its gap reaches past its target, so the length of the move decides.
 */
BB_LANES_INLINE bb_lanes end_position(const axis *along, bb_lanes start) {
    return start + ((bb_lanes_min(along->gap, along->length) ^ along->flip) - along->flip);
}

BB_LANES_INLINE void store_outcomes(const walk *lanes, const bb_lanes box[4],
                                    bb_move_result *outcomes) {
    const bb_lanes by_x = lanes->face == BB_FACE_X;
    const bb_lanes hit = lanes->face != BB_FACE_NONE;
    bb_lanes fields[4] = {end_position(&lanes->x, box[0]), end_position(&lanes->y, box[1]),
                          bb_lanes_pick(by_x, lanes->x.gap, lanes->y.gap) & hit,
                          bb_lanes_pick(by_x, lanes->x.length, lanes->y.length) & hit};
    store_fields(outcomes, fields);
    for (size_t lane = 0; lane < LANES; lane++) {
        outcomes[lane].face = (uint32_t)lanes->face[lane];
    }
}

/* Walks LANES bodies, and adds to each lane's `checks`. Returns a bit for each
 * body that it has answered. */
BB_LANES_INLINE uint32_t walk_group(const bb_walls *walls, const bb_body *bodies,
                                    bb_move_result *outcomes, bb_lanes *checks) {
    const bb_cell_size tile = walls->tile;
    const int32_t units = (int32_t)tile.units;
    bb_lanes move[4];
    load_fields(bodies, offsetof(bb_body, dx), move);
    bb_lanes fits = bb_lanes_max(length_of(move[0]), length_of(move[1])) <=
                    (int32_t)bb_min((BB_BITBOARD_SIDE - 1) * tile.units, MOST_UNITS);
    if (!any_lane(fits)) {
        return 0;
    }
    bb_lanes box[4];
    load_fields(bodies, offsetof(bb_body, x), box);
    walk lanes = {.x = begin_axis(tile, box[0], box[2], move[0]),
                  .y = begin_axis(tile, box[1], box[3], move[1])};
    fits &= ((lanes.x.last | lanes.y.last) < BB_BITBOARD_SIDE) &
            (box[2] <= units * BB_SMALL_BODY_TILES) & (box[3] <= units * MOST_ROWS);
    bb_lanes walkers = load_walls(&lanes, walls, fits);
    if (!WALKS_STRAIGHT_MOVES) {
        fits &= ~(walkers & ((move[0] == 0) | (move[1] == 0)));
        walkers &= fits;
    }
    if (any_lane(walkers)) {
        walk_to_end(&lanes, walkers, units);
    }
    store_outcomes(&lanes, box, outcomes);
    *checks += lanes.checks;
    return bb_lanes_signs(fits);
}

/* Does the work of a bb_walk_bodies, and hands the bodies that fit no lane to bb_walk_singly. */
BB_LANES_INLINE uint64_t walk_in_vectors(const bb_walls *walls, const bb_body *bodies,
                                         bb_move_result *outcomes, size_t end) {
    const bool tiles_fit = walls->tile.units <= MOST_UNITS;
    uint64_t checks = 0;
    for (size_t first = 0; first < end; first += BATCH) {
        const size_t count = end - first < BATCH ? end - first : BATCH;
        bb_lanes lane_checks = {0};
        uint64_t left = UINT64_MAX >> (BATCH - count);
        for (size_t i = 0; tiles_fit && i + LANES <= count; i += LANES) {
            left ^=
                (uint64_t)walk_group(walls, &bodies[first + i], &outcomes[first + i], &lane_checks)
                << i;
        }
        for (size_t lane = 0; lane < LANES; lane++) {
            checks += (uint32_t)lane_checks[lane];
        }
        checks += bb_walk_singly(walls, &bodies[first], &outcomes[first], left);
    }
    return checks;
}

#endif

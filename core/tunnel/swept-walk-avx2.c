/* swept-walk for eight bodies at once, with the same answers and the same count of checks.
 *
 * A lane takes a move that lies in one 8 by 8 window of walls. The window is read once and mirrored
 * so that the move goes right and down from its first cell; after that the walk is only masks. As
 * the trailing edge leaves a row the window scrolls up, so the rows that matter are always its low
 * 32 bits. Any other body is left to bb_walk. */
#include "tunnel/swept-walk.h"

#include "base/lanes.h"

#if BB_AVX2_BUILT

enum {
    LANES = BB_WALK_LANES,
    NEVER = INT32_MAX,
    MOST_ROWS = 3,      /* a body's height in tiles: with the row ahead, 32 bits of window */
    MOST_UNITS = 32767, /* of a move or a tile, so that times are products of 16-bit numbers */
    FIRST_COLUMN = 0x01010101,
};

/* As in swept-walk.c, with cells counted from the window's corner. */
typedef struct axis {
    bb_lanes flip, length;
    bb_lanes corner; /* the window's least cell, before mirroring */
    bb_lanes cells;  /* from the trailing edge to the leading one */
    bb_lanes gap, front_time, back_time, cell_time;
} axis;

typedef struct walk {
    axis x, y;
    bb_lanes end; /* 0 in a lane that is left to bb_walk */
    bb_lane_bits low, high;
    bb_lane_bits back_column, next_column; /* one bit in each row */
    bb_lanes face, checks;
} walk;

BB_LANES_INLINE bb_lanes times(bb_lanes a, bb_lanes b) {
    return (bb_lanes)_mm256_madd_epi16((__m256i)a, (__m256i)b);
}

/* Capped, so that a lane which does not fit cannot overflow. */
BB_LANES_INLINE bb_lanes time_scale(bb_lanes other_move) {
    const bb_lanes length = (bb_lanes)_mm256_abs_epi32((__m256i)other_move);
    return bb_lanes_min(bb_lanes_max(length, bb_lanes_of(1)), bb_lanes_of(MOST_UNITS));
}

/* These two give 0 for a count of 32, which C's shifts leave undefined. */
BB_LANES_INLINE bb_lane_bits shift_up(bb_lane_bits bits, bb_lanes count) {
    return (bb_lane_bits)_mm256_sllv_epi32((__m256i)bits, (__m256i)count);
}

BB_LANES_INLINE bb_lane_bits shift_down(bb_lane_bits bits, bb_lanes count) {
    return (bb_lane_bits)_mm256_srlv_epi32((__m256i)bits, (__m256i)count);
}

/* Without a shift, a float quotient is within one cell of the truth, and the remainder tells. */
BB_LANES_INLINE bb_lanes cell_of(bb_cell_size tile, bb_lanes position, bb_lanes *offset) {
    const int32_t units = (int32_t)tile.units;
    if (tile.shift != 0) {
        *offset = position & (units - 1);
        return position >> (int32_t)tile.shift;
    }
    const __m256 quotient = _mm256_cvtepi32_ps((__m256i)position) * (1.0F / (float)units);
    const bb_lanes nearby = (bb_lanes)_mm256_cvttps_epi32(_mm256_floor_ps(quotient));
    const bb_lanes rest = position - nearby * units;
    const bb_lanes cell = nearby + (rest < 0) - (rest >= units);
    *offset = position - cell * units;
    return cell;
}

/* Clears the lanes of `*fits` whose move leaves the window. Their other values mean nothing. */
BB_LANES_INLINE axis begin_axis(bb_cell_size tile, bb_lanes start, bb_lanes size, bb_lanes move,
                                bb_lanes scale, bb_lanes *fits) {
    const int32_t units = (int32_t)tile.units;
    axis along = {.flip = move >> 31, .length = (bb_lanes)_mm256_abs_epi32((__m256i)move)};
    bb_lanes back_offset;
    bb_lanes front_offset;
    const bb_lanes back =
        cell_of(tile, (start + ((size - 1) & along.flip)) ^ along.flip, &back_offset);
    along.cells = cell_of(tile, back_offset + size - 1, &front_offset) + 1;
    along.corner = (back ^ along.flip) - (along.flip & (BB_WINDOW - 1));
    along.gap = units - 1 - front_offset;
    along.front_time = bb_lanes_pick(move == 0, bb_lanes_of(NEVER), times(along.gap, scale));
    along.back_time = times(units - back_offset, scale);
    along.cell_time = times(bb_lanes_of(units), scale);
    *fits &=
        (back_offset + size + along.length <= BB_WINDOW * units) & (along.length <= MOST_UNITS);
    return along;
}

BB_LANES_INLINE bb_lane_pairs read_windows(const bb_walls *walls, bb_lanes x, bb_lanes y) {
    int32_t at[LANES];
    if (walls->flat != NULL) {
        /* As unsigned numbers, cells outside on either side come to the empty far rim. */
        const __m256i column =
            _mm256_min_epu32((__m256i)(x - walls->left), _mm256_set1_epi32(walls->last_column));
        const __m256i row =
            _mm256_min_epu32((__m256i)(y - walls->top), _mm256_set1_epi32(walls->last_row));
        bb_lanes_store(at, (bb_lanes)column * walls->column_bytes + (bb_lanes)row);
        return bb_lanes_gather(walls->flat, at, 1);
    }
    uint64_t windows[LANES];
    for (int32_t lane = 0; lane < LANES; lane++) {
        windows[lane] = bb_sparse_window(walls, x[lane], y[lane]);
        at[lane] = lane;
    }
    return bb_lanes_gather(windows, at, sizeof *windows);
}

BB_LANES_INLINE bb_lanes look_up_bytes(__m128i table, bb_lanes indexes) {
    return (bb_lanes)_mm256_shuffle_epi8(_mm256_broadcastsi128_si256(table), (__m256i)indexes);
}

BB_LANES_INLINE bb_lane_bits mirror_columns(bb_lanes rows, bb_lanes flip) {
    const __m128i reversed = _mm_setr_epi8(0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15);
    const bb_lanes mirrored = look_up_bytes(_mm_slli_epi32(reversed, 4), rows & 0x0F0F0F0F) |
                              look_up_bytes(reversed, rows >> 4 & 0x0F0F0F0F);
    return (bb_lane_bits)bb_lanes_pick(flip, mirrored, rows);
}

BB_LANES_INLINE bb_lanes reverse_rows(bb_lanes rows) {
    const __m128i order = _mm_setr_epi8(3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12);
    return (bb_lanes)_mm256_shuffle_epi8((__m256i)rows, _mm256_broadcastsi128_si256(order));
}

/* Turns the 4 by 4 numbers in each half of four vectors, from bodies to fields or back. */
BB_LANES_INLINE void transpose(bb_lanes rows[4]) {
    const __m256 low[2] = {_mm256_unpacklo_ps((__m256)rows[0], (__m256)rows[1]),
                           _mm256_unpacklo_ps((__m256)rows[2], (__m256)rows[3])};
    const __m256 high[2] = {_mm256_unpackhi_ps((__m256)rows[0], (__m256)rows[1]),
                            _mm256_unpackhi_ps((__m256)rows[2], (__m256)rows[3])};
    rows[0] = (bb_lanes)_mm256_shuffle_ps(low[0], low[1], 0x44);
    rows[1] = (bb_lanes)_mm256_shuffle_ps(low[0], low[1], 0xEE);
    rows[2] = (bb_lanes)_mm256_shuffle_ps(high[0], high[1], 0x44);
    rows[3] = (bb_lanes)_mm256_shuffle_ps(high[0], high[1], 0xEE);
}

/* Four neighbouring fields of eight bodies, a field to a vector. */
BB_LANES_INLINE void load_fields(const bb_body *bodies, size_t offset, bb_lanes fields[4]) {
    for (size_t i = 0; i < 4; i++) {
        fields[i] =
            (bb_lanes)_mm256_loadu2_m128i((const void *)((const char *)&bodies[i + 4] + offset),
                                          (const void *)((const char *)&bodies[i] + offset));
    }
    transpose(fields);
}

BB_LANES_INLINE walk begin_walk(const bb_walls *walls, const bb_lanes box[4],
                                const bb_lanes move[2]) {
    const bb_cell_size tile = walls->moves.tile;
    const bb_lanes scale_x = time_scale(move[1]);
    const bb_lanes scale_y = time_scale(move[0]);
    bb_lanes fits = box[3] <= (int32_t)tile.units * MOST_ROWS;
    walk lanes = {0};
    lanes.x = begin_axis(tile, box[0], box[2], move[0], scale_x, &fits);
    lanes.y = begin_axis(tile, box[1], box[3], move[1], scale_y, &fits);
    lanes.end = times(scale_x, scale_y) & fits;
    const bb_lane_pairs rows = read_windows(walls, lanes.x.corner, lanes.y.corner);
    lanes.low = mirror_columns(bb_lanes_pick(lanes.y.flip, reverse_rows(rows.high), rows.low),
                               lanes.x.flip);
    lanes.high = mirror_columns(bb_lanes_pick(lanes.y.flip, reverse_rows(rows.low), rows.high),
                                lanes.x.flip);
    lanes.back_column = (bb_lane_bits)bb_lanes_of(FIRST_COLUMN);
    lanes.next_column = shift_up(lanes.back_column, lanes.x.cells);
    return lanes;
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
    const bb_lanes never = blocked & NEVER;
    along->cells -= entered;
    along->gap += entered & units;
    along->front_time = (along->front_time + (along->cell_time & due)) | never;
    along->back_time |= never;
}

BB_LANES_INLINE void cross_lines(walk *lanes, bb_lanes now, int32_t units) {
    lanes->back_column += lanes->back_column & (bb_lane_bits)catch_up(&lanes->x, now);
    const bb_lanes scroll = catch_up(&lanes->y, now) & BB_WINDOW;
    lanes->low = shift_down(lanes->low, scroll) | shift_up(lanes->high, 32 - scroll);
    lanes->high = shift_down(lanes->high, scroll);

    const bb_lanes across = lanes->x.front_time == now;
    const bb_lanes down = lanes->y.front_time == now;
    const bb_lane_bits next_row =
        shift_up((bb_lane_bits)bb_lanes_of(1), lanes->y.cells * BB_WINDOW);
    const bb_lane_bits in_next_row = lanes->low & ((next_row << BB_WINDOW) - next_row);
    const bb_lanes hit_x = across & ((lanes->low & lanes->next_column & (next_row - 1)) != 0);
    const bb_lanes hit_y = down & ((in_next_row & (lanes->next_column - lanes->back_column)) != 0);
    const bb_lanes diagonal = across & down & ~(hit_x | hit_y);
    const bb_lanes hit_corner = diagonal & ((in_next_row & lanes->next_column) != 0);
    lanes->checks += (lanes->y.cells & across) + (lanes->x.cells & down) - diagonal;

    const bb_lanes face = (hit_x & BB_FACE_X) | (hit_y & BB_FACE_Y) | (hit_corner & BB_FACE_CORNER);
    lanes->face |= face & (lanes->face == 0);
    enter_or_stop(&lanes->x, across, hit_x, units);
    enter_or_stop(&lanes->y, down, hit_y | hit_corner, units);
    lanes->next_column += lanes->next_column & (bb_lane_bits)(across & ~hit_x);
}

/* An axis that was never stopped has a gap that reaches its target. */
BB_LANES_INLINE bb_lanes end_position(const axis *along, bb_lanes start) {
    return start + ((bb_lanes_min(along->gap, along->length) ^ along->flip) - along->flip);
}

BB_LANES_INLINE void store_outcomes(const walk *lanes, const bb_lanes box[4],
                                    bb_outcome *outcomes) {
    const bb_lanes by_x = lanes->face == BB_FACE_X;
    bb_lanes fields[4] = {end_position(&lanes->x, box[0]), end_position(&lanes->y, box[1]),
                          bb_lanes_pick(by_x, lanes->x.gap, lanes->y.gap),
                          bb_lanes_pick(by_x, lanes->x.length, lanes->y.length)};
    transpose(fields);
    for (size_t i = 0; i < 4; i++) {
        _mm256_storeu2_m128i((void *)&outcomes[i + 4], (void *)&outcomes[i], (__m256i)fields[i]);
    }
    for (size_t lane = 0; lane < LANES; lane++) {
        outcomes[lane].face = (bb_face)lanes->face[lane];
    }
}

BB_LANES_INLINE uint64_t walk_eight(const bb_walls *walls, const bb_body *bodies,
                                    bb_outcome *outcomes) {
    bb_lanes box[4];
    bb_lanes move[4];
    load_fields(bodies, offsetof(bb_body, x), box);
    load_fields(bodies, offsetof(bb_body, dx), move);
    walk lanes = begin_walk(walls, box, move);
    for (;;) {
        const bb_lanes now = bb_lanes_min(lanes.x.front_time, lanes.y.front_time);
        const bb_lanes walking = now < lanes.end;
        if (bb_lanes_signs(walking) == 0) {
            break;
        }
        cross_lines(&lanes, now | ~walking, (int32_t)walls->moves.tile.units);
    }
    store_outcomes(&lanes, box, outcomes);
    uint64_t checks = 0;
    int32_t lane_checks[LANES];
    bb_lanes_store(lane_checks, lanes.checks);
    for (size_t lane = 0; lane < LANES; lane++) {
        checks += (uint32_t)lane_checks[lane];
    }
    for (uint32_t left = bb_lanes_signs(lanes.end == 0); left != 0; left &= left - 1) {
        const int32_t lane = __builtin_ctz(left);
        outcomes[lane] = bb_walk(walls, &bodies[lane], &checks);
    }
    return checks;
}

BB_AVX2 uint64_t bb_walk_bodies_avx2(const bb_walls *walls, size_t first, size_t end) {
    const bb_body *bodies = walls->moves.world->bodies;
    bb_outcome *outcomes = walls->moves.outcomes;
    uint64_t checks = 0;
    size_t i = first;
    for (; walls->moves.tile.units <= MOST_UNITS && i + LANES <= end; i += LANES) {
        checks += walk_eight(walls, &bodies[i], &outcomes[i]);
    }
    for (; i < end; i++) {
        outcomes[i] = bb_walk(walls, &bodies[i], &checks);
    }
    return checks;
}

#endif

/* swept-walk for a small body, on the bits of an 8 by 8 bitboard of walls (walls.h) at a time.
 *
 * The move is cut into legs that each lie in one bitboard. A leg with no wall in its bounding box
 * is passed over; in any other, crossing a grid line shifts a mask. Once only one axis moves, as in
 * a slide, a bit scan finds the next wall among eight cells.
 *
 * Each axis is mirrored so that its move is forward: flipping the bits of a position or a cell
 * number mirrors it. Choices that a processor could not predict are made with masks. */
#include "tunnel/swept-walk/swept-walk.h"

enum {
    LAST = BB_BITBOARD_SIDE - 1,
};

typedef struct axis {
    int64_t flip;        /* all ones if mirrored */
    int64_t tail, head;  /* where the trailing edge starts, and the last unit of the leading one */
    int64_t length;      /* of the move */
    int64_t scale;       /* the time that one unit of the move takes */
    int64_t back, front; /* the cells now under those edges */
    int64_t last;        /* `front` at the end of a free move */
} axis;

BB_INLINE axis begin_axis(bb_cell_size tile, int64_t start, int64_t size, int32_t move,
                          int32_t other_move) {
    const int64_t flip = -(int64_t)(move < 0);
    const int64_t tail = (start + ((size - 1) & flip)) ^ flip;
    const int64_t head = tail + size - 1;
    const int64_t length = (move ^ flip) - flip;
    return (axis){.flip = flip,
                  .tail = tail,
                  .head = head,
                  .length = length,
                  .scale = bb_time_scale(other_move),
                  .back = bb_cell_of(tile, tail),
                  .front = bb_cell_of(tile, head),
                  .last = bb_cell_of(tile, head + length)};
}

/* Returns how far the leading edge goes from its start until it touches `cell`. */
BB_INLINE int64_t gap_to(const axis *along, int64_t cell, int64_t units) {
    return cell * units - 1 - along->head;
}

/* Returns the lowest unmirrored cell of the bitboard whose first mirrored cell is `cell`. */
BB_INLINE int64_t bitboard_corner(const axis *along, int64_t cell) {
    return (cell ^ along->flip) - (along->flip & LAST);
}

BB_INLINE uint64_t pick(int64_t mask, uint64_t if_set, uint64_t if_clear) {
    return if_clear ^ ((if_set ^ if_clear) & (uint64_t)mask);
}

BB_INLINE uint64_t columns_to(int64_t last) {
    return (BB_BITBOARD_COLUMN * 2 << last) - BB_BITBOARD_COLUMN;
}

BB_INLINE uint64_t rows_to(int64_t last) {
    return (UINT64_C(256) << last * BB_BITBOARD_SIDE) - 1;
}

/* Exchanges each bit of `low_bits` with the one `distance` above it. */
BB_INLINE uint64_t swap_bits(uint64_t bits, uint64_t low_bits, uint32_t distance) {
    return (bits >> distance & low_bits) | (bits & low_bits) << distance;
}

BB_INLINE uint64_t mirrored_bitboard(const bb_walls *walls, const axis *x, const axis *y) {
    uint64_t bitboard =
        bb_wall_bitboard(walls, bitboard_corner(x, x->back), bitboard_corner(y, y->back));
    bitboard = pick(y->flip, __builtin_bswap64(bitboard), bitboard);
    uint64_t reversed = swap_bits(bitboard, BB_BITBOARD_COLUMN * 0x0F, 4);
    reversed = swap_bits(reversed, BB_BITBOARD_COLUMN * 0x33, 2);
    return pick(x->flip, swap_bits(reversed, BB_BITBOARD_COLUMN * 0x55, 1), bitboard);
}

/* The body's two edges along one axis of a bitboard. A column is marked by one bit in each row, and
 * a row by its first bit. */
typedef struct edges {
    uint64_t back_line, front_line;
    int64_t back_time, front_time; /* when each edge next crosses a line */
    int64_t cell_time;
} edges;

BB_INLINE edges begin_edges(const axis *along, int64_t units, uint64_t line, int64_t bits_a_cell) {
    return (edges){.back_line = line,
                   .front_line = line << (along->front - along->back) * bits_a_cell,
                   .back_time = ((along->back + 1) * units - along->tail) * along->scale,
                   .front_time = gap_to(along, along->front + 1, units) * along->scale,
                   .cell_time = units * along->scale};
}

BB_INLINE uint64_t covered(const edges *along, int64_t bits_a_cell) {
    return (along->front_line << bits_a_cell) - along->back_line;
}

/* Moves both edges up to `now`. The trailing edge crosses lines as often as the leading one does,
 * so it is at most one line behind. */
BB_INLINE void cross_lines(edges *along, int64_t now, int64_t bits_a_cell) {
    const int64_t leaves = -(int64_t)(along->back_time <= now);
    const int64_t enters = -(int64_t)(along->front_time == now);
    along->back_line <<= leaves & bits_a_cell;
    along->back_time += leaves & along->cell_time;
    along->front_line <<= enters & bits_a_cell;
    along->front_time += enters & along->cell_time;
}

/* Crosses the lines that are due before `until`, and returns the face hit. After a hit, both axes
 * stand at the moment of the hit, and a blocked one has its front in the cell before the wall. */
BB_INLINE bb_face walk_leg(axis *x, axis *y, uint64_t bitboard, int64_t until, int64_t units,
                           uint64_t *checks) {
    edges across = begin_edges(x, units, BB_BITBOARD_COLUMN, 1);
    edges down = begin_edges(y, units, 1, BB_BITBOARD_SIDE);
    const uint64_t at_start = covered(&across, 1) & covered(&down, BB_BITBOARD_SIDE);
    uint64_t swept = at_start;
    int64_t now = 0;
    do {
        now = bb_min(across.front_time, down.front_time);
        if (now >= until) {
            break;
        }
        cross_lines(&across, now, 1);
        cross_lines(&down, now, BB_BITBOARD_SIDE);
        swept |= covered(&across, 1) & covered(&down, BB_BITBOARD_SIDE);
    } while ((swept & bitboard) == 0);
    *checks += (uint64_t)__builtin_popcountll(swept ^ at_start);
    const uint64_t met = swept & bitboard;
    if (met == 0) {
        return BB_FACE_NONE;
    }
    /* A wall outside the row just entered was met by an x face, and likewise for y. */
    const bool new_column = across.front_time - across.cell_time == now;
    const bool new_row = down.front_time - down.cell_time == now;
    const uint64_t column = across.front_line & -(uint64_t)new_column;
    const uint64_t row = down.front_line * 0xFF & -(uint64_t)new_row;
    const int32_t faces = ((met & ~row) != 0) * BB_FACE_X | ((met & ~column) != 0) * BB_FACE_Y;
    const bb_face face = faces != 0 ? (bb_face)faces : BB_FACE_CORNER;
    x->front = x->back + __builtin_ctzll(across.front_line) - ((face & BB_FACE_X) != 0);
    x->back += __builtin_ctzll(across.back_line);
    y->front = y->back + __builtin_ctzll(down.front_line) / BB_BITBOARD_SIDE - (face != BB_FACE_X);
    y->back += __builtin_ctzll(down.back_line) / BB_BITBOARD_SIDE;
    return face;
}

/* Returns the axis as it is at `time`, just before its leading edge crosses any line that is due
 * then. */
BB_INLINE axis axis_at(axis along, bb_cell_size tile, int64_t time) {
    const int64_t travelled = time / along.scale;
    along.back = bb_cell_of(tile, along.tail + travelled);
    along.front = bb_cell_of(tile, along.head + travelled + (time % along.scale != 0));
    return along;
}

/* Walks a slanted move leg by leg, and returns the face of its first hit. */
BB_INLINE bb_face walk_to_hit(const bb_walls *walls, bb_cell_size tile, axis *x, axis *y,
                              uint64_t *checks) {
    for (;;) {
        const bool is_last = ((x->last - x->back) | (y->last - y->back)) < BB_BITBOARD_SIDE;
        int64_t until = x->scale * y->scale;
        axis next_x = {.front = x->last};
        axis next_y = {.front = y->last};
        if (!is_last) {
            until = bb_min(gap_to(x, x->back + BB_BITBOARD_SIDE, tile.units) * x->scale,
                           gap_to(y, y->back + BB_BITBOARD_SIDE, tile.units) * y->scale);
            next_x = axis_at(*x, tile, until);
            next_y = axis_at(*y, tile, until);
        }
        /* Walls under the body can only be those that it started on. */
        const uint64_t ahead = columns_to(next_x.front - x->back) &
                               rows_to(next_y.front - y->back) &
                               ~(columns_to(x->front - x->back) & rows_to(y->front - y->back));
        const uint64_t bitboard = mirrored_bitboard(walls, x, y) & ahead;
        bb_face face = BB_FACE_NONE;
        if (bitboard != 0) {
            face = walk_leg(x, y, bitboard, until, tile.units, checks);
        } else {
            *checks += (uint64_t)((next_x.front - x->back + 1) * (next_y.front - y->back + 1) -
                                  (x->front - x->back + 1) * (y->front - y->back + 1));
        }
        if (face != BB_FACE_NONE || is_last) {
            return face;
        }
        *x = next_x;
        *y = next_y;
    }
}

/* Returns how many columns or rows come before the first wall of a bitboard that is not empty. */
BB_INLINE int64_t free_cells(uint64_t bitboard, bb_face along, int64_t flip) {
    if (along == BB_FACE_X) { /* puts every column's walls in every row */
        bitboard |= bitboard >> 32 | bitboard << 32;
        bitboard |= bitboard >> 16 | bitboard << 48;
        bitboard |= bitboard >> 8 | bitboard << 56;
    }
    const int64_t zeros = (int64_t)pick(flip, (uint64_t)__builtin_clzll(bitboard),
                                        (uint64_t)__builtin_ctzll(bitboard));
    return along == BB_FACE_X ? zeros : zeros / BB_BITBOARD_SIDE;
}

/* Moves one axis on to the next wall, or to its last cell. The body covers the unmirrored cells
 * from `low` to `high` on the other axis. */
BB_INLINE void scan(const bb_walls *walls, axis *free, bb_face along, int64_t low, int64_t high,
                    uint64_t *checks) {
    const uint64_t strip = along == BB_FACE_X ? rows_to(high - low) : columns_to(high - low);
    int64_t front = free->front;
    for (; front < free->last; front += BB_BITBOARD_SIDE) {
        const int64_t corner = bitboard_corner(free, front + 1);
        const uint64_t bitboard =
            strip & (along == BB_FACE_X ? bb_wall_bitboard(walls, corner, low)
                                        : bb_wall_bitboard(walls, low, corner));
        if (bitboard != 0) {
            front += free_cells(bitboard, along, free->flip);
            break;
        }
    }
    *checks += (uint64_t)((bb_min(front + 1, free->last) - free->front) * (high - low + 1));
    free->front = front;
}

BB_INLINE void slide(const bb_walls *walls, axis *free, bb_face along, const axis *stopped,
                     uint64_t *checks) {
    const int64_t back = stopped->back ^ stopped->flip;
    const int64_t front = stopped->front ^ stopped->flip;
    scan(walls, free, along, bb_min(back, front), bb_max(back, front), checks);
}

/* Returns how far the axis has moved. If nothing stopped it, its gap reaches past its target. */
BB_INLINE int32_t distance(const axis *along, int64_t units) {
    return (int32_t)bb_min(gap_to(along, along->front + 1, units), along->length);
}

BB_INLINE int32_t end_position(const axis *along, int32_t start, int64_t units) {
    return (int32_t)(start + ((distance(along, units) ^ along->flip) - along->flip));
}

/* Walks a move that goes along one axis only. */
BB_INLINE bb_move_result walk_straight(const bb_walls *walls, bb_cell_size tile,
                                       const bb_body *body, bb_face along, uint64_t *checks) {
    const bb_cell_range cells = bb_cells_under(tile, bb_body_box(body));
    const bool across = along == BB_FACE_X;
    axis free = across ? begin_axis(tile, body->x, body->w, body->dx, 0)
                       : begin_axis(tile, body->y, body->h, body->dy, 0);
    scan(walls, &free, along, across ? cells.min_y : cells.min_x,
         across ? cells.max_y : cells.max_x, checks);
    if (free.front >= free.last) {
        return bb_free_move(body);
    }
    return (bb_move_result){across ? end_position(&free, body->x, tile.units) : body->x,
                            across ? body->y : end_position(&free, body->y, tile.units),
                            distance(&free, tile.units), (int32_t)free.length, along};
}

BB_INLINE bb_move_result walk_slanted(const bb_walls *walls, bb_cell_size tile, const bb_body *body,
                                      uint64_t *checks) {
    axis x = begin_axis(tile, body->x, body->w, body->dx, body->dy);
    axis y = begin_axis(tile, body->y, body->h, body->dy, body->dx);
    const bb_face face = walk_to_hit(walls, tile, &x, &y, checks);
    if (face == BB_FACE_NONE) {
        return bb_free_move(body);
    }
    if (face == BB_FACE_X) {
        slide(walls, &y, BB_FACE_Y, &x, checks);
    } else if (face != BB_FACE_XY) {
        slide(walls, &x, BB_FACE_X, &y, checks);
    }
    return (bb_move_result){end_position(&x, body->x, tile.units),
                            end_position(&y, body->y, tile.units),
                            face == BB_FACE_X ? distance(&x, tile.units) : distance(&y, tile.units),
                            (int32_t)(face == BB_FACE_X ? x.length : y.length), face};
}

BB_INLINE uint64_t walk_chosen(const bb_walls *walls, bb_cell_size tile, const bb_body *bodies,
                               bb_move_result *outcomes, uint64_t chosen) {
    /* On a longer move it may be cheaper to test every wall, and bb_walk decides that. */
    const int64_t longest = ((int64_t)walls->count + 4) * 4 * tile.units;
    uint64_t checks = 0;
    for (; chosen != 0; chosen &= chosen - 1) {
        const size_t i = (size_t)__builtin_ctzll(chosen);
        const bb_body *body = &bodies[i];
        bb_move_result *outcome = &outcomes[i];
        if (bb_max(body->w, body->h) > BB_SMALL_BODY_TILES * tile.units ||
            bb_abs(body->dx) + bb_abs(body->dy) > longest) {
            *outcome = bb_walk(walls, body, &checks);
        } else if (body->dy == 0) {
            *outcome = walk_straight(walls, tile, body, BB_FACE_X, &checks);
        } else if (body->dx == 0) {
            *outcome = walk_straight(walls, tile, body, BB_FACE_Y, &checks);
        } else {
            *outcome = walk_slanted(walls, tile, body, &checks);
        }
    }
    return checks;
}

uint64_t bb_walk_singly(const bb_walls *walls, const bb_body *bodies, bb_move_result *outcomes,
                        uint64_t chosen) {
    /* The walk is compiled twice, so that neither copy has to test for a power-of-two tile size in
     * its loops. */
    const bb_cell_size tile = walls->tile;
    return tile.shift != 0
               ? walk_chosen(walls, tile, bodies, outcomes, chosen)
               : walk_chosen(walls, (bb_cell_size){tile.units, 0}, bodies, outcomes, chosen);
}

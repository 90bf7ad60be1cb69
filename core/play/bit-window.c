/* bit-window: keeps the level as rows of bits (patterns.h), and gives each body a window on them
 * that is 32 pixels wide (window.h). One operation finds all the rows of the window that have a
 * pixel in some columns. That settles a whole x move on flat ground, in the air or against a wall,
 * and a count of zeros settles the whole y move. With AVX2, eight bodies go through this together,
 * with no branch to mispredict. The few that are left, on a slope or at an edge, take single steps
 * along x (window.c). So do bodies that are too large or too fast for a window.
 *
 * Cost: three checks a body a tick, and a few more for each single step. Set-up visits every pixel
 * of every tile, so tiles of over 64 pixels are searched by cell instead.
 * Wins: for thousands of characters, in a level that does not change. A window holds a body whose
 * width and x move are at most 25 pixels together, and whose height and y move are at most 56. */
#include "play/algorithms.h"
#include "play/cells.h"
#include "play/steps.h"
#include "play/window.h"

enum {
    LARGEST_TILE = 64,
    BATCH = 8,
};

typedef struct bit_window {
    bb_tile_table table; /* its hash table is filled only for tiles over LARGEST_TILE */
    bb_cpu_path path;
    bb_pattern_level level;
    bb_chunk_hint *hints; /* by body number */
    size_t hint_count, hint_capacity;
} bit_window;

static bb_play_answer move_portably(void *state, bb_character *body) {
    bit_window *self = state;
    bb_play_state *common = &self->table.common;
    const bb_play_move move = bb_begin_move(&common->input, body);
    return bb_move_in_window(common, &self->level, &self->hints[body - common->bodies], body,
                             move.wanted_x, move.wanted_y);
}

#if BB_AVX2_BUILT

/* The first eight words of a bb_character, in order, which are one vector for each body. */
enum {
    X_LOW,
    X_HIGH,
    Y_LOW,
    Y_HIGH,
    WIDTH,
    HEIGHT,
    SPEED_X,
    SPEED_Y
};

static const int32_t each_lane[BATCH] = {0, 1, 2, 3, 4, 5, 6, 7};

/* Eight bodies and their moves. Positions, sizes and moves are in pixels. */
typedef struct batch {
    bb_lanes words[BATCH];
    bb_lanes remainder_x, remainder_y;
    bb_lanes x, y, w, h, wanted_x, wanted_y;
    bb_lanes left, top; /* of the box that holds the whole move */
    bb_lanes head;      /* the body's first row in its window */
    /* `done` is clear for a body that must take single steps. */
    bb_lanes done, stopped_x, stands;
    const bb_pattern *patterns;
    const bb_chunk_hint *hints; /* the `last` of each is that body's window */
    bool tall;                  /* some body needs a window of 64 rows */
} batch;

BB_LANES_INLINE bb_lanes shifted(bb_lanes bits, bb_lanes by) {
    return (bb_lanes)_mm256_sllv_epi32((__m256i)bits, (__m256i)by);
}

BB_LANES_INLINE bb_lanes run_of_bits(bb_lanes count, bb_lanes first) {
    return shifted(~shifted(bb_lanes_of(-1), count), first);
}

BB_LANES_INLINE bb_lanes magnitude(bb_lanes value) {
    return (bb_lanes)_mm256_abs_epi32((__m256i)value);
}

/* The exponent of the lowest set bit, as a float, is its position. No bit gives -127. */
BB_LANES_INLINE bb_lanes trailing_zeros(bb_lanes bits) {
    const bb_lane_bits lowest = (bb_lane_bits)bits & -(bb_lane_bits)bits;
    return ((bb_lanes)_mm256_cvtepi32_ps((__m256i)lowest) >> 23 & 0xFF) - 127;
}

BB_LANES_INLINE bb_lanes pixels_of(bb_lanes low, bb_lanes high) {
    return (bb_lanes)((bb_lane_bits)low >> 8 | (bb_lane_bits)high << 24);
}

BB_LANES_INLINE bb_lanes units_of(bb_lanes pixels) {
    return (bb_lanes)((bb_lane_bits)pixels << 8);
}

/* Loads eight bodies, and does what bb_begin_move does. */
BB_LANES_INLINE void begin_moves(batch *b, const bb_character *bodies, const bb_play_input *rules) {
    for (size_t i = 0; i < BATCH; i++) {
        b->words[i] = bb_lanes_load(&bodies[i]);
    }
    bb_lanes_transpose(b->words);
    const bb_lane_pairs remainders =
        bb_lanes_gather(&bodies->remainder_x, each_lane, sizeof *bodies);
    b->words[SPEED_Y] =
        bb_lanes_min(b->words[SPEED_Y] + rules->gravity, bb_lanes_of(rules->max_fall));
    const bb_lanes sum_x = remainders.low + b->words[SPEED_X];
    const bb_lanes sum_y = remainders.high + b->words[SPEED_Y];
    b->wanted_x = sum_x / BB_UNITS_PER_PIXEL;
    b->wanted_y = sum_y / BB_UNITS_PER_PIXEL;
    b->remainder_x = sum_x - units_of(b->wanted_x);
    b->remainder_y = sum_y - units_of(b->wanted_y);
    b->w = b->words[WIDTH] >> 8;
    b->h = b->words[HEIGHT] >> 8;
    /* A body that is very far away is left to the single steps, which work in 64 bits. */
    const bb_lanes is_near = (magnitude(b->words[X_HIGH]) | magnitude(b->words[Y_HIGH])) < 32;
    b->x = pixels_of(b->words[X_LOW], b->words[X_HIGH]) & is_near;
    b->y = pixels_of(b->words[Y_LOW], b->words[Y_HIGH]) & is_near;
    const bb_lanes rows = b->h + magnitude(b->wanted_y) + 1;
    b->done = is_near & (b->w + magnitude(b->wanted_x) <= (int32_t)BB_PATTERN_SPAN) &
              (rows <= (int32_t)BB_TALLEST_IN_WINDOW);
    b->tall = bb_lanes_signs(b->done & (rows > (int32_t)BB_TALLEST_IN_LOW_WINDOW)) != 0;
}

/* Does what bb_open_window does. */
BB_LANES_INLINE void open_windows(batch *b, const bb_pattern_level *level, bb_chunk_hint *hints) {
    b->left = b->x + bb_lanes_min(b->wanted_x, bb_lanes_of(0));
    b->top = b->y + bb_lanes_min(b->wanted_y, bb_lanes_of(0));
    b->head = b->y - (b->top & -BB_PATTERN_STEP);
    b->patterns = level->patterns;
    b->hints = hints;
    const bb_lane_pairs before = bb_lanes_gather(hints, each_lane, sizeof *hints);
    const bb_lanes x = b->left >> BB_CHUNK_X_SHIFT;
    const bb_lanes y = b->top >> BB_CHUNK_Y_SHIFT;
    uint32_t stale = bb_lanes_signs((before.low != x) | (before.high != y));
    for (; stale != 0; stale &= stale - 1) {
        const int32_t i = __builtin_ctz(stale);
        hints[i] = bb_hint_at(level, x[i], y[i]);
    }
    uint32_t places[BATCH];
    bb_lanes_store(places, BB_PLACE_IN_CHUNK(b->left, b->top));
    for (size_t i = 0; i < BATCH; i++) {
        hints[i].last = &hints[i].chunk->patterns[places[i]];
        __builtin_prefetch(hints[i].last);
        __builtin_prefetch(hints[i].last + 3);
    }
}

/* Searches 32 rows of each window, from row `skipped`. Returns a bit for each that has a pixel in
 * any of the columns, and that is one of the `count` rows from `first`. */
BB_LANES_INLINE bb_lanes search_32_rows(const batch *b, int32_t skipped, bb_lanes planes,
                                        bb_lanes columns, bb_lanes first, bb_lanes count) {
    int32_t found[BATCH];
    for (size_t i = 0; i < BATCH; i++) {
        found[i] = bb_find_32_rows(b->patterns, b->hints[i].last + skipped / BB_PATTERN_STEP,
                                   (bb_plane)planes[i], columns[i]);
    }
    const bb_lanes all = bb_lanes_of(-1);
    return bb_lanes_load(found) & shifted(all, bb_lanes_max(first - skipped, bb_lanes_of(0))) &
           ~shifted(all, bb_lanes_max(first + count - skipped, bb_lanes_of(0)));
}

/* Returns the highest such row of the whole window, or a negative number if there is none. */
BB_LANES_INLINE bb_lanes search(const batch *b, bb_lanes planes, bb_lanes columns, bb_lanes first,
                                bb_lanes count) {
    const bb_lanes high = trailing_zeros(search_32_rows(b, 0, planes, columns, first, count));
    if (!b->tall) {
        return high;
    }
    const bb_lanes low = trailing_zeros(search_32_rows(b, 32, planes, columns, first, count));
    return bb_lanes_pick(high, low + 32, high);
}

/* Returns the row of floor under each body or, for one that rises, under where the rise ends. */
BB_LANES_INLINE bb_lanes floor_rows(const batch *b) {
    const bb_lane_bits feet = (bb_lane_bits)((b->top & 7) + b->h) & 63;
    const bb_lane_bits pattern = feet >> 3;
    const bb_lane_bits row = feet & 7;
    uint32_t rows[BATCH];
    for (size_t i = 0; i < BATCH; i++) {
        rows[i] =
            bb_pattern_at(b->patterns, b->hints[i].last[pattern[i]])->rows[BB_FLOOR_PLANE][row[i]];
    }
    return bb_lanes_load(rows);
}

/* Makes each whole x move, unless the body may have to rise, drop or stop part of the way. Returns
 * the columns of the window that the body then covers. */
BB_LANES_INLINE bb_lanes move_along_x(batch *b, bb_lanes floor_row, int32_t climb) {
    const bb_lanes solid = bb_lanes_of(BB_SOLID_PLANE);
    const bb_lanes x = b->x - (b->left & -BB_PATTERN_STEP);
    const bb_lanes start = run_of_bits(b->w, x);
    const bb_lanes end = run_of_bits(b->w, x + b->wanted_x);
    const bb_lanes way = run_of_bits(b->w + magnitude(b->wanted_x), b->left & 7);
    const bb_lanes beside = (bb_lanes)((bb_lane_bits)start << 1 | (bb_lane_bits)start >> 1);
    const bb_lanes floor = floor_row & way & (b->wanted_y >= 0);
    /* A body that follows the ground may climb what is in its lowest rows, but nothing higher. */
    const bb_lanes high_rows = b->h - (((floor & start) != 0) & climb);
    const bb_lanes is_clear = search(b, solid, way & ~start, b->head, b->h) < 0;
    b->stopped_x = search(b, solid, way & ~start & beside, b->head, high_rows) >= 0;
    /* One pixel is under it all the way, or none is under it anywhere. */
    const bb_lanes is_level = ((floor & start & end) != 0) | (floor == 0);
    b->done &= b->stopped_x | (is_clear & is_level);
    b->x += b->wanted_x & ~b->stopped_x;
    return bb_lanes_pick(b->stopped_x, start, end);
}

/* Makes each whole y move, unless the body meets a ceiling. */
BB_LANES_INLINE void move_along_y(batch *b, bb_lanes floor_row, bb_lanes columns) {
    const bb_lanes rises = b->wanted_y < 0;
    const bb_lanes feet = b->head + b->h;
    const bb_lanes row =
        search(b, (int32_t)BB_FLOOR_PLANE & ~rises, columns, bb_lanes_pick(rises, b->top & 7, feet),
               bb_lanes_pick(rises, -b->wanted_y, b->wanted_y + 1));
    const bb_lanes fall = bb_lanes_pick(row, b->wanted_y, row - feet);
    b->done &= ~rises | (row < 0);
    b->stands = bb_lanes_pick(rises, (floor_row & columns) != 0, row >= 0);
    b->y += fall;
    const bb_lanes stopped_y = (fall != b->wanted_y) & b->done;
    b->remainder_x &= ~(b->stopped_x & b->done);
    b->remainder_y &= ~stopped_y;
    b->words[SPEED_Y] &= ~stopped_y;
}

/* Stores the bodies and the answers of those in use, and returns a bit for each that has moved. */
BB_LANES_INLINE uint32_t end_moves(batch *b, bb_character *bodies, uint32_t first, uint32_t in_use,
                                   bb_play_answer *answer) {
    const bb_lanes x = bb_lanes_pick(b->done, units_of(b->x), b->words[X_LOW]);
    const bb_lanes y = bb_lanes_pick(b->done, units_of(b->y), b->words[Y_LOW]);
    const uint32_t moved = bb_lanes_signs((x != b->words[X_LOW]) | (y != b->words[Y_LOW]));
    b->words[X_LOW] = x;
    b->words[Y_LOW] = y;
    b->words[X_HIGH] = bb_lanes_pick(b->done, b->x >> 24, b->words[X_HIGH]);
    b->words[Y_HIGH] = bb_lanes_pick(b->done, b->y >> 24, b->words[Y_HIGH]);
    bb_lanes records[BATCH] = {x,
                               b->words[X_HIGH],
                               y,
                               b->words[Y_HIGH],
                               bb_lanes_load(each_lane) + (int32_t)first,
                               units_of(b->wanted_x),
                               units_of(b->wanted_y),
                               b->stands & 1};
    bb_lanes_transpose(records);
    bb_lanes_transpose(b->words);
    for (size_t i = 0; i < BATCH; i++) {
        bb_lanes_store(answer, records[i]);
        answer += in_use >> i & 1;
        bb_lanes_store(&bodies[i], b->words[i]);
        bodies[i].remainder_x = b->remainder_x[i];
        bodies[i].remainder_y = b->remainder_y[i];
    }
    return moved & in_use;
}

BB_LANES_INLINE void start_batch(bit_window *self, batch *b, uint32_t first) {
    begin_moves(b, &self->table.common.bodies[first], &self->table.common.input);
    open_windows(b, &self->level, &self->hints[first]);
}

/* Returns where the next batch's answers go. */
BB_LANES_INLINE bb_play_answer *finish_batch(bit_window *self, batch *b, uint32_t first,
                                             bb_play_answer *answers) {
    bb_play_state *common = &self->table.common;
    bb_character *bodies = &common->bodies[first];
    const bb_lanes floor_row = floor_rows(b);
    move_along_y(b, floor_row, move_along_x(b, floor_row, common->input.climb));
    const uint32_t in_use = bb_lanes_signs(b->w != 0);
    common->moved += (uint32_t)__builtin_popcount(end_moves(b, bodies, first, in_use, answers));
    for (uint32_t left = in_use & ~bb_lanes_signs(b->done); left != 0; left &= left - 1) {
        const uint32_t i = (uint32_t)__builtin_ctz(left);
        bb_play_answer *answer = &answers[__builtin_popcount(in_use & ((1U << i) - 1))];
        const bb_position before = {answer->x, answer->y};
        *answer = bb_move_in_window_with_avx2(common, &self->level, &self->hints[first + i],
                                              &bodies[i], b->wanted_x[i], b->wanted_y[i]);
        answer->body = first + i;
        common->moved += answer->x != before.x || answer->y != before.y;
    }
    return answers + __builtin_popcount(in_use);
}

/* Each batch is started one turn early, so that its windows arrive from memory in the meantime. */
BB_AVX2 static void run_tick_with_avx2(bit_window *self) {
    bb_play_state *common = &self->table.common;
    bb_play_answer *answers = common->answers;
    batch two[2];
    common->moved = 0;
    for (uint32_t first = 0; first <= common->count; first += BATCH) {
        if (first < common->count) {
            start_batch(self, &two[first / BATCH % 2], first);
        }
        if (first > 0) {
            answers = finish_batch(self, &two[1 - first / BATCH % 2], first - BATCH, answers);
        }
    }
    common->answer_count = common->objects;
    common->checks += 3 * common->objects;
}

#endif

static bb_play_answer move_among_large_tiles(void *state, bb_character *body) {
    const bb_play_state *common = state;
    return bb_move_by_steps((bb_level_search){bb_tile_table_finds, state}, &common->input, body);
}

/* Fills the last batch with free numbers, and gives every number a hint. */
static bool make_room(bit_window *self) {
    bb_play_state *common = &self->table.common;
    const size_t count = (common->count + BATCH - 1) / BATCH * BATCH;
    if (!bb_play_state_extend(common, count) ||
        !bb_reserve(&common->allocator, &self->hints, &self->hint_capacity, count,
                    sizeof *self->hints)) {
        return false;
    }
    while (self->hint_count < count) {
        self->hints[self->hint_count++] = bb_hint_at(&self->level, 0, 0);
    }
    return true;
}

static bb_status step(void *state, uint32_t ticks) {
    bit_window *self = state;
    bb_play_state *common = &self->table.common;
    if (common->world->tile_pixels > LARGEST_TILE) {
        return bb_play_state_step(state, ticks, move_among_large_tiles);
    }
    if (!make_room(self)) {
        return BB_OUT_OF_MEMORY;
    }
#if BB_AVX2_BUILT
    if (self->path == BB_AVX2_PATH) {
        for (uint32_t tick = 0; tick < ticks; tick++) {
            run_tick_with_avx2(self);
        }
        return BB_OK;
    }
#endif
    return bb_play_state_step(state, ticks, move_portably);
}

static void destroy(void *state) {
    bit_window *self = state;
    bb_release(&self->table.common.allocator, self->hints);
    bb_free_patterns(&self->level, &self->table.common.allocator);
    bb_tile_table_destroy(self);
}

bb_status bb_create_bit_window(const bb_world *world, const bb_options *options, bb_cpu_path path,
                               void **state) {
    bit_window *self = bb_play_state_create(world, options, sizeof *self);
    if (self == NULL) {
        return BB_OUT_OF_MEMORY;
    }
    self->path = path;
    if (world->tile_pixels > LARGEST_TILE ? !bb_fill_tile_table(&self->table)
                                          : !bb_build_patterns(&self->level, &self->table.common)) {
        destroy(self);
        return BB_OUT_OF_MEMORY;
    }
    *state = self;
    return BB_OK;
}

static bb_status create(const bb_world *world, const bb_options *options, void **state) {
    return bb_create_bit_window(world, options, bb_best_cpu_path(), state);
}

const bb_algorithm bb_play_bit_window = {
    BB_PLAIN_PLAY_ALGORITHM,
    .promise = BB_EXACT,
    .name = "bit-window",
    .summary = "rows of bits around each body; a whole axis at once where no slope is near",
    .create = create,
    .step = step,
    .destroy = destroy,
};

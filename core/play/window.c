/* Moving one body through windows: single steps along x, and then the whole y move at once. */
#include "play/window.h"

#include "play/steps.h"

enum {
    FARTHEST = 1 << 30 /* pixels from the origin; no tile of up to 64 pixels is near this far */
};

bb_chunk_hint bb_hint_at(const bb_pattern_level *level, int32_t x, int32_t y) {
    const uint32_t found = bb_cell_map_get(&level->chunk_numbers, bb_cell_key(x, y));
    const bb_pattern_chunk *chunk = &level->chunks[found != BB_NO_INDEX ? found : 0];
    return (bb_chunk_hint){x, y, chunk, chunk->patterns};
}

BB_INLINE uint32_t low_bits(int64_t count) {
    return (1U << count) - 1;
}

/* `y` is counted from the window's top. */
BB_INLINE uint32_t row_of(bb_pixel_window view, bb_plane plane, int64_t y) {
    return bb_pattern_at(view.patterns, view.numbers[y >> 3])->rows[plane][y & 7];
}

/* Returns a bit for each row of the window that has a pixel in any of `columns`. */
typedef uint64_t (*row_finder)(bb_pixel_window view, bb_plane plane, uint32_t columns);

/* Makes the whole y move. The window holds it, and the row under the body. */
BB_INLINE void move_along_y(bb_pixel_window view, bb_play_move *move, row_finder find_rows) {
    const uint32_t columns = low_bits(move->box.w) << (move->box.x - view.x);
    const int64_t head = move->box.y - view.y;
    const int64_t feet = head + move->box.h;
    if (move->wanted_y >= 0) {
        const uint64_t floors = find_rows(view, BB_FLOOR_PLANE, columns) >> feet;
        const int32_t room = __builtin_ctzll(floors | UINT64_C(1) << 63);
        move->box.y += bb_min(room, move->wanted_y);
        move->stopped_y = room < move->wanted_y;
        move->stands = room <= move->wanted_y;
    } else {
        const uint64_t ceilings = find_rows(view, BB_SOLID_PLANE, columns) << (64 - head);
        const int64_t rise = bb_min(__builtin_clzll(ceilings | 1), -move->wanted_y);
        move->box.y -= rise;
        move->stopped_y = rise < -move->wanted_y;
        move->stands = (row_of(view, BB_FLOOR_PLANE, feet - rise) & columns) != 0;
    }
}

/* What the single steps of one body search. */
typedef struct searcher {
    const bb_pattern_level *level;
    bb_chunk_hint *hint;
    bb_pixel_window view;
    uint64_t checks;
} searcher;

/* Tests a row or a column that lies in the window. */
BB_INLINE bool search_window(searcher *self, bb_box edge, uint32_t kinds, row_finder find_rows) {
    const bb_plane plane = kinds == BB_PIXEL_SOLID ? BB_SOLID_PLANE : BB_FLOOR_PLANE;
    const uint32_t columns = low_bits(edge.w) << (edge.x - self->view.x);
    const int64_t y = edge.y - self->view.y;
    self->checks++;
    return edge.h == 1 ? (row_of(self->view, plane, y) & columns) != 0
                       : find_rows(self->view, plane, columns) >> y << (64 - edge.h) != 0;
}

/* Tests a row or a column of any length, a window at a time. */
BB_INLINE bool search_level(searcher *self, bb_box edge, uint32_t kinds, row_finder find_rows) {
    for (int64_t y = 0; y < edge.h; y += BB_TALLEST_IN_WINDOW) {
        for (int64_t x = 0; x < edge.w; x += BB_PATTERN_SPAN) {
            const bb_box part = {edge.x + x, edge.y + y, bb_min(edge.w - x, BB_PATTERN_SPAN),
                                 bb_min(edge.h - y, BB_TALLEST_IN_WINDOW)};
            self->view = bb_open_window(self->level, self->hint, part.x, part.y, part.h);
            if (search_window(self, part, kinds, find_rows)) {
                return true;
            }
        }
    }
    return false;
}

typedef struct edge_tests {
    row_finder find_rows;
    bool (*in_window)(void *searcher, bb_box edge, uint32_t kinds);
    bool (*in_level)(void *searcher, bb_box edge, uint32_t kinds);
} edge_tests;

BB_INLINE bb_play_answer finish_move(bb_play_state *common, searcher own, bb_character *body,
                                     bb_play_move move, edge_tests tests) {
    const int32_t climb = common->input.climb;
    const int64_t margin = move.wanted_y >= 0 ? climb * bb_abs(move.wanted_x) : 0;
    const int64_t rows = move.box.h + bb_abs(move.wanted_y) + 1 + 2 * margin;
    if (bb_max(bb_abs(move.box.x), bb_abs(move.box.y)) >= FARTHEST) {
        move.box.x += move.wanted_x;
        move.box.y += move.wanted_y;
    } else if (move.box.w + bb_abs(move.wanted_x) <= BB_PATTERN_SPAN &&
               rows <= BB_TALLEST_IN_WINDOW) {
        own.view = bb_open_window(own.level, own.hint, move.box.x + bb_min(move.wanted_x, 0),
                                  move.box.y + bb_min(move.wanted_y, 0) - margin, rows);
        bb_step_along_x((bb_level_search){tests.in_window, &own}, climb, &move);
        move_along_y(own.view, &move, tests.find_rows);
        own.checks++;
    } else {
        bb_step_along_x((bb_level_search){tests.in_level, &own}, climb, &move);
        bb_step_along_y((bb_level_search){tests.in_level, &own}, &move);
    }
    common->checks += own.checks;
    return bb_end_move(&move, body);
}

BB_INLINE uint64_t find_rows_portably(bb_pixel_window view, bb_plane plane, uint32_t columns) {
    static const uint32_t bits[BB_PATTERN_STEP] = {1, 2, 4, 8, 16, 32, 64, 128};
    uint64_t found = 0;
    for (int32_t i = 0; i < (view.tall ? 8 : 4); i++) {
        const uint32_t *rows = bb_pattern_at(view.patterns, view.numbers[i])->rows[plane];
        uint32_t eight = 0;
#pragma GCC unroll 1 /* GCC turns the loop into vector code only if it is left whole. */
        for (int32_t y = 0; y < BB_PATTERN_STEP; y++) {
            eight |= -(uint32_t)((rows[y] & columns) != 0) & bits[y];
        }
        found |= (uint64_t)eight << i * BB_PATTERN_STEP;
    }
    return found;
}

BB_INLINE bool in_window(void *level, bb_box edge, uint32_t kinds) {
    return search_window(level, edge, kinds, find_rows_portably);
}

BB_INLINE bool in_level(void *level, bb_box edge, uint32_t kinds) {
    return search_level(level, edge, kinds, find_rows_portably);
}

bb_play_answer bb_move_in_window(bb_play_state *common, const bb_pattern_level *level,
                                 bb_chunk_hint *hint, bb_character *body, int32_t wanted_x,
                                 int32_t wanted_y) {
    return finish_move(common, (searcher){.level = level, .hint = hint}, body,
                       (bb_play_move){bb_pixel_box(body), wanted_x, wanted_y, false, false, false},
                       (edge_tests){find_rows_portably, in_window, in_level});
}

#if BB_AVX2_BUILT
BB_LANES_INLINE uint64_t find_rows_with_avx2(bb_pixel_window view, bb_plane plane,
                                             uint32_t columns) {
    uint64_t found = 0;
    for (int32_t i = 0; i < (view.tall ? 8 : 4); i += 4) {
        const int32_t rows =
            bb_find_32_rows(view.patterns, &view.numbers[i], plane, (int32_t)columns);
        found |= (uint64_t)(uint32_t)rows << i * BB_PATTERN_STEP;
    }
    return found;
}

BB_LANES_INLINE bool in_window_with_avx2(void *level, bb_box edge, uint32_t kinds) {
    return search_window(level, edge, kinds, find_rows_with_avx2);
}

BB_LANES_INLINE bool in_level_with_avx2(void *level, bb_box edge, uint32_t kinds) {
    return search_level(level, edge, kinds, find_rows_with_avx2);
}

BB_AVX2 bb_play_answer bb_move_in_window_with_avx2(bb_play_state *common,
                                                   const bb_pattern_level *level,
                                                   bb_chunk_hint *hint, bb_character *body,
                                                   int32_t wanted_x, int32_t wanted_y) {
    return finish_move(common, (searcher){.level = level, .hint = hint}, body,
                       (bb_play_move){bb_pixel_box(body), wanted_x, wanted_y, false, false, false},
                       (edge_tests){find_rows_with_avx2, in_window_with_avx2, in_level_with_avx2});
}
#endif

/* The rule's steps of one pixel, for any way of searching the level. Boxes here are in pixels. */
#ifndef BB_PLAY_STEPS_H
#define BB_PLAY_STEPS_H

#include "play/state.h"

/* The bb_play_pixel values are bits, and these are the ones that block a step down. */
#define BB_FLOOR_PIXELS (BB_PIXEL_SOLID | BB_PIXEL_LEDGE)

typedef struct bb_level_search {
    /* Returns whether a pixel of `edge`, which is one row or one column, is of one of `kinds`. */
    bool (*finds)(void *level, bb_box edge, uint32_t kinds);
    void *level;
} bb_level_search;

/* A body's move within one tick. */
typedef struct bb_play_move {
    bb_box box;
    int32_t wanted_x, wanted_y;
    bool stopped_x, stopped_y, stands;
} bb_play_move;

BB_INLINE bb_box bb_pixel_box(const bb_character *body) {
    return (bb_box){body->x >> 8, body->y >> 8, body->w >> 8, body->h >> 8};
}

/* Applies gravity, and takes the wanted move from the speeds and remainders. */
BB_INLINE bb_play_move bb_begin_move(const bb_play_input *rules, bb_character *body) {
    const int32_t pixel = BB_UNITS_PER_PIXEL;
    body->dy = (int32_t)bb_min(body->dy + rules->gravity, rules->max_fall);
    const int32_t x = body->remainder_x + body->dx;
    const int32_t y = body->remainder_y + body->dy;
    body->remainder_x = x % pixel;
    body->remainder_y = y % pixel;
    return (bb_play_move){.box = bb_pixel_box(body), .wanted_x = x / pixel, .wanted_y = y / pixel};
}

BB_INLINE bb_play_answer bb_end_move(const bb_play_move *move, bb_character *body) {
    const int32_t pixel = BB_UNITS_PER_PIXEL;
    body->x = move->box.x * pixel;
    body->y = move->box.y * pixel;
    body->remainder_x = move->stopped_x ? 0 : body->remainder_x;
    body->remainder_y = move->stopped_y ? 0 : body->remainder_y;
    body->dy = move->stopped_y ? 0 : body->dy;
    return (bb_play_answer){body->x,     body->y, 0, move->wanted_x * pixel, move->wanted_y * pixel,
                            move->stands};
}

/* Returns whether the box would stand if it were `lower` pixels lower. */
BB_INLINE bool bb_has_floor(bb_level_search search, bb_box box, int64_t lower) {
    return search.finds(search.level, (bb_box){box.x, box.y + box.h + lower, box.w, 1},
                        BB_FLOOR_PIXELS);
}

BB_INLINE bool bb_has_ceiling(bb_level_search search, bb_box box) {
    return search.finds(search.level, (bb_box){box.x, box.y - 1, box.w, 1}, BB_PIXEL_SOLID);
}

BB_INLINE bool bb_has_wall(bb_level_search search, bb_box box, int64_t way) {
    return search.finds(search.level,
                        (bb_box){way > 0 ? box.x + box.w : box.x - 1, box.y, 1, box.h},
                        BB_PIXEL_SOLID);
}

/* Drops the box to a floor at most `reach` below it, and returns whether there is one. */
BB_INLINE bool bb_drop_to_floor(bb_level_search search, bb_box *box, int32_t reach) {
    for (int32_t k = 0; k <= reach; k++) {
        if (bb_has_floor(search, *box, k)) {
            box->y += k;
            return true;
        }
    }
    return false;
}

/* Raises the box until it can step along, and returns whether that takes at most `reach`. */
BB_INLINE bool bb_rise_over_wall(bb_level_search search, bb_box *box, int64_t way, int32_t reach) {
    bb_box raised = *box;
    for (int32_t k = 1; k <= reach && !bb_has_ceiling(search, raised); k++) {
        raised.y--;
        if (!bb_has_wall(search, raised, way)) {
            *box = raised;
            return true;
        }
    }
    return false;
}

/* Moves along x. If the wanted y move is 0 or more, it also keeps `stands` up to date. */
BB_INLINE void bb_step_along_x(bb_level_search search, int32_t climb, bb_play_move *move) {
    const int64_t way = move->wanted_x > 0 ? 1 : -1;
    const bool may_follow = move->wanted_y >= 0;
    move->stands = may_follow && bb_has_floor(search, move->box, 0);
    for (int64_t left = bb_abs(move->wanted_x); left > 0 && !move->stopped_x; left--) {
        if (!bb_has_wall(search, move->box, way)) {
            move->box.x += way;
            move->stands =
                may_follow && bb_drop_to_floor(search, &move->box, move->stands ? climb : 0);
        } else if (move->stands && bb_rise_over_wall(search, &move->box, way, climb)) {
            move->box.x += way; /* it now stands on the pixel that blocked it */
        } else {
            move->stopped_x = true;
        }
    }
}

BB_INLINE void bb_step_along_y(bb_level_search search, bb_play_move *move) {
    int32_t left = move->wanted_y;
    for (; left > 0 && !move->stands; left--) {
        move->box.y++;
        move->stands = bb_has_floor(search, move->box, 0);
    }
    if (left < 0) {
        for (; left < 0 && !bb_has_ceiling(search, move->box); left++) {
            move->box.y--;
        }
        move->stands = bb_has_floor(search, move->box, 0);
    }
    move->stopped_y = left != 0;
}

/* Runs one tick for one body. */
BB_INLINE bb_play_answer bb_move_by_steps(bb_level_search search, const bb_play_input *rules,
                                          bb_character *body) {
    bb_play_move move = bb_begin_move(rules, body);
    bb_step_along_x(search, rules->climb, &move);
    bb_step_along_y(search, &move);
    return bb_end_move(&move, body);
}

#endif

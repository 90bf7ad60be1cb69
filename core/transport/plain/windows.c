/* Putting an item in a window, by trying each of its positions from the front. Distances here are
 * counted from the window's point. */
#include "transport/plain/plain.h"

enum {
    /* A window and a spacing either side of it is at most three spacings long. */
    MOST_NEARBY = 8,
    FAR = 1000000,
};

typedef struct surroundings {
    int32_t items[MOST_NEARBY];
    size_t count;
    int32_t leaver; /* the item that has left the chain, or is about to; FAR if there is none */
} surroundings;

int32_t bb_plain_departed_past_end(const bb_plain *plain, const bb_strip *strip, uint32_t lane) {
    const bb_departure departed = strip->departed[lane];
    return departed.exists && plain->tick - departed.tick < BB_TILE_LENGTH
               ? (int32_t)(plain->tick - departed.tick) * strip->tile.speed - departed.was_from
               : FAR;
}

static void note_leaver(bb_plain *plain, const bb_strip_window *window, uint32_t last_strip,
                        int32_t end, surroundings *near) {
    const bb_strip *strip = &plain->strips[last_strip];
    const uint32_t lane = window->point.lane;
    if (!window->ignores_departed) {
        near->leaver = end + bb_plain_departed_past_end(plain, strip, lane);
    }
    if (window->yields_to_ready && strip->ready[lane] &&
        bb_plain_side_loads(plain, last_strip, lane)) {
        const uint32_t first = bb_plain_first_item(plain, last_strip, lane);
        near->leaver = end - strip->length[lane] + bb_plain_along(plain, last_strip, first);
    }
}

static surroundings look_around(bb_plain *plain, const bb_strip_window *window) {
    const uint32_t lane = window->point.lane;
    const int32_t from = window->low - plain->input.spacing;
    const int32_t to = window->high + plain->input.spacing;
    uint32_t strip = window->point.strip;
    int32_t start = -window->point.along;
    while (start > from && plain->strips[strip].previous != BB_NO_INDEX) {
        strip = plain->strips[strip].previous;
        start -= plain->strips[strip].length[lane];
    }
    surroundings near = {.leaver = FAR};
    for (; strip != BB_NO_INDEX && start < to; strip = plain->strips[strip].next) {
        uint32_t found[BB_MOST_ON_A_TILE];
        const size_t count = plain->finder->items_on(plain, strip, lane, found);
        for (size_t i = 0; i < count; i++) {
            const int32_t distance = start + bb_plain_along(plain, strip, found[i]);
            if (distance > from && distance < to) {
                near.items[near.count++] = distance;
            }
        }
        start += plain->strips[strip].length[lane];
        if (plain->strips[strip].next == BB_NO_INDEX) {
            note_leaver(plain, window, strip, start, &near);
        }
    }
    return near;
}

/* Returns the furthest position that is a spacing behind the item ahead and `clear` ahead of the
 * one behind. It is below the window if there is none. */
static int32_t furthest_position(const bb_plain *plain, const bb_strip_window *window,
                                 const surroundings *near, int32_t clear) {
    int32_t position = window->high;
    for (; position >= window->low; position--) {
        bool fits = position + plain->input.spacing <= near->leaver;
        for (size_t i = 0; i < near->count && fits; i++) {
            fits = near->items[i] >= position + plain->input.spacing ||
                   near->items[i] <= position - clear;
        }
        if (fits && bb_plain_shift(plain, window->point, position).strip != BB_NO_INDEX) {
            break;
        }
    }
    return position;
}

static bool is_full_loop(bb_plain *plain, bb_point point) {
    int64_t spare = 0;
    uint32_t strip = point.strip;
    do {
        uint32_t found[BB_MOST_ON_A_TILE];
        const size_t count = plain->finder->items_on(plain, strip, point.lane, found);
        spare += plain->strips[strip].length[point.lane] - (int64_t)count * plain->input.spacing;
        strip = plain->strips[strip].next;
    } while (strip != point.strip);
    return spare < plain->input.spacing;
}

/* Works out how far back each item behind the point must go, in `step`, and lists those items
 * through `behind`. False if one would leave the chain. */
static bool plan_push(bb_plain *plain, bb_point point, uint32_t *pushed) {
    int64_t limit = -plain->input.spacing; /* the furthest forward that the next item may be */
    int64_t end = plain->strips[point.strip].length[point.lane] - point.along;
    for (uint32_t strip = point.strip; strip != BB_NO_INDEX && end > limit;
         strip = plain->strips[strip].previous) {
        const int64_t start = end - plain->strips[strip].length[point.lane];
        uint32_t found[BB_MOST_ON_A_TILE];
        const size_t count = bb_plain_front_to_back(plain, strip, point.lane, found);
        for (size_t i = 0; i < count; i++) {
            const bb_point at = {strip, point.lane, bb_plain_along(plain, strip, found[i])};
            if (start + at.along >= 0 || start + at.along <= limit) {
                continue;
            }
            bb_plain_item *item = &plain->items[found[i]];
            item->strip = strip;
            item->step = (int32_t)(limit - (start + at.along));
            item->behind = *pushed;
            *pushed = found[i];
            if (bb_plain_shift(plain, at, item->step).strip == BB_NO_INDEX) {
                return false;
            }
            limit -= plain->input.spacing;
        }
        end = start;
    }
    return true;
}

static bool push_back_from(bb_plain *plain, bb_point point) {
    uint32_t pushed = BB_NO_INDEX;
    if ((plain->strips[point.strip].loop && is_full_loop(plain, point)) ||
        !plan_push(plain, point, &pushed)) {
        return false;
    }
    for (; pushed != BB_NO_INDEX; pushed = plain->items[pushed].behind) {
        const bb_plain_item *item = &plain->items[pushed];
        const bb_point from = {item->strip, point.lane, bb_plain_along(plain, item->strip, pushed)};
        bb_plain_move_item(plain, pushed, bb_plain_shift(plain, from, item->step));
    }
    return true;
}

bool bb_plain_insert(bb_plain *plain, bb_strip_window window, uint16_t kind, bb_item *placed) {
    const surroundings near = look_around(plain, &window);
    int32_t position = furthest_position(plain, &window, &near, plain->input.spacing);
    if (position < window.low) {
        position = furthest_position(plain, &window, &near, 1);
        if (!window.may_push || position < window.low ||
            !push_back_from(plain, bb_plain_shift(plain, window.point, position))) {
            return false;
        }
    }
    *placed = bb_plain_add_item(plain, bb_plain_shift(plain, window.point, position), kind);
    return !plain->out_of_memory;
}

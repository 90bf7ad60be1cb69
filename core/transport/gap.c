/* gap: a segment stores the gaps between its items, not their positions. Each slot holds the slack
 * ahead of its item, beyond the spacing. `head` and `last` are the positions of the first and last.
 *
 * While the first item is free, all move alike, and a tick changes those two numbers. While it is
 * held, the first slack that is not 0 shrinks; `packed` counts the items ahead of that one, and
 * never has to look back.
 *
 * Cost: every segment each tick, whatever it holds. Finding a position mid-segment walks the gaps
 * from the nearer end. It wins wherever segments are more than a tile or two long. */
#include "transport/algorithms.h"
#include "transport/engine/every_tick.h"
#include "transport/engine/motion.h"

BB_HOT int32_t slack_of(const bb_queue *queue, uint32_t index) {
    return queue->items[index].place;
}

BB_HOT int32_t queue_first(const bb_queue *queue) {
    return queue->head;
}

BB_HOT int32_t queue_last(const bb_queue *queue, int32_t spacing) {
    (void)spacing;
    return queue->last;
}

BB_HOT int32_t queue_behind(const bb_queue *queue, bb_spot spot, int32_t spacing) {
    return spot.position - spacing - slack_of(queue, spot.index + 1);
}

BB_HOT bb_four queue_four(const bb_queue *queue, bb_spot spot, int32_t spacing) {
    const int32_t second = queue_behind(queue, spot, spacing);
    const int32_t third = queue_behind(queue, (bb_spot){spot.index + 1, second}, spacing);
    const int32_t fourth = queue_behind(queue, (bb_spot){spot.index + 2, third}, spacing);
    return (bb_four){spot.position, second, third, fourth};
}

BB_HOT bb_spot queue_seek(const bb_queue *queue, int32_t limit, uint16_t guess, int32_t spacing) {
    (void)guess;
    if (queue->count == 0 || queue->last >= limit) {
        return (bb_spot){queue->count, 0};
    }
    if (queue->head < limit) {
        return (bb_spot){0, queue->head};
    }
    bb_spot spot = {queue->packed - 1U, queue->head - (queue->packed - 1) * spacing};
    if (spot.position < limit) {
        const int32_t index = (queue->head - limit) / spacing + 1;
        return (bb_spot){(uint32_t)index, queue->head - index * spacing};
    }
    if (spot.position - limit < limit - queue->last) {
        while (spot.position >= limit) {
            spot = (bb_spot){spot.index + 1, queue_behind(queue, spot, spacing)};
        }
        return spot;
    }
    spot = (bb_spot){queue->count - 1U, queue->last};
    while (spot.position + spacing + slack_of(queue, spot.index) < limit) {
        spot = (bb_spot){spot.index - 1, spot.position + spacing + slack_of(queue, spot.index)};
    }
    return spot;
}

BB_HOT void queue_drop_first(bb_queue *queue, int32_t spacing) {
    bb_slots_drop_first(queue, 1);
    if (queue->packed > 1) {
        queue->packed--;
        queue->head -= spacing;
    } else {
        queue->head -= spacing + slack_of(queue, 0);
    }
}

static inline void queue_drop_last(bb_queue *queue, int32_t spacing) {
    bb_slots_drop_last(queue, 1);
    queue->last += spacing + slack_of(queue, queue->count);
    queue->packed = (uint16_t)bb_min(queue->packed, queue->count);
}

BB_HOT void queue_append(bb_queue *queue, int32_t position, uint16_t kind, int32_t spacing) {
    if (queue->count == 0) {
        queue->head = position;
        queue->packed = 1;
    } else if (queue->packed == queue->count && queue->last - position == spacing) {
        queue->packed++;
    }
    bb_slots_append(queue, queue->last - position - spacing, kind);
    queue->last = position;
}

/* Takes `lost` out of the slack from `index` back, because the item ahead moved that much less than
 * a full step. Returns the index of the first item that has some slack left. */
static inline uint32_t close_up(bb_queue *queue, uint32_t index, int32_t lost) {
    for (; index < queue->count; index++) {
        bb_slot *slot = &queue->items[index];
        if (slot->place > lost) {
            slot->place = (uint16_t)(slot->place - lost);
            return index;
        }
        lost -= slot->place;
        slot->place = 0;
    }
    queue->last -= lost;
    return index;
}

static inline void queue_insert(bb_queue *queue, bb_spot spot, int32_t position, uint16_t kind,
                                int32_t spacing) {
    const int32_t slack_ahead = slack_of(queue, spot.index) - (position - spot.position);
    const int32_t slack_behind = position - spot.position - spacing;
    queue->items[spot.index].place = (uint16_t)bb_max(slack_behind, 0);
    bb_slots_insert(queue, spot.index, slack_ahead, kind);
    if (spot.index == 0) {
        queue->head = position;
        queue->packed = 1;
    }
    if (slack_behind < 0) {
        close_up(queue, spot.index + 2, -slack_behind);
    }
}

static inline void queue_remove(bb_queue *queue, uint32_t index, int32_t spacing) {
    if (index + 1 == queue->count) {
        queue_drop_last(queue, spacing);
        return;
    }
    queue->items[index + 1].place =
        (uint16_t)(slack_of(queue, index) + spacing + slack_of(queue, index + 1));
    queue->packed = (uint16_t)bb_min(queue->packed, index);
    bb_slots_remove(queue, index);
}

/* Moves a segment whose first item cannot take a full step. */
BB_NOINLINE uint32_t move_held(bb_queue *queue, int32_t distance, int32_t limit) {
    const int32_t step = limit - queue->head;
    const uint32_t standing = step == 0 ? close_up(queue, queue->packed, 0) : 0;
    queue->head = limit;
    queue->last += distance;
    queue->packed = (uint16_t)close_up(queue, queue->packed, distance - step);
    return standing;
}

BB_HOT uint32_t queue_move(bb_queue *queue, int32_t distance, int32_t limit, int32_t spacing) {
    (void)spacing;
    if (BB_SELDOM(queue->head + distance > limit)) {
        const bool jammed = queue->head == limit && queue->packed == queue->count;
        return jammed ? queue->count : move_held(queue, distance, limit);
    }
    queue->head += distance;
    queue->last += distance;
    return 0;
}

static inline void queue_push_back(bb_queue *queue, int32_t limit, int32_t spacing) {
    queue_move(queue, 0, limit, spacing);
}

static void queue_adopt(bb_queue *queue, int32_t spacing) {
    const uint32_t count = queue->count;
    bb_slots_drop_last(queue, count);
    for (uint32_t i = 0; i < count; i++) {
        queue_append(queue, queue->items[i].place, queue->items[i].kind, spacing);
    }
}

BB_NOINLINE uint32_t move_jointed(bb_belts *belts, uint32_t chain) {
    const bb_track track = bb_track_of(&belts->work, chain);
    belts->work.checks += track.count - 1;
    return move_track(&track, 1);
}

BB_HOT uint32_t move_chain(bb_work *work, uint32_t chain) {
    bb_lane *lane = &work->lanes[chain];
    work->checks++;
    return BB_SELDOM(lane->flags & BB_LANE_JOINTED)
               ? move_jointed(work->belts, chain)
               : move_alone(&lane->front, lane->front.speed, work->spacing);
}

static bb_status create(const bb_world *world, const bb_options *options, void **state) {
    static const bb_method method = {.cut = BB_CUT_SPEEDS, BB_EVERY_TICK_METHOD};
    return bb_belts_create(&method, world, options, state);
}

const bb_algorithm bb_transport_gap = {
    .promise = BB_EXACT,
    .name = "gap",
    .summary = "a segment stores the gaps between items, so a tick changes one or two numbers",
    .create = create,
    BB_EVERY_TICK_CALLS,
};

/* The storage of `event`: each item holds its offset on a moving belt.
 *
 * `travel` is how far the belt has moved, and a slot holds its item's position minus `travel`,
 * modulo 2^16. So moving any distance changes two numbers, yet any item's position is one
 * subtraction away. The first `packed` items are the exception: they follow `head` a spacing apart,
 * and their slots are out of date. When the first item is held, those that run into it join that
 * count. All other items are called loose. */
#ifndef BB_TRANSPORT_EVENT_OFFSETS_H
#define BB_TRANSPORT_EVENT_OFFSETS_H

#include "transport/engine/storage.h"

BB_HOT int32_t loose_position(const bb_queue *queue, uint32_t index) {
    return queue->head - (uint16_t)(queue->head - queue->travel - queue->items[index].place);
}

BB_HOT int32_t position_of(const bb_queue *queue, uint32_t index, int32_t spacing) {
    return index < queue->packed ? queue->head - (int32_t)index * spacing
                                 : loose_position(queue, index);
}

BB_HOT void set_position(bb_queue *queue, uint32_t index, int32_t position) {
    queue->items[index].place = (uint16_t)(position - queue->travel);
}

BB_HOT int32_t queue_first(const bb_queue *queue) {
    return queue->head;
}

BB_HOT int32_t queue_last(const bb_queue *queue, int32_t spacing) {
    return position_of(queue, queue->count - 1U, spacing);
}

BB_HOT int32_t queue_behind(const bb_queue *queue, bb_spot spot, int32_t spacing) {
    return position_of(queue, spot.index + 1, spacing);
}

BB_HOT bb_four queue_four(const bb_queue *queue, bb_spot spot, int32_t spacing) {
    const bb_four packed = spot.position - (bb_four){0, spacing, 2 * spacing, 3 * spacing};
    if (spot.index + 4 <= queue->packed) {
        return packed;
    }
    const bb_four behind_head = queue->head - queue->travel - bb_four_places(queue, spot.index);
    const bb_four loose = queue->head - (behind_head & UINT16_MAX);
    if (spot.index >= queue->packed) {
        return loose;
    }
    const bb_four is_packed = (bb_four){0, 1, 2, 3} < (int32_t)(queue->packed - spot.index);
    return (packed & is_packed) | (loose & ~is_packed);
}

enum {
    BB_SEARCH_WIDTH = 8 /* items that a search compares at once, without a branch */
};

/* Of BB_SEARCH_WIDTH loose items from `first` on, counts those within `span` of the head. */
BB_HOT int32_t count_within(const bb_queue *queue, int32_t first, uint32_t span) {
    typedef uint16_t four_slots __attribute__((vector_size(4 * sizeof(bb_slot))));
    four_slots slots[BB_SEARCH_WIDTH / 4];
    memcpy(slots, &queue->items[first], sizeof slots);
    const uint16_t head = (uint16_t)(queue->head - queue->travel);
    const uint16_t most = (uint16_t)bb_min(span, UINT16_MAX);
    /* A comparison gives -1 where it holds. The odd elements are kinds, and are ignored. */
    const four_slots within =
        (four_slots) - ((head - slots[0] <= most) + (head - slots[1] <= most));
    return within[0] + within[2] + within[4] + within[6];
}

BB_HOT bb_spot queue_seek(const bb_queue *queue, int32_t limit, uint16_t guess, int32_t spacing) {
    if (queue->count == 0 || queue->head < limit) {
        return (bb_spot){0, queue->head};
    }
    const uint32_t span = (uint32_t)(queue->head - limit);
    if (span < (uint32_t)((queue->packed - 1) * spacing)) {
        const uint32_t index = span / (uint32_t)spacing + 1;
        return (bb_spot){index, queue->head - (int32_t)index * spacing};
    }
    /* Start from the guess, or as if the items were spread evenly, and widen the search from there:
     * most of the buffer is not in the cache. The answer is in low..high. */
    int32_t low = queue->packed;
    int32_t high = queue->count;
    int32_t aim = guess != BB_NO_GUESS
                      ? guess
                      : (int32_t)(span * (uint32_t)high / (uint32_t)bb_max(queue->head, 1));
    for (int32_t stride = BB_SEARCH_WIDTH; high - low >= BB_SEARCH_WIDTH; stride *= 2) {
        const int32_t first =
            (int32_t)bb_max(low, bb_min(aim - BB_SEARCH_WIDTH / 2, high - BB_SEARCH_WIDTH));
        const int32_t within = count_within(queue, first, span);
        low = within > 0 ? first + within : low;
        high = within < BB_SEARCH_WIDTH ? first + within : high;
        aim += within > 0 ? stride : -stride;
        aim = aim < low || aim > high ? (low + high) / 2 : aim;
    }
    while (low < high && loose_position(queue, (uint32_t)low) >= limit) {
        low++;
    }
    return (bb_spot){(uint32_t)low, loose_position(queue, (uint32_t)low)};
}

BB_HOT void queue_drop_first(bb_queue *queue, int32_t spacing) {
    bb_slots_drop_first(queue, 1);
    /* This avoids a branch, which an irregular belt would make unpredictable. */
    const int32_t was_packed = queue->packed > 1;
    const int32_t gap = queue->head - loose_position(queue, 0);
    queue->head -= gap + ((spacing - gap) & -was_packed);
    queue->packed = (uint16_t)(queue->packed - was_packed);
}

/* Drops the items ahead of `spot`. */
BB_HOT void queue_drop_until(bb_queue *queue, bb_spot spot) {
    bb_slots_drop_first(queue, spot.index);
    queue->packed = (uint16_t)(queue->packed > spot.index ? queue->packed - spot.index : 1);
    queue->head = spot.position;
}

static inline void queue_keep_first(bb_queue *queue, uint32_t count) {
    bb_slots_drop_last(queue, queue->count - count);
    queue->packed = (uint16_t)bb_min(queue->packed, count);
}

static inline void queue_drop_last(bb_queue *queue, int32_t spacing) {
    (void)spacing;
    queue_keep_first(queue, queue->count - 1U);
}

BB_HOT void queue_append(bb_queue *queue, int32_t position, uint16_t kind, int32_t spacing) {
    if (queue->count == 0) {
        queue->head = position;
        queue->packed = 0;
    }
    const bool joins =
        queue->packed == queue->count && position == queue->head - queue->count * spacing;
    queue->packed = (uint16_t)(queue->packed + joins);
    bb_slots_append(queue, position - queue->travel, kind);
}

/* Returns the furthest position that a new last item may have. */
BB_HOT int32_t room_behind(const bb_queue *queue, int32_t spacing) {
    return queue_last(queue, spacing) - spacing;
}

/* A fast path for queue_append on a queue that is not empty. The item goes at `high`, or at `room`
 * if that is further back. Returns its position. */
BB_HOT int32_t queue_follow(bb_queue *queue, int32_t room, int32_t high, uint16_t kind) {
    const int32_t position = room < high ? room : high;
    queue->packed = (uint16_t)(queue->packed + ((queue->packed == queue->count) & (room <= high)));
    bb_slots_append(queue, position - queue->travel, kind);
    return position;
}

/* Writes the slots of the packed items from `first` on, before they become loose. */
static inline void unpack_from(bb_queue *queue, uint32_t first, int32_t spacing) {
    const uint32_t packed = queue->packed;
    bb_slot *slots = queue->items;
    const int32_t front = queue->head - queue->travel;
    for (uint32_t i = first; i < packed; i++) {
        slots[i].place = (uint16_t)(front - (int32_t)i * spacing);
    }
}

static inline void queue_remove(bb_queue *queue, uint32_t index, int32_t spacing) {
    unpack_from(queue, index + 1, spacing);
    queue->packed = (uint16_t)bb_min(queue->packed, index);
    bb_slots_remove(queue, index);
}

static inline void queue_insert(bb_queue *queue, bb_spot spot, int32_t position, uint16_t kind,
                                int32_t spacing) {
    if (spot.index == 0) {
        unpack_from(queue, 0, spacing);
        queue->head = position;
        queue->packed = 1;
    }
    bb_slots_insert(queue, spot.index, position - queue->travel, kind);
    int32_t limit = position - spacing;
    for (uint32_t i = spot.index + 1; i < queue->count && loose_position(queue, i) > limit; i++) {
        set_position(queue, i, limit);
        limit -= spacing;
    }
}

/* Counts as packed each item that has reached its place in a queue behind `front`. */
BB_HOT void pack_behind(bb_queue *queue, int32_t front, int32_t spacing) {
    uint32_t packed = queue->packed;
    while (packed < queue->count &&
           loose_position(queue, packed) >= front - (int32_t)packed * spacing) {
        packed++;
    }
    queue->packed = (uint16_t)packed;
}

BB_HOT void queue_advance(bb_queue *queue, int32_t distance) {
    queue->head += distance;
    queue->travel = (uint16_t)(queue->travel + distance);
}

/* queue_run_into repeats this as a fast path. */
BB_HOT uint32_t queue_move(bb_queue *queue, int32_t distance, int32_t limit, int32_t spacing) {
    uint32_t standing = 0;
    if (queue->head == limit) {
        pack_behind(queue, limit, spacing);
        standing = queue->packed;
    }
    queue_advance(queue, distance);
    if (queue->head > limit) {
        pack_behind(queue, limit, spacing);
        queue->head = limit;
    }
    return standing;
}

/* A fast path for queue_move over many ticks, when the first item reaches `limit`. Returns how many
 * items stood still for the last `step` of the distance. */
BB_HOT uint32_t queue_run_into(bb_queue *queue, int32_t distance, int32_t step, int32_t limit,
                               int32_t spacing) {
    queue_advance(queue, distance);
    uint32_t packed = queue->packed;
    uint32_t standing = queue->head - limit >= step ? packed : 0;
    for (; packed < queue->count; packed++) {
        const int32_t over = loose_position(queue, packed) - (limit - (int32_t)packed * spacing);
        if (over < 0) {
            break;
        }
        standing += over >= step;
    }
    queue->packed = (uint16_t)packed;
    queue->head = limit;
    return standing;
}

static inline void queue_push_back(bb_queue *queue, int32_t limit, int32_t spacing) {
    queue_move(queue, 0, limit, spacing);
}

static void queue_adopt(bb_queue *queue, int32_t spacing) {
    queue->travel = 0;
    queue->head = queue->items[0].place;
    queue->packed = 1;
    pack_behind(queue, queue->head, spacing);
}

#endif

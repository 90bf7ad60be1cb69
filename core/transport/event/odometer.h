/* The storage of `event`: the belt moves, and the items ride on it.
 *
 * `mark` is an odometer, and a slot holds its item's position less the odometer, modulo 2^16. So
 * moving any distance changes two numbers, yet any item's position is one subtraction away. The
 * first `packed` items are the exception: they follow `head` a spacing apart, and their places are
 * stale. When the head is held, the items that run into them join that count. */
#ifndef BB_TRANSPORT_EVENT_ODOMETER_H
#define BB_TRANSPORT_EVENT_ODOMETER_H

#include "transport/engine/storage.h"

BB_HOT int32_t loose_position(const bb_queue *queue, uint32_t index) {
    return queue->head - (uint16_t)(queue->head - queue->mark - bb_ring_at(queue, index)->place);
}

BB_HOT int32_t position_of(const bb_queue *queue, uint32_t index, int32_t spacing) {
    return index < queue->packed ? queue->head - (int32_t)index * spacing
                                 : loose_position(queue, index);
}

BB_HOT void set_position(bb_queue *queue, uint32_t index, int32_t position) {
    bb_ring_at(queue, index)->place = (uint16_t)(position - queue->mark);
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

static inline bb_spot queue_seek(const bb_queue *queue, int32_t limit, int32_t spacing) {
    if (queue->count == 0 || queue->head < limit) {
        return (bb_spot){0, queue->head};
    }
    const uint32_t span = (uint32_t)(queue->head - limit);
    if (span < (uint32_t)((queue->packed - 1) * spacing)) {
        const uint32_t index = span / (uint32_t)spacing + 1;
        return (bb_spot){index, queue->head - (int32_t)index * spacing};
    }
    /* Guess as if the items were spread evenly, and widen the search from there: most of the ring
     * is not in the cache. The answer is in low..high. */
    uint32_t low = queue->packed;
    uint32_t high = queue->count;
    uint32_t probe = (uint32_t)bb_max(span * high / (uint32_t)(queue->head + 1), low);
    for (uint32_t stride = 1; low < high; stride *= 2) {
        probe = probe - low < high - low ? probe : (low + high) / 2;
        if (loose_position(queue, probe) < limit) {
            high = probe;
            probe -= stride;
        } else {
            low = probe + 1;
            probe += stride;
        }
    }
    return (bb_spot){low, low < queue->count ? loose_position(queue, low) : 0};
}

BB_HOT void queue_drop_first(bb_queue *queue, int32_t spacing) {
    bb_ring_drop_first(queue);
    if (queue->packed > 1) {
        queue->packed--;
        queue->head -= spacing;
    } else {
        queue->head = loose_position(queue, 0);
    }
}

/* Drops the items ahead of `spot`. */
BB_HOT void queue_drop_until(bb_queue *queue, bb_spot spot) {
    queue->first = (uint16_t)bb_ring_wrap(queue, queue->first + spot.index);
    queue->count = (uint16_t)(queue->count - spot.index);
    queue->packed = (uint16_t)(queue->packed > spot.index ? queue->packed - spot.index : 1);
    queue->head = spot.position;
}

static inline void queue_drop_last(bb_queue *queue, int32_t spacing) {
    (void)spacing;
    queue->count--;
    queue->packed = (uint16_t)bb_min(queue->packed, queue->count);
}

BB_HOT void queue_append(bb_queue *queue, int32_t position, uint16_t kind, int32_t spacing) {
    if (queue->count == 0) {
        queue->head = position;
        queue->packed = 0;
    }
    const bool joins =
        queue->packed == queue->count && position == queue->head - queue->count * spacing;
    queue->packed = (uint16_t)(queue->packed + joins);
    bb_ring_append(queue, position - queue->mark, kind);
}

static inline void queue_insert(bb_queue *queue, bb_spot spot, int32_t position, uint16_t kind,
                                int32_t spacing) {
    if (spot.index == 0) {
        for (uint32_t i = 0; i < queue->packed; i++) {
            set_position(queue, i, queue->head - (int32_t)i * spacing);
        }
        queue->head = position;
        queue->packed = 1;
    }
    bb_ring_insert(queue, spot.index, position - queue->mark, kind);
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

BB_HOT void ride(bb_queue *queue, int32_t distance) {
    queue->head += distance;
    queue->mark = (uint16_t)(queue->mark + distance);
}

BB_HOT uint32_t queue_move(bb_queue *queue, int32_t distance, int32_t limit, int32_t spacing) {
    uint32_t standing = 0;
    if (queue->head == limit) {
        pack_behind(queue, limit, spacing);
        standing = queue->packed;
    }
    ride(queue, distance);
    if (queue->head > limit) {
        pack_behind(queue, limit, spacing);
        queue->head = limit;
    }
    return standing;
}

static void queue_adopt(bb_queue *queue, int32_t spacing) {
    queue->mark = 0;
    queue->head = queue->slots[0].place;
    queue->packed = 1;
    pack_behind(queue, queue->head, spacing);
}

#endif

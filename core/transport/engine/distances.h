/* The plainest storage: each item holds its distance from the start of its segment. */
#ifndef BB_TRANSPORT_ENGINE_DISTANCES_H
#define BB_TRANSPORT_ENGINE_DISTANCES_H

#include "transport/engine/storage.h"

enum {
    BB_DISTANCE_BIAS = BB_MAX_SPACING /* a push can leave an item before the start for a moment */
};

BB_HOT int32_t distance_of(const bb_queue *queue, uint32_t index) {
    return queue->items[index].place - BB_DISTANCE_BIAS;
}

BB_HOT void set_distance(bb_queue *queue, uint32_t index, int32_t distance) {
    queue->items[index].place = (uint16_t)(distance + BB_DISTANCE_BIAS);
}

BB_HOT int32_t queue_first(const bb_queue *queue) {
    return distance_of(queue, 0);
}

BB_HOT int32_t queue_last(const bb_queue *queue, int32_t spacing) {
    (void)spacing;
    return distance_of(queue, queue->count - 1U);
}

BB_HOT int32_t queue_behind(const bb_queue *queue, bb_spot spot, int32_t spacing) {
    (void)spacing;
    return distance_of(queue, spot.index + 1);
}

BB_HOT bb_four queue_four(const bb_queue *queue, bb_spot spot, int32_t spacing) {
    (void)spacing;
    return bb_four_places(queue, spot.index) - BB_DISTANCE_BIAS;
}

BB_HOT bb_spot queue_seek(const bb_queue *queue, int32_t limit, uint16_t guess, int32_t spacing) {
    (void)guess, (void)spacing;
    uint32_t low = 0;
    uint32_t high = queue->count;
    while (low < high) {
        const uint32_t middle = (low + high) / 2;
        if (distance_of(queue, middle) < limit) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return (bb_spot){low, low < queue->count ? distance_of(queue, low) : 0};
}

BB_HOT void queue_drop_first(bb_queue *queue, int32_t spacing) {
    (void)spacing;
    bb_slots_drop_first(queue, 1);
}

static inline void queue_drop_last(bb_queue *queue, int32_t spacing) {
    (void)spacing;
    bb_slots_drop_last(queue, 1);
}

BB_HOT void queue_append(bb_queue *queue, int32_t position, uint16_t kind, int32_t spacing) {
    (void)spacing;
    bb_slots_append(queue, position + BB_DISTANCE_BIAS, kind);
}

BB_HOT void push_back_from(bb_queue *queue, uint32_t index, int32_t limit, int32_t spacing) {
    for (; index < queue->count && distance_of(queue, index) > limit; index++) {
        set_distance(queue, index, limit);
        limit -= spacing;
    }
}

static inline void queue_insert(bb_queue *queue, bb_spot spot, int32_t position, uint16_t kind,
                                int32_t spacing) {
    bb_slots_insert(queue, spot.index, position + BB_DISTANCE_BIAS, kind);
    push_back_from(queue, spot.index + 1, position - spacing, spacing);
}

static inline void queue_remove(bb_queue *queue, uint32_t index, int32_t spacing) {
    (void)spacing;
    bb_slots_remove(queue, index);
}

static inline void queue_push_back(bb_queue *queue, int32_t limit, int32_t spacing) {
    push_back_from(queue, 0, limit, spacing);
}

static void queue_adopt(bb_queue *queue, int32_t spacing) {
    (void)spacing;
    for (uint32_t i = 0; i < queue->count; i++) {
        set_distance(queue, i, queue->items[i].place);
    }
}

#endif

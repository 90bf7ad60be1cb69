/* The items of one segment, front first, in a ring. A segment is a stretch of one chain at one
 * speed. Positions count from its start, and an algorithm decides how they are stored. */
#ifndef BB_TRANSPORT_ENGINE_QUEUE_H
#define BB_TRANSPORT_ENGINE_QUEUE_H

#include "base/geometry.h"

/* For the few steps that run once a hand-over, where a call costs as much as the step. */
#define BB_HOT static inline __attribute__((always_inline))

enum {
    BB_LONGEST_SEGMENT = 64000, /* so that a place fits 16 bits, with room to overshoot */
    BB_RECIPROCAL_BITS = 24,
};

typedef struct bb_slot {
    uint16_t place; /* the algorithm's */
    uint16_t kind;
} bb_slot;

typedef struct bb_queue {
    bb_slot *slots;
    int32_t head, mark; /* the algorithm's */
    uint16_t packed;    /* likewise */
    uint16_t first, count;
    uint16_t capacity; /* one more than fit, so the ring never grows */
    uint16_t length, speed;
    uint32_t reciprocal; /* of the speed */
} bb_queue;

/* An item of a queue, or with `index` equal to the count, the place after the last. */
typedef struct bb_spot {
    uint32_t index;
    int32_t position;
} bb_spot;

static inline uint32_t bb_ring_wrap(const bb_queue *queue, uint32_t slot) {
    return slot < queue->capacity ? slot : slot - queue->capacity;
}

static inline bb_slot *bb_ring_at(const bb_queue *queue, uint32_t index) {
    return &queue->slots[bb_ring_wrap(queue, queue->first + index)];
}

static inline void bb_ring_drop_first(bb_queue *queue) {
    queue->first = (uint16_t)bb_ring_wrap(queue, queue->first + 1U);
    queue->count--;
}

static inline void bb_ring_append(bb_queue *queue, int32_t place, uint16_t kind) {
    bb_slot *slot = bb_ring_at(queue, queue->count);
    queue->count++;
    *slot = (bb_slot){(uint16_t)place, kind};
}

/* Shifts whichever side has fewer items. */
static inline void bb_ring_insert(bb_queue *queue, uint32_t index, int32_t place, uint16_t kind) {
    if (index < queue->count - index) {
        queue->first = (uint16_t)bb_ring_wrap(queue, queue->first + queue->capacity - 1U);
        for (uint32_t i = 0; i < index; i++) {
            *bb_ring_at(queue, i) = *bb_ring_at(queue, i + 1);
        }
    } else {
        for (uint32_t i = queue->count; i > index; i--) {
            *bb_ring_at(queue, i) = *bb_ring_at(queue, i - 1);
        }
    }
    queue->count++;
    *bb_ring_at(queue, index) = (bb_slot){(uint16_t)place, kind};
}

/* The ticks that a free item takes to go at least `distance`, which is below 2^17. */
static inline uint32_t bb_ticks_to_go(const bb_queue *queue, int32_t distance) {
    const uint64_t rounded_up = (uint64_t)bb_max(distance, 0) + queue->speed - 1;
    return (uint32_t)(rounded_up * queue->reciprocal >> BB_RECIPROCAL_BITS);
}

#endif

/* Sources that work ahead. While no jam can reach the start of a chain, what its sources will make
 * is settled long before it happens, and a dozen items at one look cost far less than a dozen
 * looks.
 *
 * So an item may be booked: put on the chain early, as far behind its window as it has yet to
 * travel. Reads and totals leave it out until its tick, and an edit, a put or a take cancels it. */
#ifndef BB_TRANSPORT_EVENT_BOOKINGS_H
#define BB_TRANSPORT_EVENT_BOOKINGS_H

#include "transport/event/wakes.h"

enum {
    BB_GOLDEN_STEP = 79 /* round the wheel: however many are taken, they lie evenly spread */
};

BB_HOT uint64_t first_rested(const bb_tap *taps, uint32_t count) {
    uint64_t first = taps[0].next_tick;
    for (uint32_t i = 1; i < count; i++) {
        first = sooner(first, taps[i].next_tick);
    }
    return first;
}

/* The first tap that has rested by `tick`. There is one. */
BB_HOT uint32_t tap_to_draw(const bb_tap *taps, uint32_t count, uint64_t tick) {
    uint32_t chosen = count - 1;
    for (uint32_t i = count - 1; i-- > 0;) {
        chosen = taps[i].next_tick <= tick ? i : chosen;
    }
    return chosen;
}

/* The items at the back of a chain that have yet to be made. */
BB_HOT uint32_t count_booked(const bb_lane *lane, uint64_t tick) {
    if ((lane->flags & BB_LANE_BOOKED) == 0) {
        return 0;
    }
    const bb_bookings *bookings = bb_lane_bookings(lane);
    uint32_t made = bookings->count;
    while (made > 0 && bookings->tick + bookings->items[made - 1].delay > tick) {
        made--;
    }
    return bookings->count - made;
}

/* How many ticks ahead a chain's sources may book: none if anything else feeds it, or if a new item
 * can be ready at once. */
BB_HOT uint64_t booking_horizon(const bb_work *work, const bb_lane *lane) {
    const bb_queue *queue = &lane->front;
    if ((lane->flags & BB_LANE_FED) != 0 || lane->tap_count > UINT8_MAX ||
        is_ready_on_entry(work, queue)) {
        return 0;
    }
    /* Periods end at different ticks, so that lines in step do not all book in one. */
    const uint64_t phase = (uint64_t)(lane - work->lanes) * BB_GOLDEN_STEP;
    const uint64_t period_left = ~(work->tick + phase) % BB_WHEEL_TICKS;
    /* A place must stay within 16 bits of the head. */
    return sooner(period_left, (uint32_t)(UINT16_MAX - queue->head) / BB_MAX_BELT_SPEED);
}

/* Whether one more item has a slot, and would be clear of the start even in a jam. */
BB_HOT bool has_room_to_book(const bb_lane *lane, int32_t spacing) {
    const bb_queue *queue = &lane->front;
    return (lane->flags & BB_LANE_DRAINED) != 0 ? queue->count + 1 < queue->capacity
                                                : (queue->count + 1) * spacing <= queue->length;
}

BB_HOT void note_bookings(bb_work *work, bb_lane *lane, uint32_t made, uint32_t booked) {
    work->totals.made += made;
    work->handovers += made;
    work->checks += made;
    lane->flags &= ~(uint32_t)BB_LANE_BOOKED;
    if (booked > 0) {
        lane->flags |= BB_LANE_BOOKED;
        bb_lane_bookings(lane)->tick = work->tick;
        bb_lane_bookings(lane)->count = (uint8_t)booked;
    }
}

/* Runs the sources of a chain with BB_LANE_TAPS for this tick and as far ahead as it may, and
 * returns the ticks until the next look. The chain is up to date and holds an item, which is nearer
 * than any ghost. Its earlier bookings are past, since no look comes before there is room behind
 * them. */
BB_HOT uint64_t make_and_book(bb_work *work, bb_lane *lane, uint32_t tap_count) {
    bb_queue *queue = &lane->front;
    bb_tap *taps = bb_lane_taps(lane);
    bb_booking *bookings = bb_lane_bookings(lane)->items;
    const int32_t spacing = work->spacing;
    const uint64_t now = work->tick;
    const uint64_t horizon = booking_horizon(work, lane);
    int32_t room = room_behind(queue, spacing);
    uint32_t made = 0;
    uint32_t booked = 0;
    uint64_t delay = 0;
    for (;; made++) {
        delay = later(wait_for_tick(work, first_rested(taps, tap_count)),
                      ticks_to_go(work, queue, bb_max(-room, 0)));
        if (delay > 0 &&
            (delay > horizon || booked == BB_MOST_BOOKINGS || !has_room_to_book(lane, spacing))) {
            break;
        }
        const uint32_t number = tap_to_draw(taps, tap_count, now + delay);
        bb_tap *tap = &taps[number];
        if (delay > 0) {
            bookings[booked++] = (bb_booking){(uint8_t)delay, (uint8_t)number,
                                              (uint8_t)wait_for_tick(work, tap->next_tick)};
        }
        tap->next_tick = now + delay + tap->every;
        const int32_t high = spacing - 1 - (int32_t)delay * queue->speed;
        room = queue_follow(queue, room, high, tap->kind) - spacing;
    }
    note_bookings(work, lane, made, booked);
    return is_full(lane, spacing) ? await_take(lane) : delay;
}

/* Takes back the items that have yet to be made. */
static inline void before_call(bb_work *work, uint32_t chain) {
    catch_up(work, chain);
    bb_lane *lane = &work->lanes[chain];
    for (uint32_t left = count_booked(lane, work->tick); left > 0; left--) {
        bb_bookings *bookings = bb_lane_bookings(lane);
        const bb_booking last = bookings->items[--bookings->count];
        bb_lane_taps(lane)[last.tap].next_tick = bookings->tick + last.rested;
        queue_drop_last(&lane->front, work->spacing);
        work->totals.made--;
        work->handovers--;
        wake_sources(share_of(work), chain, 1);
    }
}

#endif

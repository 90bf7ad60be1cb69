/* Items that sources make ahead of time. While no jam can reach the start of a chain, what its
 * sources will make is known long before, and a dozen items in one visit cost far less than a dozen
 * visits.
 *
 * Such an item is stored behind the start of the chain, by as far as the belt will move before it
 * is due. Reads and totals leave it out until then, and an edit or a save cancels it. So does an
 * arm or a game that inserts an item, or reaches near the start. */
#ifndef BB_TRANSPORT_EVENT_MADE_AHEAD_H
#define BB_TRANSPORT_EVENT_MADE_AHEAD_H

#include "transport/event/rescheduling.h"

enum {
    BB_MOST_MADE_AHEAD = 18, /* so that a bb_early_items fills a cache line */
    BB_STAGGER_STEP = 79     /* near 128 / golden ratio, so its multiples spread evenly */
};

/* How to cancel an item that was made ahead. Ticks count from bb_early_items.tick. */
typedef struct bb_early_item {
    uint8_t delay;         /* until the item is due */
    uint8_t timer;         /* the index of its source on the chain */
    uint8_t old_next_tick; /* what that timer held before */
} bb_early_item;

typedef struct bb_early_items {
    uint64_t tick;
    uint8_t count;
    bb_early_item items[BB_MOST_MADE_AHEAD];
} bb_early_items;

/* A chain that has sources keeps these just after its timers. */
static inline bb_early_items *bb_lane_early_items(const bb_lane *lane) {
    return (void *)(bb_lane_timers(lane) + lane->timer_count);
}

BB_HOT uint64_t earliest_tick(const bb_source_timer *timers, uint32_t count) {
    uint64_t first = timers[0].next_tick;
    for (uint32_t i = 1; i < count; i++) {
        first = sooner(first, timers[i].next_tick);
    }
    return first;
}

/* Returns the first source that may make an item at `tick`. The caller knows that one may. */
BB_HOT uint32_t first_due_timer(const bb_source_timer *timers, uint32_t count, uint64_t tick) {
    uint32_t chosen = count - 1;
    for (uint32_t i = count - 1; i-- > 0;) {
        chosen = timers[i].next_tick <= tick ? i : chosen;
    }
    return chosen;
}

/* Counts the items at the back of a chain that are not yet due at `tick`. */
BB_HOT uint32_t count_made_ahead(const bb_lane *lane, uint64_t tick) {
    if (!has_flag(lane, BB_EVENT_MADE_AHEAD)) {
        return 0;
    }
    const bb_early_items *early = bb_lane_early_items(lane);
    uint32_t made = early->count;
    while (made > 0 && early->tick + early->items[made - 1].delay > tick) {
        made--;
    }
    return early->count - made;
}

/* Returns how many ticks ahead a chain's sources may work. That is 0 if anything else feeds the
 * chain, or if a new item can be ready to leave at once. */
BB_HOT uint64_t most_ticks_ahead(const bb_work *work, const bb_lane *lane) {
    const bb_queue *queue = &lane->front;
    if ((lane->flags & BB_LANE_FED) != 0 || has_flag(lane, BB_EVENT_NEVER_AHEAD) ||
        lane->timer_count > UINT8_MAX || is_ready_on_entry(work, queue)) {
        return 0;
    }
    /* Chains are staggered, so that identical lines do not all do this work in one tick. */
    const uint64_t phase = (uint64_t)(lane - work->lanes) * BB_STAGGER_STEP;
    const uint64_t period_left = ~(work->tick + phase) % BB_WHEEL_TICKS;
    /* A place must stay within 16 bits of the head. */
    return sooner(period_left, (uint32_t)(UINT16_MAX - queue->head) / BB_MAX_BELT_SPEED);
}

/* Whether one more item has a slot, and would be clear of the start even in a jam. */
BB_HOT bool has_room_to_make_ahead(const bb_lane *lane, int32_t spacing) {
    const bb_queue *queue = &lane->front;
    return has_flag(lane, BB_EVENT_DRAINED) ? queue->count + 1 < queue->capacity
                                            : (queue->count + 1) * spacing <= queue->length;
}

BB_HOT void record_made(bb_work *work, bb_lane *lane, uint32_t made, uint32_t made_ahead) {
    work->totals.made += made;
    work->handovers += made;
    work->checks += made;
    set_flag(lane, BB_EVENT_MADE_AHEAD, made_ahead > 0);
    if (made_ahead > 0) {
        bb_lane_early_items(lane)->tick = work->tick;
        bb_lane_early_items(lane)->count = (uint8_t)made_ahead;
    }
}

static inline bb_kinds kinds_made(const bb_source_timer *timers, uint32_t count) {
    bb_kinds kinds = 0;
    for (uint32_t i = 0; i < count; i++) {
        kinds |= kind_bit(timers[i].kind);
    }
    return kinds;
}

/* A fast path for run_source (engine/handovers.h), on a chain with BB_LANE_SOURCES_AT_START. It
 * makes this tick's item and as many later ones as it may, and returns the ticks until the next
 * visit. The chain is up to date and holds an item, so the departed item cannot be in the way. All
 * that was made ahead before is due by now, since no visit comes until there is room behind it. */
BB_HOT uint64_t make_now_and_ahead(bb_work *work, bb_lane *lane, uint32_t timer_count) {
    bb_queue *queue = &lane->front;
    bb_source_timer *timers = bb_lane_timers(lane);
    bb_early_item *early = bb_lane_early_items(lane)->items;
    const int32_t spacing = work->spacing;
    const uint64_t now = work->tick;
    const uint64_t horizon = most_ticks_ahead(work, lane);
    int32_t room = room_behind(queue, spacing);
    uint32_t made = 0;
    uint32_t made_ahead = 0;
    uint64_t delay = 0;
    for (;; made++) {
        delay = later(wait_for_tick(work, earliest_tick(timers, timer_count)),
                      ticks_to_go(work, queue, bb_max(-room, 0)));
        if (delay > 0 && (delay > horizon || made_ahead == BB_MOST_MADE_AHEAD ||
                          !has_room_to_make_ahead(lane, spacing))) {
            break;
        }
        const uint32_t number = first_due_timer(timers, timer_count, now + delay);
        bb_source_timer *timer = &timers[number];
        if (delay > 0) {
            early[made_ahead++] = (bb_early_item){(uint8_t)delay, (uint8_t)number,
                                                  (uint8_t)wait_for_tick(work, timer->next_tick)};
        }
        timer->next_tick = now + delay + timer->every;
        const int32_t high = spacing - 1 - (int32_t)delay * queue->speed;
        room = queue_follow(queue, room, high, timer->kind) - spacing;
    }
    record_made(work, lane, made, made_ahead);
    if (BB_SELDOM(lane->flags & BB_LANE_AWAITS_SUPPLY) && made > 0) {
        wake_for_supply(work, lane, kinds_made(timers, timer_count));
    }
    return is_full(lane, spacing) ? await_take(lane) : delay;
}

/* Catches a chain up, and cancels the items that are not yet due. */
static inline void cancel_made_ahead(bb_work *work, uint32_t chain) {
    catch_up(work, chain);
    bb_lane *lane = &work->lanes[chain];
    for (uint32_t left = count_made_ahead(lane, work->tick); left > 0; left--) {
        bb_early_items *early = bb_lane_early_items(lane);
        const bb_early_item last = early->items[--early->count];
        bb_lane_timers(lane)[last.timer].next_tick = early->tick + last.old_next_tick;
        queue_drop_last(&lane->front, work->spacing);
        work->totals.made--;
        work->handovers--;
        schedule_sources(worker_of(work), chain, 1);
    }
}

BB_NOINLINE void stop_making_ahead(bb_work *work, uint32_t chain) {
    set_flag(&work->lanes[chain], BB_EVENT_NEVER_AHEAD, true);
    cancel_made_ahead(work, chain);
    note_start_cleared(work, chain);
}

BB_HOT void before_insert(bb_work *work, uint32_t chain) {
    if (BB_SELDOM(!has_flag(&work->lanes[chain], BB_EVENT_NEVER_AHEAD))) {
        stop_making_ahead(work, chain);
    }
}

BB_HOT void before_pick(bb_work *work, uint32_t chain, int64_t low, int64_t high) {
    bb_lane *lane = &work->lanes[chain];
    if (is_near_start(work, low)) {
        before_insert(work, chain);
    }
    if (high + lane->front.speed < lane->front.length) {
        catch_up_start(work, lane);
    } else {
        catch_up(work, chain);
    }
}

#endif

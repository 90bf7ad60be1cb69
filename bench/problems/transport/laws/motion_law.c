/* The margins here are wider than this project's rule needs, so that another design of hand-over
 * can keep the law too. */
#include "problems/transport/laws/motion_law.h"

#include "internal/geometry.h"

/* The items after the tick, from number `first` on. On a loop, positions run on past its ends. */
typedef struct new_items {
    const chain_tick *tick;
    size_t first;
    int64_t lap;
    size_t pushers; /* entries that may push items back */
} new_items;

bool has_exit(const bb_chain_info *chain) {
    return chain->sink != UINT32_MAX || chain->building != UINT32_MAX ||
           chain->end == BB_END_SIDE_LOAD || chain->end == BB_END_SPLITTER;
}

static int64_t furthest_reach(const chain_tick *tick, const chain_item *item) {
    return item->position + stretch_at(tick->chain, item->position)->speed;
}

bool first_could_leave(const chain_tick *tick) {
    const bb_chain_info *info = &tick->chain->info;
    return tick->before.count > 0 && has_exit(info) &&
           furthest_reach(tick, tick->before.items) + tick->input->spacing >= info->length;
}

static chain_item new_item(const new_items *items, size_t index) {
    const item_slice *after = &items->tick->after;
    const size_t number = items->first + index;
    chain_item item = after->items[number % after->count];
    item.position +=
        (items->lap - (int64_t)(number / after->count)) * items->tick->chain->info.length;
    return item;
}

/* A push moves an item back no further than it must, so it ends a spacing behind another. */
static bool may_have_been_pushed(const new_items *items, size_t index) {
    const chain_tick *tick = items->tick;
    if (items->pushers == 0 || (index == 0 && tick->chain->info.end != BB_END_LOOP)) {
        return false;
    }
    const int64_t ahead =
        index > 0 ? new_item(items, index - 1).position
                  : new_item(items, tick->after.count - 1).position + tick->chain->info.length;
    return ahead - new_item(items, index).position == tick->input->spacing;
}

/* Tells whether an item here could just have been put in. With several pushes in a tick, a new item
 * can be taken for an old one, which leaves the unpaired item at the back of the queue. */
static bool may_be_new(const new_items *items, int64_t position) {
    const chain_tick *tick = items->tick;
    const bb_chain_info *info = &tick->chain->info;
    for (size_t i = 0; i < tick->chain->entry_count; i++) {
        int64_t apart = bb_abs(position - tick->chain->entries[i]);
        if (info->end == BB_END_LOOP) {
            apart = bb_min(apart % info->length, info->length - apart % info->length);
        }
        if (apart <= tick->input->spacing + BB_MAX_BELT_SPEED || items->pushers > 1) {
            return true;
        }
    }
    return false;
}

static motion violation_at(const chain_tick *tick, motion motion, int64_t position,
                           const char *what) {
    const int64_t length = tick->chain->info.length;
    motion.position = position - bb_floor_div(position, length) * length;
    motion.violation = what;
    return motion;
}

/* Returns why a new item within the old one's reach cannot be that item, or NULL if it can. */
static const char *mismatch(const new_items *items, const chain_item *old, size_t index) {
    const chain_item new = new_item(items, index);
    if (new.position < old->position - items->tick->input->spacing *(int64_t)items->pushers ||
        (new.position < old->position && !may_have_been_pushed(items, index))) {
        return "has moved backward without a push, or vanished";
    }
    return new.kind != old->kind ? "has changed its kind, or its place in the order" : NULL;
}

/* Pairs each old item with the first new one that it could be. If any pairing works, this does. */
static motion pair_up(const new_items *items, bool first_left) {
    const chain_tick *tick = items->tick;
    motion motion = {.first_left = first_left, .paired = 0};
    size_t old = first_left;
    size_t arrivals = 0;
    const char *reason = NULL; /* why the old item has no partner so far */
    bool pushed = false;
    for (size_t index = 0; index < tick->after.count; index++) {
        const int64_t position = new_item(items, index).position;
        const chain_item *unpaired = &tick->before.items[old];
        if (old < tick->before.count && position <= furthest_reach(tick, unpaired)) {
            const char *why_not = mismatch(items, unpaired, index);
            if (why_not == NULL) {
                pushed |= position < unpaired->position;
                motion.paired = ++old - first_left;
                reason = NULL;
                continue;
            }
            reason = reason != NULL ? reason : why_not;
        }
        if (++arrivals > tick->chain->entry_count || !may_be_new(items, position)) {
            return reason != NULL ? violation_at(tick, motion, unpaired->position, reason)
                                  : violation_at(tick, motion, position,
                                                 "has outrun its belt, or come from nowhere");
        }
    }
    if (old < tick->before.count) {
        return violation_at(tick, motion, tick->before.items[old].position,
                            reason != NULL ? reason : "has outrun its belt, or vanished");
    }
    return pushed && arrivals == 0
               ? violation_at(tick, motion, tick->before.items[0].position,
                              "or one behind it has moved backward, though none was put in")
               : motion;
}

static motion better_of(motion a, motion b) {
    return a.violation == NULL || (b.violation != NULL && a.paired >= b.paired) ? a : b;
}

/* The pairing starts at the first new item that the first old one could reach. Pushes can bring the
 * last old items back past there, so it may have to start a few further on. */
static motion explain_loop(new_items items) {
    const chain_tick *tick = items.tick;
    const int64_t reach = furthest_reach(tick, tick->before.items);
    items.lap = 1;
    while (new_item(&items, 0).position > reach) {
        items.first++;
    }
    motion best = pair_up(&items, false);
    for (size_t i = 0; i < items.pushers && best.violation != NULL; i++) {
        items.first++;
        best = better_of(best, pair_up(&items, false));
    }
    return best;
}

motion explain_motion(const chain_tick *tick) {
    const bool pushes = tick->input->insertion == BB_INSERT_PUSH;
    const new_items items = {.tick = tick, .pushers = pushes ? tick->chain->mid_belt_entries : 0};
    if (tick->chain->info.end == BB_END_LOOP && tick->before.count > 0 && tick->after.count > 0) {
        return explain_loop(items);
    }
    const motion stayed = pair_up(&items, false);
    return stayed.violation != NULL && first_could_leave(tick)
               ? better_of(pair_up(&items, true), stayed)
               : stayed;
}

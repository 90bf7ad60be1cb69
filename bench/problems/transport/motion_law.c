/* The margins here are wider than this project's rule needs, so that another design of hand-over
 * can keep the law too. */
#include "problems/transport/motion_law.h"

#include "internal/geometry.h"

/* The new riders from some place on; round a loop, positions run on past its ends. */
typedef struct lineup {
    const chain_tick *tick;
    size_t first;
    int64_t lap;
    size_t pushers; /* entries that may push items back */
} lineup;

bool has_exit(const bb_chain_info *chain) {
    return chain->sink != UINT32_MAX || chain->building != UINT32_MAX ||
           chain->end == BB_END_SIDE_LOAD || chain->end == BB_END_SPLITTER;
}

static int64_t furthest_reach(const chain_tick *tick, const rider *rider) {
    return rider->position + stretch_at(tick->chain, rider->position)->speed;
}

bool first_could_leave(const chain_tick *tick) {
    const bb_chain_info *info = &tick->chain->info;
    return tick->before.count > 0 && has_exit(info) &&
           furthest_reach(tick, tick->before.riders) + tick->input->spacing >= info->length;
}

static rider new_rider(const lineup *lineup, size_t index) {
    const convoy *after = &lineup->tick->after;
    const size_t number = lineup->first + index;
    rider rider = after->riders[number % after->count];
    rider.position +=
        (lineup->lap - (int64_t)(number / after->count)) * lineup->tick->chain->info.length;
    return rider;
}

/* A push moves an item back no further than it must, so it ends a spacing behind another. */
static bool may_have_been_pushed(const lineup *lineup, size_t index) {
    const chain_tick *tick = lineup->tick;
    if (lineup->pushers == 0 || (index == 0 && tick->chain->info.end != BB_END_LOOP)) {
        return false;
    }
    const int64_t ahead =
        index > 0 ? new_rider(lineup, index - 1).position
                  : new_rider(lineup, tick->after.count - 1).position + tick->chain->info.length;
    return ahead - new_rider(lineup, index).position == tick->input->spacing;
}

/* With several pushes in a tick, a new item can pass for an old one, and the odd one out is then
 * at the back of the queue. */
static bool may_be_new(const lineup *lineup, int64_t position) {
    const chain_tick *tick = lineup->tick;
    const bb_chain_info *info = &tick->chain->info;
    for (size_t i = 0; i < tick->entries.count; i++) {
        int64_t apart = bb_abs(position - tick->entries.entries[i].place.position);
        if (info->end == BB_END_LOOP) {
            apart = bb_min(apart % info->length, info->length - apart % info->length);
        }
        if (apart <= tick->input->spacing + BB_MAX_BELT_SPEED || lineup->pushers > 1) {
            return true;
        }
    }
    return false;
}

static motion breach_at(const chain_tick *tick, motion motion, int64_t position, const char *what) {
    const int64_t length = tick->chain->info.length;
    motion.position = position - bb_floor_div(position, length) * length;
    motion.breach = what;
    return motion;
}

/* Why the new rider, which is not beyond the old one's reach, cannot be it; or NULL. */
static const char *mismatch(const lineup *lineup, const rider *old, size_t index) {
    const rider new = new_rider(lineup, index);
    if (new.position < old->position - lineup->tick->input->spacing *(int64_t)lineup->pushers ||
        (new.position < old->position && !may_have_been_pushed(lineup, index))) {
        return "has moved backward without a push, or vanished";
    }
    return new.kind != old->kind ? "has changed its kind, or its place in the order" : NULL;
}

/* Pairs each old rider with the first new one that it could be. If any pairing works, that does. */
static motion pair_up(const lineup *lineup, bool first_left) {
    const chain_tick *tick = lineup->tick;
    motion motion = {.first_left = first_left, .paired = 0};
    size_t old = first_left;
    size_t arrivals = 0;
    const char *reason = NULL; /* why the old rider has found no partner so far */
    bool pushed = false;
    for (size_t index = 0; index < tick->after.count; index++) {
        const int64_t position = new_rider(lineup, index).position;
        const rider *candidate = &tick->before.riders[old];
        if (old < tick->before.count && position <= furthest_reach(tick, candidate)) {
            const char *answer_check = mismatch(lineup, candidate, index);
            if (answer_check == NULL) {
                pushed |= position < candidate->position;
                motion.paired = ++old - first_left;
                reason = NULL;
                continue;
            }
            reason = reason != NULL ? reason : answer_check;
        }
        if (++arrivals > tick->entries.count || !may_be_new(lineup, position)) {
            return reason != NULL ? breach_at(tick, motion, candidate->position, reason)
                                  : breach_at(tick, motion, position,
                                              "has outrun its belt, or come from nowhere");
        }
    }
    if (old < tick->before.count) {
        return breach_at(tick, motion, tick->before.riders[old].position,
                         reason != NULL ? reason : "has outrun its belt, or vanished");
    }
    return pushed && arrivals == 0
               ? breach_at(tick, motion, tick->before.riders[0].position,
                           "or one behind it has moved backward, though none was put in")
               : motion;
}

static motion better_of(motion a, motion b) {
    return a.breach == NULL || (b.breach != NULL && a.paired >= b.paired) ? a : b;
}

/* The lineup starts at the first new rider that the first old one could reach. Pushes can bring the
 * last old riders back past there, so it may have to start a few further on. */
static motion explain_loop(lineup lineup) {
    const chain_tick *tick = lineup.tick;
    const int64_t reach = furthest_reach(tick, tick->before.riders);
    lineup.lap = 1;
    while (new_rider(&lineup, 0).position > reach) {
        lineup.first++;
    }
    motion best = pair_up(&lineup, false);
    for (size_t i = 0; i < lineup.pushers && best.breach != NULL; i++) {
        lineup.first++;
        best = better_of(best, pair_up(&lineup, false));
    }
    return best;
}

motion explain_motion(const chain_tick *tick) {
    lineup lineup = {.tick = tick};
    for (size_t i = 0; i < tick->entries.count; i++) {
        lineup.pushers +=
            tick->entries.entries[i].mid_belt && tick->input->insertion == BB_INSERT_PUSH;
    }
    if (tick->chain->info.end == BB_END_LOOP && tick->before.count > 0 && tick->after.count > 0) {
        return explain_loop(lineup);
    }
    const motion stayed = pair_up(&lineup, false);
    return stayed.breach != NULL && first_could_leave(tick)
               ? better_of(pair_up(&lineup, true), stayed)
               : stayed;
}

/* What the phases have in common. A visit reads several things that lie far apart in memory, each
 * found through the one before. So a phase takes its list a batch at a time, and goes over the
 * batch once for each of those steps, prefetching what the next will read. Then the cache misses
 * overlap. */
#ifndef BB_TRANSPORT_EVENT_BATCH_H
#define BB_TRANSPORT_EVENT_BATCH_H

#include "transport/event/rescheduling.h"

enum {
    BB_MOST_VISITS = 2 * BB_BATCH /* prepared at once; one entry may lead to several */
};

/* Turns an alarm off and returns true if it is set for this tick. Otherwise the entry is stale. An
 * alarm that another worker owns is not read, since that would be a data race. */
BB_HOT bool clear_if_due(bb_worker *worker, uint8_t owner, uint8_t *alarm) {
    if (BB_SELDOM(owner != worker->number || *alarm != bb_alarm_in(&worker->work, 0))) {
        return false;
    }
    *alarm = 0;
    return true;
}

/* Returns the ticks until an alarm, or BB_NEVER if it is off or is being served now. It does not
 * branch, since which alarms are due is erratic. */
BB_HOT uint64_t wait_unless_due(uint8_t alarm, uint8_t now, bool is_due) {
    return (uint32_t)(alarm - now) % BB_WHEEL_TICKS | -(uint64_t)(is_due | (alarm == 0));
}

/* Lists the chains of a batch whose `alarm` is due, and returns their number. */
BB_HOT size_t list_due_chains(bb_worker *worker, const bb_batch *batch, size_t alarm,
                              uint32_t due[BB_BATCH]) {
    size_t count = 0;
    for (uint32_t i = 0; i < batch->count; i++) {
        bb_lane *lane = &worker->work.lanes[batch->entries[i]];
        due[count] = batch->entries[i];
        count += clear_if_due(worker, event_lane(lane)->owner, &event_lane(lane)->alarms[alarm]);
    }
    return count;
}

/* The chains of a batch that have joints, and so have more memory to prefetch. */
typedef struct bb_jointed {
    size_t count;
    uint32_t chains[BB_MOST_VISITS];
} bb_jointed;

BB_HOT void note_if_jointed(const bb_work *work, bb_jointed *jointed, uint32_t chain) {
    jointed->chains[jointed->count] = chain;
    jointed->count += (work->lanes[chain].flags & BB_LANE_JOINTED) != 0 ? 1 : 0;
}

BB_NOINLINE void catch_up_together(bb_work *work, const bb_jointed *jointed) {
    const bb_lane_extra *extras = work->belts->extras;
    for (size_t i = 0; i < jointed->count; i++) {
        __builtin_prefetch(&extras[jointed->chains[i]].segments[1]);
    }
    for (size_t i = 0; i < jointed->count; i++) {
        bb_fetch_back(bb_rear_queue(&extras[jointed->chains[i]]));
    }
    for (size_t i = 0; i < jointed->count; i++) {
        catch_up_slowly(work, &work->lanes[jointed->chains[i]]);
    }
}

#endif

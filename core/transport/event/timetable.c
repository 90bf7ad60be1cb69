#include "transport/event/timetable.h"

#include "base/memory.h"

enum {
    FIRST_LIST_SIZE = 64
};

bool bb_timetable_create(bb_belts *belts) {
    const bb_allocator *allocator = &belts->options.allocator;
    bb_timetable *plan = bb_allocate(allocator, 1, sizeof *plan);
    belts->plan = plan;
    if (plan == NULL) {
        return false;
    }
    /* on_handover is promised the stepping thread. */
    const uint32_t threads = belts->work.reports ? 1 : belts->options.threads;
    const size_t buildings = belts->topology.input.building_count;
    plan->building_alarms = bb_allocate(allocator, buildings, sizeof(bb_alarm));
    plan->shares = bb_allocate(allocator, threads, sizeof *plan->shares);
    if (plan->building_alarms == NULL || plan->shares == NULL) {
        return false;
    }
    plan->share_count = threads;
    for (uint32_t i = 0; i < threads; i++) {
        plan->shares[i].work = (bb_work){
            .belts = belts, .spacing = belts->work.spacing, .reports = belts->work.reports};
        plan->shares[i].phase = BB_PHASE_COUNT;
        plan->shares[i].number = (uint8_t)i;
        for (uint32_t speed = 1; speed <= BB_MAX_BELT_SPEED; speed++) {
            plan->shares[i].reciprocals[speed] = (1U << BB_RECIPROCAL_BITS) / speed + 1;
        }
    }
    plan->pool = bb_thread_pool_create(allocator, threads);
    return plan->pool != NULL;
}

void bb_timetable_destroy(bb_belts *belts) {
    const bb_allocator *allocator = &belts->options.allocator;
    bb_timetable *plan = belts->plan;
    if (plan == NULL) {
        return;
    }
    bb_thread_pool_destroy(plan->pool);
    for (bb_share *share = plan->shares; share != NULL && share < plan->shares + plan->share_count;
         share++) {
        for (uint32_t phase = 0; phase < BB_PHASE_COUNT; phase++) {
            for (uint32_t i = 0; i < BB_WHEEL_TICKS; i++) {
                bb_release(allocator, share->wheel[phase][i].entries);
            }
            for (uint32_t i = 0; i < share->spare_counts[phase]; i++) {
                bb_release(allocator, share->spares[phase][i].entries);
            }
        }
    }
    bb_release(allocator, plan->shares);
    bb_release(allocator, plan->building_alarms);
    bb_release(allocator, plan->splitter_alarms);
    bb_release(allocator, plan->claimed.values);
    bb_release(allocator, plan->linked.values);
    bb_release(allocator, plan);
}

bool bb_make_room_in_list(bb_share *share, bb_phase phase, bb_due_list *list) {
    if (list->entries == NULL && share->spare_counts[phase] > 0) {
        *list = share->spares[phase][--share->spare_counts[phase]];
        return true;
    }
    const bb_allocator *allocator = &share->work.belts->options.allocator;
    const size_t count = list->entries != NULL ? (size_t)(list->end - list->entries) : 0;
    const size_t capacity = count + count / 2 + FIRST_LIST_SIZE;
    uint32_t *entries = bb_allocate(allocator, capacity + BB_LOOK_FAR, sizeof *entries);
    if (entries == NULL) {
        share->out_of_memory = true;
        return false;
    }
    if (list->entries != NULL) {
        memcpy(entries, list->entries, count * sizeof *entries);
        bb_release(allocator, list->entries);
    }
    *list = (bb_due_list){entries + count, entries + capacity, entries, 0};
    return true;
}

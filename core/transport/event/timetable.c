#include "transport/event/timetable.h"

#include "internal/memory.h"

enum {
    LEAST_BATCHES = 16 /* in a block */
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
        while (share->blocks != NULL) {
            void **block = share->blocks;
            share->blocks = *block;
            bb_release(allocator, block);
        }
    }
    bb_release(allocator, plan->shares);
    bb_release(allocator, plan->building_alarms);
    bb_release(allocator, plan->claimed.values);
    bb_release(allocator, plan->linked.values);
    bb_release(allocator, plan);
}

bool bb_add_spare_batches(bb_share *share) {
    const size_t count = share->batch_count / 8 + LEAST_BATCHES;
    void **block = bb_allocate(&share->work.belts->options.allocator, 1,
                               count * sizeof(bb_batch) + BB_CACHE_LINE);
    if (block == NULL) {
        share->out_of_memory = true;
        return false;
    }
    *block = share->blocks;
    share->blocks = block;
    share->batch_count += count;
    bb_batch *batches = (void *)((char *)block + BB_CACHE_LINE - (uintptr_t)block % BB_CACHE_LINE);
    for (size_t i = count; i-- > 0;) {
        batches[i].next = share->spares;
        share->spares = &batches[i];
    }
    return true;
}

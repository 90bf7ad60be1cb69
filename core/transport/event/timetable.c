#include "transport/event/timetable.h"

#include "internal/memory.h"

enum {
    LEAST_BATCHES = 16 /* in a block */
};

bool bb_timetable_create(bb_belts *belts) {
    const bb_allocator *allocator = &belts->options.allocator;
    bb_timetable *timetable = timetable_of(belts);
    /* on_handover is promised the stepping thread. */
    const uint32_t threads = belts->work.reports ? 1 : belts->options.threads;
    timetable->workers = bb_allocate(allocator, threads, sizeof *timetable->workers);
    if (timetable->workers == NULL) {
        return false;
    }
    timetable->worker_count = threads;
    for (uint32_t i = 0; i < threads; i++) {
        timetable->workers[i].work = (bb_work){.belts = belts,
                                               .tick = belts->work.tick,
                                               .spacing = belts->work.spacing,
                                               .reports = belts->work.reports};
        timetable->workers[i].phase = BB_PHASE_COUNT;
        timetable->workers[i].number = (uint8_t)i;
        for (uint32_t speed = 1; speed <= BB_MAX_BELT_SPEED; speed++) {
            timetable->workers[i].reciprocals[speed] = (1U << BB_RECIPROCAL_BITS) / speed + 1;
        }
    }
    timetable->pool = bb_thread_pool_create(allocator, threads);
    return timetable->pool != NULL;
}

void bb_timetable_destroy(bb_belts *belts) {
    const bb_allocator *allocator = &belts->options.allocator;
    bb_timetable *timetable = timetable_of(belts);

    bb_thread_pool_destroy(timetable->pool);
    for (bb_worker *worker = timetable->workers;
         worker != NULL && worker < timetable->workers + timetable->worker_count; worker++) {
        while (worker->blocks != NULL) {
            void **block = worker->blocks;
            worker->blocks = *block;
            bb_release(allocator, block);
        }
    }
    bb_release(allocator, timetable->workers);
    bb_release(allocator, timetable->building_alarms);
    bb_release(allocator, timetable->claimed.values);
    bb_release(allocator, timetable->linked.values);
}

bool bb_add_spare_batches(bb_worker *worker) {
    const size_t count = worker->batch_count / 8 + LEAST_BATCHES;
    void **block = bb_allocate(&worker->work.belts->options.allocator, 1,
                               count * sizeof(bb_batch) + BB_CACHE_LINE);
    if (block == NULL) {
        worker->out_of_memory = true;
        return false;
    }
    *block = worker->blocks;
    worker->blocks = block;
    worker->batch_count += count;
    bb_batch *batches = (void *)((char *)block + BB_CACHE_LINE - (uintptr_t)block % BB_CACHE_LINE);
    for (size_t i = count; i-- > 0;) {
        batches[i].next = worker->spares;
        worker->spares = &batches[i];
    }
    return true;
}

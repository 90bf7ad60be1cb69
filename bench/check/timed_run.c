#include "check/timed_run.h"

#include "check/external_algorithm.h"
#include "scenario/schedule.h"
#include "util/heap.h"
#include "util/stopwatch.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>

typedef struct memory_count {
    atomic_size_t live, peak;
} memory_count;

typedef union block_header {
    size_t size;
    max_align_t alignment;
} block_header;

static void count_change(memory_count *count, size_t old_size, size_t new_size) {
    const size_t live = atomic_fetch_add(&count->live, new_size - old_size) + new_size - old_size;
    size_t peak = atomic_load(&count->peak);
    while (live > peak && !atomic_compare_exchange_weak(&count->peak, &peak, live)) {
    }
}

static void *resize_counted(void *context, void *block, size_t size) {
    block_header *header = block != NULL ? (block_header *)block - 1 : NULL;
    const size_t old_size = header != NULL ? header->size : 0;
    if (size == 0) {
        free(header);
        count_change(context, old_size, 0);
        return NULL;
    }
    header = size <= SIZE_MAX - sizeof *header ? realloc(header, sizeof *header + size) : NULL;
    if (header == NULL) {
        return NULL;
    }
    header->size = size;
    count_change(context, old_size, size);
    return header + 1;
}

static bool is_peer(const problem *problem, const bb_algorithm *algorithm) {
    for (size_t i = 0; problem->peers != NULL && problem->peers[i] != NULL; i++) {
        if (problem->peers[i] == algorithm) {
            return true;
        }
    }
    return false;
}

/* A peer's library calls malloc itself, and keeps its pools until it is destroyed. So its share of
 * the peak is what the heap then gets back, less our own blocks. Returns 0 if that is not known. */
static uint64_t destroy_and_count_peer(bb_simulation *simulation, memory_count *count) {
    const size_t counted = atomic_load(&count->live);
    const size_t before = heap_in_use();
    bb_destroy(simulation);
    const size_t after = heap_in_use();
    return before > after + counted ? atomic_load(&count->peak) + before - after - counted : 0;
}

static bb_status run_batch(const scenario *scenario, bb_simulation *simulation, bool by_cpu,
                           timed_run *run) {
    stopwatch watch = start_stopwatch(by_cpu);
    const bb_status status = step_scenario(scenario, simulation, scenario->ticks);
    const int64_t lap_ns = end_lap(&watch);
    run->ticks_ns = (int64_t)with_other_threads(&watch, (double)lap_ns, 0);
    return status;
}

static bb_status run_ticks(const scenario *scenario, frame_loop *loop, bb_simulation *simulation,
                           bool by_cpu, timed_run *run) {
    bb_status status = step_scenario(scenario, simulation, scenario->warmup);
    if (status != BB_OK) {
        return status;
    }
    run->before = bb_read_counters(simulation);
    status = loop != NULL ? run_frames(loop, simulation, by_cpu, &run->frames)
                          : run_batch(scenario, simulation, by_cpu, run);
    if (status != BB_OK) {
        return status;
    }
    run->after = bb_read_counters(simulation);
    return take_snapshot(&run->answers, scenario->problem, simulation);
}

/* `loop` is NULL for a batch. */
static timed_run run_once(const scenario *scenario, frame_loop *loop, const candidate *candidate,
                          run_extra extra) {
    timed_run run = {.extras = {NAN, NAN, NAN}};
    memory_count memory = {0};
    bb_options options = candidate_options(candidate);
    if (extra == RUN_COUNT_MEMORY) {
        options.allocator = (bb_allocator){resize_counted, &memory};
    }
    load_algorithm(candidate->algorithm); /* loading a plug-in is no part of its set-up */
    bb_simulation *simulation = NULL;
    const bool by_cpu = candidate->threads <= 1;
    stopwatch watch = start_stopwatch(by_cpu);
    run.status = start_simulation(scenario, candidate, &options, &simulation);
    run.setup_ns = end_lap(&watch);
    if (run.status == BB_OK) {
        run.status = run_ticks(scenario, loop, simulation, by_cpu, &run);
    }
    run.whole_ns = run.setup_ns + end_lap(&watch);
    if (run.status == BB_OK && extra == RUN_TIME_EXTRAS && scenario->problem->time_extras) {
        scenario->problem->time_extras(scenario, simulation, &run.extras);
        end_lap(&watch);
    }
    if (extra == RUN_COUNT_MEMORY && is_peer(scenario->problem, candidate->algorithm)) {
        run.peak_bytes = destroy_and_count_peer(simulation, &memory);
    } else {
        bb_destroy(simulation);
        run.peak_bytes = atomic_load(&memory.peak);
    }
    run.whole_ns += end_lap(&watch);
    return run;
}

timed_run time_run(const scenario *scenario, const candidate *candidate, run_extra extra) {
    return run_once(scenario, NULL, candidate, extra);
}

timed_run time_frames(frame_loop *loop, const candidate *candidate, run_extra extra) {
    return run_once(loop->scenario, loop, candidate, extra);
}

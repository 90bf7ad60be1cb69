/* When each sink, building, splitter, side-loaded chain, set of sources, arm and jointed chain next
 * needs a visit: a timing wheel for each thread, with a list for each phase of each coming tick. */
#ifndef BB_TRANSPORT_EVENT_TIMETABLE_H
#define BB_TRANSPORT_EVENT_TIMETABLE_H

#include "base/thread_pool.h"
#include "transport/event/lane.h"

#define BB_NEVER UINT64_MAX

enum {
    BB_WHEEL_TICKS = 128, /* a longer wait is cut short, since an early visit does no harm */
    BB_RECIPROCAL_BITS = 24,
    BB_ALARM_SET = 128, /* an alarm is 0, or this plus its tick's place on the wheel */
    BB_BATCH = 13,      /* entries that are visited together, and fill a cache line */
};

/* The phases of a tick, in the order in which they run. */
typedef enum bb_phase {
    BB_PHASE_JOINTS,
    BB_PHASE_SINKS,
    BB_PHASE_BUILDINGS,
    BB_PHASE_SPLITTERS,
    BB_PHASE_SIDE_LOADS,
    BB_PHASE_SOURCES,
    BB_PHASE_ARM_PUTS,
    BB_PHASE_ARM_TAKES,
    BB_PHASE_COUNT,
} bb_phase;

/* When a building or a lane of a splitter is next visited, and by which worker. */
typedef struct bb_alarm {
    uint8_t due, owner;
} bb_alarm;

/* A piece of a list. An entry counts only if its alarm still names this tick, so none ever has to
 * be removed. */
typedef struct bb_batch {
    struct bb_batch *next;
    uint32_t count;
    uint32_t entries[BB_BATCH];
} bb_batch;

/* One thread's chains, which exchange no items with another's. */
typedef struct bb_worker {
    bb_work work; /* comes first, so that worker_of is a cast */
    bb_phase phase;
    uint8_t number;
    bool out_of_memory;
    uint32_t reciprocals[BB_MAX_BELT_SPEED + 1]; /* by speed, to spare a division */
    bb_batch *wheel[BB_PHASE_COUNT][BB_WHEEL_TICKS];
    bb_batch *spares; /* the last one used comes first, while it is in the cache */
    void *blocks;     /* a linked list of the allocations that hold the batches */
    size_t batch_count;
    char padding[BB_CACHE_LINE]; /* keeps the next worker off this cache line */
} bb_worker;

/* The whole state of `event`. */
typedef struct bb_timetable {
    bb_belts belts;
    bb_worker *workers;
    uint32_t worker_count;
    bb_thread_pool *pool;
    bb_alarm *building_alarms;
    size_t building_capacity;
    bb_numbers claimed, linked; /* lists of chains, for bb_assign_fresh_chains */
    uint32_t ticks;             /* of the step in progress */
} bb_timetable;

/* The lanes of a splitter work apart, so each has its own entry. */
static inline uint32_t bb_splitter_entry(uint32_t splitter, uint32_t lane) {
    return splitter * 2 + lane;
}

BB_HOT bb_alarm *bb_splitter_alarm(bb_splitter *splitter, uint32_t lane) {
    return (bb_alarm *)splitter->schedule + lane;
}

BB_HOT bb_timetable *timetable_of(bb_belts *belts) {
    return (bb_timetable *)belts;
}

BB_HOT bb_worker *worker_of(bb_work *work) {
    return (bb_worker *)work;
}

/* These set up and free the workers. Here and below, false means that memory ran out. */
bool bb_timetable_create(bb_belts *belts);
void bb_timetable_destroy(bb_belts *belts);

/* Gives the topology's fresh chains to threads, and moves to the same thread any older chain that
 * they now link with. Lists both in `claimed`, with their alarms off. */
bool bb_assign_fresh_chains(bb_belts *belts);

/* Allocates some spare batches, or sets `out_of_memory`. */
bool bb_add_spare_batches(bb_worker *worker);

/* Returns the alarm for `wait` ticks from now, or as far ahead as the wheel reaches. */
BB_HOT uint8_t bb_alarm_in(const bb_work *work, uint64_t wait) {
    return (uint8_t)(BB_ALARM_SET |
                     (work->tick + (wait < BB_WHEEL_TICKS ? wait : BB_WHEEL_TICKS - 1)));
}

/* Adds an entry to the list of a tick that is still to come, and within the wheel's reach. */
BB_HOT void bb_add_to_wheel(bb_worker *worker, bb_phase phase, uint32_t entry, uint64_t tick) {
    bb_batch **list = &worker->wheel[phase][tick % BB_WHEEL_TICKS];
    bb_batch *batch = *list;
    if (BB_SELDOM(batch == NULL || batch->count == BB_BATCH)) {
        if (worker->spares == NULL && !bb_add_spare_batches(worker)) {
            return;
        }
        batch = worker->spares;
        worker->spares = batch->next;
        batch->next = *list;
        batch->count = 0;
        *list = batch;
    }
    batch->entries[batch->count++] = entry;
}

/* Sets an alarm for `*wait` ticks from now, or as soon after as its phase comes, and corrects
 * `*wait` to match. Returns false if the alarm is already set for that tick or an earlier one. */
BB_HOT bool bb_bring_forward(const bb_worker *worker, bb_phase phase, uint8_t *alarm,
                             uint64_t *wait) {
    if (*wait >= BB_WHEEL_TICKS) {
        if (*wait == BB_NEVER) {
            return false;
        }
        *wait = BB_WHEEL_TICKS - 1;
    }
    *wait += *wait == 0 && phase <= worker->phase;
    const uint64_t now = worker->work.tick;
    if (*alarm != 0 && (*alarm - now) % BB_WHEEL_TICKS <= *wait) {
        return false;
    }
    *alarm = (uint8_t)(BB_ALARM_SET | (now + *wait));
    return true;
}

/* Asks for a visit to `entry` in `wait` ticks. */
BB_HOT void bb_schedule(bb_worker *worker, bb_phase phase, uint32_t entry, uint8_t *alarm,
                        uint64_t wait) {
    if (bb_bring_forward(worker, phase, alarm, &wait)) {
        bb_add_to_wheel(worker, phase, entry, worker->work.tick + wait);
    }
}

#endif

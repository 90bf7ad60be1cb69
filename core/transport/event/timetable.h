/* When each sink, building, splitter, side-loaded chain, set of sources and jointed chain next
 * needs a look: a timing wheel for each thread, with a list for each phase of each coming tick. */
#ifndef BB_TRANSPORT_EVENT_TIMETABLE_H
#define BB_TRANSPORT_EVENT_TIMETABLE_H

#include "base/thread_pool.h"
#include "transport/engine/belts.h"

#define BB_NEVER UINT64_MAX

enum {
    BB_WHEEL_TICKS = 128, /* a longer wait is cut short, since an early look does no harm */
    BB_RECIPROCAL_BITS = 24,
    BB_ALARM_SET = 128, /* an alarm is 0, or this plus its tick's place on the wheel */
    /* How many entries ahead to prefetch. What lies past a list's end is 0 or an old entry. */
    BB_LOOK_NEXT = 2,
    BB_LOOK_NEAR = 8,
    BB_LOOK_FAR = 16,
};

/* In the order in which they run. */
typedef enum bb_phase {
    BB_PHASE_JOINTS,
    BB_PHASE_SINKS,
    BB_PHASE_BUILDINGS,
    BB_PHASE_SPLITTERS,
    BB_PHASE_SIDE_LOADS,
    BB_PHASE_SOURCES,
    BB_PHASE_COUNT,
} bb_phase;

/* Indexes of bb_lane.alarms. */
enum {
    BB_ALARM_SINK,
    BB_ALARM_SIDE_LOADS,
    BB_ALARM_SOURCES,
};

/* An entry counts only if its alarm still names this tick, so none ever has to be removed. */
typedef struct bb_due_list {
    uint32_t *next, *end, *entries;
    size_t unused; /* makes the size a power of two */
} bb_due_list;

/* One thread's chains, which exchange no items with another's. */
typedef struct bb_share {
    bb_work work; /* first, so that the rules' work leads back here */
    bb_phase phase;
    uint8_t number;
    bool out_of_memory;
    uint32_t reciprocals[BB_MAX_BELT_SPEED + 1]; /* by speed, to spare a division */
    bb_due_list wheel[BB_PHASE_COUNT][BB_WHEEL_TICKS];
    /* Lists that have run are reused at once, while they are still in the cache. */
    bb_due_list spares[BB_PHASE_COUNT][BB_WHEEL_TICKS];
    uint32_t spare_counts[BB_PHASE_COUNT];
    char apart[BB_CACHE_LINE]; /* from the next thread's */
} bb_share;

typedef struct bb_alarm {
    uint8_t due, owner;
} bb_alarm;

typedef struct bb_timetable {
    bb_share *shares;
    uint32_t share_count;
    bb_thread_pool *pool;
    bb_alarm *building_alarms;
    bb_alarm *splitter_alarms; /* by bb_splitter_entry */
    size_t splitter_alarm_capacity;
    bb_numbers claimed, linked; /* chains */
    uint32_t ticks;             /* of the step in progress */
} bb_timetable;

/* The lanes of a splitter work apart, so each has its own entry. */
static inline uint32_t bb_splitter_entry(const bb_topology *topology, uint32_t splitter,
                                         uint32_t lane) {
    return splitter * topology->input.lanes + lane;
}

BB_HOT bb_share *share_of(bb_work *work) {
    return (bb_share *)work;
}

/* These return false if memory ran out. */
bool bb_timetable_create(bb_belts *belts);
void bb_timetable_destroy(bb_belts *belts);

/* Gives the topology's fresh chains to threads, and moves to the same thread any older chain that
 * they now link with. Lists both in `claimed`, with their alarms off. */
bool bb_share_out_fresh_chains(bb_belts *belts);

/* Sets `out_of_memory` if it fails. */
bool bb_make_room_in_list(bb_share *share, bb_phase phase, bb_due_list *list);

/* Adds an entry to the list of a tick that is still to come, and within the wheel's reach. */
BB_HOT void bb_file(bb_share *share, bb_phase phase, uint32_t entry, uint64_t tick) {
    bb_due_list *list = &share->wheel[phase][tick % BB_WHEEL_TICKS];
    if (!BB_SELDOM(list->next == list->end) || bb_make_room_in_list(share, phase, list)) {
        *list->next++ = entry;
    }
}

/* Entries that were due together are often next due together, and then go in one copy. */
BB_HOT void bb_file_all(bb_share *share, bb_phase phase, const uint32_t *entries,
                        const uint16_t *alarms, size_t count) {
    uint16_t differ = count == 0;
    for (size_t i = 0; i < count; i++) {
        differ |= alarms[i] ^ alarms[0];
    }
    bb_due_list *list = &share->wheel[phase][differ == 0 ? alarms[0] % BB_WHEEL_TICKS : 0];
    if (differ == 0 && (list->next != NULL || bb_make_room_in_list(share, phase, list)) &&
        (size_t)(list->end - list->next) >= count) {
        memcpy(list->next, entries, count * sizeof *entries);
        list->next += count;
        return;
    }
    for (size_t i = 0; i < count; i++) {
        bb_file(share, phase, entries[i], alarms[i]);
    }
}

/* Asks for a look at `entry` in `wait` ticks, or as soon after as its phase comes, unless its alarm
 * is set for no later. */
BB_HOT void bb_wake(bb_share *share, bb_phase phase, uint32_t entry, uint8_t *alarm,
                    uint64_t wait) {
    if (wait >= BB_WHEEL_TICKS) {
        if (wait == BB_NEVER) {
            return;
        }
        wait = BB_WHEEL_TICKS - 1;
    }
    wait += wait == 0 && phase <= share->phase;
    const uint64_t now = share->work.tick;
    if (*alarm != 0 && (*alarm - now) % BB_WHEEL_TICKS <= wait) {
        return;
    }
    *alarm = (uint8_t)(BB_ALARM_SET | (now + wait));
    bb_file(share, phase, entry, now + wait);
}

static inline void bb_retire_list(bb_share *share, bb_phase phase, bb_due_list *list) {
    share->spares[phase][share->spare_counts[phase]++] =
        (bb_due_list){list->entries, list->end, list->entries, 0};
    *list = (bb_due_list){0};
}

#endif

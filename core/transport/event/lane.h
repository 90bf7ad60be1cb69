/* What `event` keeps for each chain, in the bytes that a bb_lane leaves to its scheduler. */
#ifndef BB_TRANSPORT_EVENT_LANE_H
#define BB_TRANSPORT_EVENT_LANE_H

#include "transport/engine/belts.h"

typedef enum bb_event_flag {
    BB_EVENT_AWAITS_TAKE = 1 << 0,      /* something is blocked until an item leaves the chain */
    BB_EVENT_RECHECK_LANDINGS = 1 << 1, /* its landings' alarms may be set too late */
    BB_EVENT_HAS_OWNER = 1 << 2,
    BB_EVENT_DRAINED = 1 << 3,         /* its sink needs no visits: see catch_up.h */
    BB_EVENT_JOINT_JAMMED = 1 << 4,    /* no item passes some joint until one leaves */
    BB_EVENT_MADE_AHEAD = 1 << 5,      /* its bb_early_items are in use: see made_ahead.h */
    BB_EVENT_RECHECK_ON_PUSH = 1 << 6, /* a push may make a window's alarm too late */
    BB_EVENT_NEVER_AHEAD = 1 << 7,     /* an arm or a game has disturbed what its sources predict */
} bb_event_flag;

/* The scheduler's bits of bb_lane.flags: see arm_alarms.h. */
enum {
    BB_LANE_AWAITS_ITEM = BB_FIRST_SCHEDULER_FLAG,        /* an arm waits for an item to take */
    BB_LANE_AWAITS_SUPPLY = BB_FIRST_SCHEDULER_FLAG << 1, /* and sees none coming */
    BB_LANE_BLOCKS_ARM = BB_FIRST_SCHEDULER_FLAG << 2,
};

/* Indexes of bb_event_lane.alarms. */
enum {
    BB_ALARM_JOINTS,
    BB_ALARM_SINK,
    BB_ALARM_SIDE_LOADS,
    BB_ALARM_SOURCES,
    BB_LANE_ALARMS,
};

typedef struct bb_event_lane {
    unsigned char shared[offsetof(bb_lane, schedule)];
    uint8_t flags;
    uint8_t owner; /* the worker that steps it */
    uint8_t alarms[BB_LANE_ALARMS];
    uint64_t clock; /* the tick that its positions are for */
} bb_event_lane;

_Static_assert(sizeof(bb_event_lane) <= sizeof(bb_lane), "the fields fit bb_lane.schedule");

BB_HOT bb_event_lane *event_lane(bb_lane *lane) {
    return (void *)lane;
}

/* Whether any of these bb_event_flag bits is set. */
BB_HOT bool has_flag(const bb_lane *lane, uint32_t flags) {
    return (((const bb_event_lane *)lane)->flags & flags) != 0;
}

BB_HOT void set_flag(bb_lane *lane, bb_event_flag flag, bool on) {
    const uint32_t flags = event_lane(lane)->flags;
    event_lane(lane)->flags = (uint8_t)(on ? flags | flag : flags & ~(uint32_t)flag);
}

BB_HOT void set_lane_flag(bb_lane *lane, uint32_t flag, bool on) {
    lane->flags = (uint16_t)(on ? lane->flags | flag : lane->flags & ~flag);
}

#endif

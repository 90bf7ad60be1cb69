/* The state of every algorithm that keeps its items on chains, and the calls that need not be
 * quick: creating, editing and destroying it. Each chain of the topology has a bb_lane, which holds
 * its items and timers. */
#ifndef BB_TRANSPORT_ENGINE_BELTS_H
#define BB_TRANSPORT_ENGINE_BELTS_H

#include "transport/engine/queue.h"
#include "transport/topology/topology.h"

#include <beltbench/algorithm.h>

#define BB_NONE_DEPARTED (INT64_MAX / 2)

enum {
    BB_CACHE_LINE = 64,
    /* bb_lane.flags: enough about a chain to pass it by without reading the topology. */
    BB_LANE_LOOP = 1 << 0,
    BB_LANE_JOINTED = 1 << 1, /* a loop, or more than one segment */
    BB_LANE_SINK = 1 << 2,
    BB_LANE_SLOW_SINK = 1 << 3,  /* with an `every` above 1 */
    BB_LANE_LEADS_ON = 1 << 4,   /* to a building, a splitter or a side-load */
    BB_LANE_SHARED_END = 1 << 5, /* more than one thing takes from its end */
    BB_LANE_FED = 1 << 6,        /* by a building, a splitter or a side-load */
    BB_LANE_SIDE_LOADED = 1 << 7,
    BB_LANE_SOURCES = 1 << 8,
    BB_LANE_SOURCES_AT_START = 1 << 9, /* not jointed, and all sources at its start */
    BB_LANE_STEADY = 1 << 10,          /* as above, and the first source has an `every` of 1 */
    BB_LANE_LANDED = 1 << 11,          /* its landed_tick has been set */
    BB_LANE_FED_MIDWAY = 1 << 12,      /* by a fixture or a side-load; with joints, fed at all */
    BB_FIRST_SCHEDULER_FLAG = 1 << 13, /* this bit and those above are the scheduler's own */
};

/* When a source may next make an item on one lane, and what it makes. */
typedef struct bb_source_timer {
    uint64_t next_tick; /* the first tick at which it may make an item */
    uint32_t every;
    uint16_t kind;
} bb_source_timer;

/* What a tick needs of one chain, in one cache line. */
typedef struct bb_lane {
    bb_queue front;    /* its `items` are NULL if the chain's number is unused */
    int64_t departed;  /* the last item to leave is at departed + tick * speed on `front` */
    uint32_t standing; /* items that did not move on the last tick */
    uint32_t timer_count;
    uint16_t flags;
    unsigned char schedule[14]; /* the scheduler's own bytes, which start at 0 */
} bb_lane;

/* Returns the timers of the chain's sources. They lie just after the front segment's slots, so that
 * finding them does not touch the topology. */
static inline bb_source_timer *bb_lane_timers(const bb_lane *lane) {
    return (void *)(lane->front.items + lane->front.count + lane->front.spare);
}

typedef struct bb_segment {
    bb_queue queue; /* unused in the front segment, whose queue is in the lane */
    int64_t start;
} bb_segment;

/* What a tick seldom needs of one chain. */
typedef struct bb_lane_extra {
    bb_segment *segments; /* front first, if it has joints; starts the chain's one allocation */
    uint64_t landed_tick; /* when a side-load last put an item where it is ready at once */
    uint32_t segment_count;
    uint16_t schedule[2]; /* the scheduler's own bytes, which start at 0 */
} bb_lane_extra;

/* Returns the queue at the start of a chain that has more than one segment. */
static inline bb_queue *bb_rear_queue(const bb_lane_extra *extra) {
    return &extra->segments[extra->segment_count - 1].queue;
}

/* A building's buffer for one kind. */
typedef struct bb_kind_buffer {
    uint32_t held, most;
    uint16_t kind, count;
} bb_kind_buffer;

typedef struct bb_building_state {
    uint64_t finish_tick;    /* 0 while idle */
    bb_kind_buffer *buffers; /* ingredients, then products; NULL if the number is unused */
    uint32_t ticks;
    uint8_t ingredients, products;
    uint8_t input_turn, output_turn;
} bb_building_state;

typedef struct bb_arm_state {
    uint64_t ready_tick;
    uint32_t every;
    uint16_t kind; /* of the last item that it took */
    bool holds_item, has_to;
} bb_arm_state;

typedef struct bb_belts bb_belts;

/* What one thread carries through a tick. */
typedef struct bb_work {
    bb_belts *belts;
    bb_lane *lanes; /* by chain */
    uint64_t tick;
    int32_t spacing;
    bool reports; /* there is an on_handover */
    bb_totals totals;
    uint64_t checks, handovers;
} bb_work;

/* Where a chain is cut into segments, besides where its speed changes. */
typedef enum bb_cut {
    BB_CUT_SPEEDS,
    BB_CUT_RUNS, /* at curves and undergrounds too */
    BB_CUT_TILES,
} bb_cut;

/* What the engine's .c files need to know of an algorithm. */
typedef struct bb_method {
    bb_cut cut;
    bool pushes_stop_at_joints; /* the flaw of segment-blind */
    /* The storage's queue_adopt, and read.h's read_chain as compiled for that storage. */
    void (*adopt)(bb_queue *queue, int32_t spacing);
    void (*read_chain)(const bb_belts *belts, uint32_t chain, bb_answers *answers);
    /* The rest is the scheduler's. Its state is a struct that starts with a bb_belts. */
    size_t state_size;
    uint16_t slots_before_sink;  /* extra slots on a chain that ends in a sink */
    uint16_t bytes_after_timers; /* extra bytes on a chain that has sources */
    /* If set, this brings a chain up to date before an edit or a save reads it. */
    void (*settle)(bb_belts *belts, uint32_t chain);
    /* Runs once the topology's fresh paths hold their items. Returns false if memory ran out. */
    bool (*on_chains_built)(bb_belts *belts);
    void (*free_schedule)(bb_belts *belts);
} bb_method;

/* An item off its chain during an edit. */
typedef struct bb_loose_item {
    bb_place place;
    bb_item item;
} bb_loose_item;

/* The departed item of a chain that is being retraced. */
typedef struct bb_loose_departure {
    bb_item end;      /* somewhere on the chain's last tile */
    int64_t from_end; /* bb_lane.departed, counted from the chain's end */
} bb_loose_departure;

struct bb_belts {
    bb_work work;
    const bb_method *method;
    bb_options options;
    bb_topology topology;

    void *lane_block; /* holds work.lanes, aligned */
    bb_lane_extra *extras;
    size_t lane_count, lane_capacity;
    uint64_t *sink_ticks;   /* by sink and lane: the first tick at which it may take an item */
    uint64_t *source_ticks; /* the same for sources, saved here while they are on no chain */
    bb_building_state *buildings;
    bb_arm_state *arms;
    size_t fixture_capacities[BB_FIXTURE_ARM + 1]; /* of those four, by bb_fixture_type */
    const bb_fixture_change *change;               /* the one in progress, or NULL */

    /* Items that stood still at `retraced_tick` on chains that have been retraced since. */
    uint64_t retraced_standing, retraced_tick;

    bb_answers lifted; /* the scratch space of edits */
    bb_loose_item *loose;
    size_t loose_capacity;
    bb_loose_departure *departures;
    size_t departure_count, departure_capacity;
};

static inline uint64_t bb_retraced_standing(const bb_belts *belts) {
    return belts->retraced_tick == belts->work.tick ? belts->retraced_standing : 0;
}

/* These are calls of a bb_algorithm. */
bb_status bb_belts_create(const bb_method *method, const bb_world *world, const bb_options *options,
                          void **state);
void bb_belts_destroy(void *state);
bb_status bb_belts_edit(void *state, const bb_tile *tiles, size_t count);
bb_status bb_belts_change_fixture(void *state, const bb_fixture_change *change);
void bb_belts_get_arm(const void *state, uint32_t number, bb_arm_status *arm);
void bb_belts_get_building(const void *state, uint32_t number, bb_building_status *building);
bb_status bb_belts_get_layout(void *state, const bb_layout **layout);
bb_status bb_belts_get_timers(void *state, bb_belt_timers *timers);

/* The first grows the arrays of fixtures' states to fit the topology's input, and the second sets
 * up a new fixture's. Each returns false if memory ran out. */
bool bb_fit_fixture_states(bb_belts *belts);
bool bb_start_fixture(bb_belts *belts, bb_fixture_type type, uint32_t number);
/* What the fixture holds counts as returned. */
void bb_clear_fixture(bb_belts *belts, bb_fixture_type type, uint32_t number);

/* A saved game is resumed in two steps: before the lanes are built, and once they are loaded. */
void bb_resume_fixtures(bb_belts *belts, const bb_belt_state *state);
void bb_resume_chains(bb_belts *belts, const bb_belt_state *state);

/* These call on_handover. The second is for an arm's end at a building. */
void bb_belts_report(const bb_work *work, bb_handover_type type, uint32_t index, bb_place place,
                     uint16_t kind);
void bb_belts_report_arm(const bb_work *work, bb_arm_role role, uint32_t arm, uint16_t kind);

/* Gives the chains of the topology's fresh paths empty segments. False if memory ran out. */
bool bb_build_fresh_lanes(bb_belts *belts);
/* Brings a chain up to date, and copies its timers to `source_ticks`. */
void bb_settle_lane(bb_belts *belts, uint32_t chain);
void bb_release_lane(bb_belts *belts, uint32_t chain);

/* Between bb_build_fresh_lanes and bb_finish_fresh_lanes, puts an item on a fresh chain. Items may
 * come in any order, but must keep their spacing. */
void bb_load_item(bb_belts *belts, bb_place place, uint16_t kind);
bool bb_finish_fresh_lanes(bb_belts *belts);

/* A chain's segments, as the code that walks them needs them. */
typedef struct bb_track {
    bb_queue *front;
    bb_segment *segments; /* NULL unless the lane is jointed */
    uint32_t count;
    int32_t spacing;
    bool loop;
} bb_track;

static inline bb_track bb_track_of(const bb_work *work, uint32_t chain) {
    bb_lane *lane = &work->lanes[chain];
    if ((lane->flags & BB_LANE_JOINTED) == 0) {
        return (bb_track){&lane->front, NULL, 1, work->spacing, false};
    }
    const bb_lane_extra *extra = &work->belts->extras[chain];
    return (bb_track){&lane->front, extra->segments, extra->segment_count, work->spacing,
                      (lane->flags & BB_LANE_LOOP) != 0};
}

static inline bb_queue *bb_track_queue(const bb_track *track, uint32_t segment) {
    return segment == 0 || track->segments == NULL ? track->front : &track->segments[segment].queue;
}

static inline int64_t bb_track_start(const bb_track *track, uint32_t segment) {
    return track->segments != NULL ? track->segments[segment].start : 0;
}

static inline int64_t bb_track_length(const bb_track *track) {
    return bb_track_start(track, 0) + track->front->length;
}

/* Returns the segment that holds a position, or the nearest to it. */
static inline uint32_t bb_track_segment_at(const bb_track *track, int64_t position) {
    uint32_t low = 0;
    uint32_t high = track->count - 1;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        if (bb_track_start(track, middle) <= position) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return low;
}

/* Counts the items in segments `from` up to, but not including, `to`. */
static inline int64_t bb_track_items(const bb_track *track, uint32_t from, uint32_t to) {
    int64_t items = 0;
    for (uint32_t segment = from; segment < to; segment++) {
        items += bb_track_queue(track, segment)->count;
    }
    return items;
}

static inline bool bb_track_is_full(const bb_track *track) {
    return (bb_track_items(track, 0, track->count) + 1) * track->spacing > bb_track_length(track);
}

#endif

/* The scheduler of the algorithms that move every chain on every tick. It defines scheduling.h, and
 * the algorithm defines move_chain. */
#ifndef BB_TRANSPORT_ENGINE_EVERY_TICK_H
#define BB_TRANSPORT_ENGINE_EVERY_TICK_H

#include "internal/memory.h"
#include "transport/engine/access.h"
#include "transport/engine/arms.h"
#include "transport/engine/joints.h"

typedef struct bb_every_tick {
    bb_belts belts;
    bb_numbers lists; /* room for the lists of a bb_due_chains */
} bb_every_tick;

/* The lane keeps the kind that its first source makes, which saves a cache miss for each item. */
BB_HOT uint16_t *steady_kind(bb_lane *lane) {
    return (void *)lane->schedule;
}

/* Moves one chain by one tick, and returns how many of its items stood still. The chain's number
 * may be unused, and then it has no items. */
BB_HOT uint32_t move_chain(bb_work *work, uint32_t chain);

BB_HOT void catch_up(bb_work *work, uint32_t chain) {
    (void)work, (void)chain;
}

BB_HOT void catch_up_start(bb_work *work, bb_lane *lane) {
    (void)work, (void)lane;
}

BB_HOT void after_take(bb_work *work, const bb_lane *lane) {
    (void)work, (void)lane;
}

BB_HOT void after_append(bb_work *work, uint32_t chain, int64_t position, uint16_t kind) {
    (void)work, (void)chain, (void)position, (void)kind;
}

BB_HOT void after_insert(bb_work *work, bb_place place, uint16_t kind, bool may_have_pushed) {
    (void)work, (void)place, (void)kind, (void)may_have_pushed;
}

static inline bb_work *work_for(bb_belts *belts, uint32_t chain) {
    (void)chain;
    return &belts->work;
}

BB_HOT void before_insert(bb_work *work, uint32_t chain) {
    (void)work, (void)chain;
}

BB_HOT int64_t offer_between_ticks(bb_work *work, uint32_t chain, int64_t point, uint16_t kind) {
    return offer(work, chain, mid_belt_window(work, point, NULL), kind);
}

BB_HOT void before_pick(bb_work *work, uint32_t chain, int64_t low, int64_t high) {
    (void)work, (void)chain, (void)low, (void)high;
}

BB_HOT void after_remove(bb_work *work, bb_place place, bool was_first_on_segment) {
    (void)work, (void)place, (void)was_first_on_segment;
}

BB_HOT bb_status scheduling_status(bb_work *work) {
    (void)work;
    return BB_OK;
}

BB_HOT uint64_t ticks_behind(const bb_work *work, const bb_lane *lane) {
    (void)work, (void)lane;
    return 0;
}

static inline void view_chain(const bb_belts *belts, uint32_t chain, bb_view *view) {
    view->track = bb_track_of(&belts->work, chain);
    view->standing = belts->work.lanes[chain].standing;
    view->made_ahead = 0;
}

/* The chains that may have a hand-over this tick. They are listed without branching on positions:
 * lines out of phase would make such a branch unpredictable. */
typedef struct bb_due_chains {
    uint32_t *sinks, *steady, *others;
    size_t sink_count, steady_count, other_count;
} bb_due_chains;

BB_NOINLINE bb_due_chains move_all(bb_work *shared) {
    bb_work work = *shared; /* a copy, so that it can stay in registers */
    work.checks = 0;
    const uint32_t chains = (uint32_t)work.belts->lane_count;
    uint32_t *lists = ((bb_every_tick *)work.belts)->lists.values;
    bb_due_chains due = {lists, lists + chains, lists + 2 * (size_t)chains, 0, 0, 0};
    for (uint32_t chain = 0; chain < chains; chain++) {
        bb_lane *lane = &work.lanes[chain];
        const uint32_t flags = lane->flags;
        lane->standing = move_chain(&work, chain);
        const bool empty = lane->front.count == 0;
        const bool ready = !empty && short_of_ready(&work, lane) <= 0;
        const bool open = empty || queue_last(&lane->front, work.spacing) >= work.spacing;
        if ((flags & BB_LANE_SINK) != 0) {
            due.sinks[due.sink_count] = chain;
            due.sink_count += ready;
        }
        if ((flags & (BB_LANE_STEADY | BB_LANE_SIDE_LOADED)) == BB_LANE_STEADY) {
            due.steady[due.steady_count] = chain;
            due.steady_count += open;
        } else if ((flags & (BB_LANE_SOURCES | BB_LANE_SIDE_LOADED)) != 0) {
            due.others[due.other_count++] = chain;
        }
    }
    shared->checks += work.checks;
    return due;
}

static void run_links(bb_work *work, const bb_due_chains *due) {
    const bb_topology *topology = &work->belts->topology;
    for (uint32_t building = 0; building < topology->input.building_count; building++) {
        if (work->belts->buildings[building].buffers != NULL) {
            run_building(work, building);
        }
    }
    for (uint32_t number = 0; number < topology->splitter_numbers.limit; number++) {
        bb_splitter *splitter = &topology->splitters[number];
        for (uint32_t lane = 0; lane < topology->input.lanes && splitter->used; lane++) {
            run_splitter(work, splitter, lane);
        }
    }
    for (size_t i = 0; i < due->other_count; i++) {
        const bb_chain *chain = &topology->chains[due->others[i]];
        for (uint32_t landing = 0; landing < chain->landing_count; landing++) {
            run_landing(work, due->others[i], &chain->landings[landing]);
        }
    }
}

/* A fast path for run_source (handovers.h), on a lane with BB_LANE_STEADY. One item fills the
 * window, so only the first source ever acts. */
BB_HOT void run_steady_source(bb_work *work, uint32_t chain) {
    const uint16_t kind = *steady_kind(&work->lanes[chain]);
    const int64_t position = offer_at_start(work, chain, kind);
    if (position >= 0) {
        count_made(work, (bb_place){chain, position}, 0, kind);
    }
}

BB_HOT void run_sources(bb_work *work, uint32_t chain) {
    const bb_lane *lane = &work->lanes[chain];
    const bb_source_timer *timers = bb_lane_timers(lane);
    for (uint32_t i = 0; i < lane->timer_count; i++) {
        if (work->tick >= timers[i].next_tick) {
            run_source(work, chain, i);
        }
    }
}

BB_HOT void run_arm_end(bb_work *work, const bb_station *station, bb_arm_end *end,
                        bb_arm_role role) {
    if (role == BB_ARM_TAKES) {
        const bb_wanted wanted = wanted_by(work->belts, end);
        take_for_arm(work, station, end, &wanted);
    } else if (station->is_building) {
        put_in_building(work, station, end);
    } else {
        put_on_belt(work, station, end);
    }
}

BB_HOT void run_arms(bb_work *work, bb_arm_role role) {
    const bb_belts *belts = work->belts;
    for (uint32_t number = 0; number < belts->topology.station_numbers.limit; number++) {
        const bb_station *station = &belts->topology.stations[number];
        const uint32_t limit = bb_end_limit(station, role);
        for (uint32_t i = bb_first_end(station, role); i < limit; i++) {
            if (is_due_to(work, &belts->arms[station->ends[i].arm], role)) {
                run_arm_end(work, station, &station->ends[i], role);
            }
        }
    }
}

BB_NOINLINE void run_all_arms(bb_work *work) {
    run_arms(work, BB_ARM_PUTS);
    run_arms(work, BB_ARM_TAKES);
}

/* Returns the lane that is a few places further on in a list. */
BB_HOT const bb_lane *lane_to_prefetch(const bb_work *work, const uint32_t *chains, size_t now,
                                       size_t count) {
    return &work->lanes[chains[now + 6 < count ? now + 6 : now]];
}

static bb_status step_every_chain(void *state, uint32_t ticks) {
    bb_work *work = &((bb_belts *)state)->work;
    for (uint32_t done = 0; done < ticks; done++) {
        work->tick++;
        const bb_due_chains due = move_all(work);
        for (size_t i = 0; i < due.sink_count; i++) {
            run_sink(work, due.sinks[i]);
        }
        run_links(work, &due);
        for (size_t i = 0; i < due.steady_count; i++) {
            run_steady_source(work, due.steady[i]);
        }
        for (size_t i = 0; i < due.other_count; i++) {
            __builtin_prefetch(
                bb_lane_timers(lane_to_prefetch(work, due.others, i, due.other_count)));
            run_sources(work, due.others[i]);
        }
        run_all_arms(work);
    }
    return BB_OK;
}

static bool prepare_new_chains(bb_belts *belts) {
    const bb_topology *topology = &belts->topology;
    for (size_t i = 0; i < topology->fresh.count * topology->input.lanes; i++) {
        bb_lane *lane = &belts->work.lanes[bb_listed_chain(topology, &topology->fresh, i)];
        *steady_kind(lane) = lane->timer_count > 0 ? bb_lane_timers(lane)->kind : 0;
    }
    bb_numbers *lists = &((bb_every_tick *)belts)->lists;
    return bb_reserve(&belts->options.allocator, &lists->values, &lists->capacity,
                      3 * belts->lane_capacity + 1, sizeof(uint32_t));
}

static void free_lists(bb_belts *belts) {
    bb_release(&belts->options.allocator, ((bb_every_tick *)belts)->lists.values);
}

#define BB_EVERY_TICK_METHOD                                                                       \
    .adopt = queue_adopt, .read_chain = read_chain, .state_size = sizeof(bb_every_tick),           \
    .on_chains_built = prepare_new_chains, .free_schedule = free_lists
#define BB_EVERY_TICK_CALLS BB_ENGINE_CALLS, .step = step_every_chain, .counters = read_counters

#endif

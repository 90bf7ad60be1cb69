/* The tick of the algorithms that move every chain every tick. */
#ifndef BB_TRANSPORT_ENGINE_EVERY_TICK_H
#define BB_TRANSPORT_ENGINE_EVERY_TICK_H

#include "internal/memory.h"
#include "transport/engine/access.h"
#include "transport/engine/buildings.h"
#include "transport/engine/motion.h"

/* The algorithm's move phase for one chain, which may be an unused one with no items. Returns how
 * many stood still. */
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

BB_HOT void after_insert(bb_work *work, uint32_t chain, int64_t position, bool may_have_pushed) {
    (void)work, (void)chain, (void)position, (void)may_have_pushed;
}

static inline bb_work *work_for(bb_belts *belts, uint32_t chain) {
    (void)chain;
    return &belts->work;
}

static inline void before_call(bb_work *work, uint32_t chain) {
    (void)work, (void)chain;
}

static inline bb_status after_call(bb_work *work, uint32_t chain) {
    (void)work, (void)chain;
    return BB_OK;
}

BB_HOT uint64_t ticks_behind(const bb_work *work, const bb_lane *lane) {
    (void)work, (void)lane;
    return 0;
}

static inline void view_chain(const bb_belts *belts, uint32_t chain, bb_view *view) {
    view->track = bb_track_of(&belts->work, chain);
    view->standing = belts->work.lanes[chain].standing;
    view->booked = 0;
}

/* The chains that may have a hand-over this tick. They are listed without branching on positions:
 * lines out of phase would make such a branch a coin toss. */
typedef struct bb_agenda {
    uint32_t *sinks, *steady, *others;
    size_t sink_count, steady_count, other_count;
} bb_agenda;

BB_APART bb_agenda move_all(bb_work *shared) {
    bb_work work = *shared; /* a copy, so that it can stay in registers */
    work.checks = 0;
    const uint32_t chains = (uint32_t)work.belts->lane_count;
    uint32_t *lists = work.belts->agenda.values;
    bb_agenda agenda = {lists, lists + chains, lists + 2 * (size_t)chains, 0, 0, 0};
    for (uint32_t chain = 0; chain < chains; chain++) {
        bb_lane *lane = &work.lanes[chain];
        const uint32_t flags = lane->flags;
        lane->standing = move_chain(&work, chain);
        const bool empty = lane->front.count == 0;
        const bool ready = !empty && short_of_ready(&work, lane) <= 0;
        const bool open = empty || queue_last(&lane->front, work.spacing) >= work.spacing;
        if ((flags & BB_LANE_SINK) != 0) {
            agenda.sinks[agenda.sink_count] = chain;
            agenda.sink_count += ready;
        }
        if ((flags & (BB_LANE_STEADY | BB_LANE_SIDE_LOADED)) == BB_LANE_STEADY) {
            agenda.steady[agenda.steady_count] = chain;
            agenda.steady_count += open;
        } else if ((flags & (BB_LANE_SOURCES | BB_LANE_SIDE_LOADED)) != 0) {
            agenda.others[agenda.other_count++] = chain;
        }
    }
    shared->checks += work.checks;
    return agenda;
}

static void run_links(bb_work *work, const bb_agenda *agenda) {
    const bb_topology *topology = &work->belts->topology;
    for (uint32_t building = 0; building < topology->input.building_count; building++) {
        run_building(work, building);
    }
    for (uint32_t number = 0; number < topology->splitter_numbers.limit; number++) {
        bb_splitter *splitter = &topology->splitters[number];
        for (uint32_t lane = 0; lane < topology->input.lanes && splitter->used; lane++) {
            run_splitter(work, splitter, lane);
        }
    }
    for (size_t i = 0; i < agenda->other_count; i++) {
        const bb_chain *chain = &topology->chains[agenda->others[i]];
        for (uint32_t landing = 0; landing < chain->landing_count; landing++) {
            run_landing(work, agenda->others[i], &chain->landings[landing]);
        }
    }
}

BB_HOT void run_sources(bb_work *work, uint32_t chain) {
    const bb_lane *lane = &work->lanes[chain];
    const bb_tap *taps = bb_lane_taps(lane);
    for (uint32_t i = 0; i < lane->tap_count; i++) {
        if (work->tick >= taps[i].next_tick) {
            run_source(work, chain, i);
        }
    }
}

/* The lane that is a few places further on in a list. */
BB_HOT const bb_lane *coming(const bb_work *work, const uint32_t *chains, size_t now,
                             size_t count) {
    return &work->lanes[chains[now + 6 < count ? now + 6 : now]];
}

static bb_status step_every_chain(void *state, uint32_t ticks) {
    bb_work *work = &((bb_belts *)state)->work;
    for (uint32_t done = 0; done < ticks; done++) {
        work->tick++;
        const bb_agenda agenda = move_all(work);
        for (size_t i = 0; i < agenda.sink_count; i++) {
            run_sink(work, agenda.sinks[i]);
        }
        run_links(work, &agenda);
        for (size_t i = 0; i < agenda.steady_count; i++) {
            run_steady_source(work, agenda.steady[i]);
        }
        for (size_t i = 0; i < agenda.other_count; i++) {
            __builtin_prefetch(bb_lane_taps(coming(work, agenda.others, i, agenda.other_count)));
            run_sources(work, agenda.others[i]);
        }
    }
    return BB_OK;
}

static bool welcome_chains(bb_belts *belts) {
    const bb_topology *topology = &belts->topology;
    for (size_t i = 0; i < topology->fresh.count * topology->input.lanes; i++) {
        bb_lane *lane = &belts->work.lanes[bb_listed_chain(topology, &topology->fresh, i)];
        lane->steady_kind = lane->tap_count > 0 ? bb_lane_taps(lane)->kind : 0;
    }
    return bb_reserve(&belts->options.allocator, &belts->agenda.values, &belts->agenda.capacity,
                      3 * belts->lane_capacity + 1, sizeof(uint32_t));
}

static inline bb_status create_belts(const bb_method *method, const bb_world *world,
                                     const bb_options *options, void **state) {
    bb_belts *belts = NULL;
    const bb_status status = bb_belts_create(method, world, options, &belts);
    if (status != BB_OK) {
        bb_belts_destroy(belts);
        return status;
    }
    *state = belts;
    return BB_OK;
}

#define BB_EVERY_TICK_METHOD                                                                       \
    .adopt = queue_adopt, .read_chain = read_chain, .welcome = welcome_chains
#define BB_EVERY_TICK_CALLS                                                                        \
    BB_ENGINE_CALLS, .step = step_every_chain, .counters = read_counters,                          \
                     .destroy = bb_belts_destroy

#endif

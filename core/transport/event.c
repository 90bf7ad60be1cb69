/* event: the tuned path. A chain costs nothing until its next hand-over.
 *
 * Between hand-overs a chain's motion has a closed form (engine/motion.h), and its items ride an
 * odometer (event/odometer.h), so it can be left alone and then caught up in one step. After each
 * look at a sink, building, splitter, side-load or source, a forecast (event/forecast.h) says when
 * it can next act, and a timing wheel (event/timetable.h) brings it back then. Whatever faces a jam
 * sleeps until an item leaves (event/wakes.h). The rules are the ones that `gap` runs every tick.
 *
 * Cost: a constant for each hand-over, and for each item that passes a change of speed. It wins
 * wherever most chains have no hand-over in most ticks, and by most when belts are jammed. */
#include "transport/algorithms.h"
#include "transport/engine/access.h"
#include "transport/event/wakes.h"

/* True, and the alarm is off, unless the entry is stale. Another thread's alarm is not even read.
 */
BB_HOT bool rings(const bb_share *share, uint8_t owner, uint8_t *alarm) {
    if (owner != share->number || *alarm != BB_ALARM_SET + share->work.tick % BB_WHEEL_TICKS) {
        return false;
    }
    *alarm = 0;
    return true;
}

BB_HOT void visit_joints(bb_share *share, uint32_t chain) {
    bb_work *work = &share->work;
    const bb_lane *lane = &work->lanes[chain];
    if (rings(share, lane->owner, &work->belts->rests[chain].joint_alarm)) {
        const bool front_was_empty = lane->front.count == 0;
        work->checks += lane->segment_count;
        catch_up(work, chain);
        wake_joints(share, chain);
        if (front_was_empty) {
            wake_outlets(share, chain);
        }
    }
}

BB_HOT void visit_sink(bb_share *share, uint32_t chain) {
    bb_lane *lane = &share->work.lanes[chain];
    if (rings(share, lane->owner, &lane->alarms[BB_ALARM_SINK]) && !run_sink(&share->work, chain)) {
        wake_sink(share, chain, wait_for_ready(&lane->front));
    }
}

BB_HOT void visit_building(bb_share *share, uint32_t building) {
    bb_alarm *alarm = &share->work.belts->plan->building_alarms[building];
    if (rings(share, alarm->owner, &alarm->due)) {
        run_building(&share->work, building);
        wake_building(share, building, wait_for_building(&share->work, building));
    }
}

BB_HOT void visit_splitter(bb_share *share, uint32_t entry) {
    const bb_topology *topology = &share->work.belts->topology;
    bb_alarm *alarm = &share->work.belts->plan->splitter_alarms[entry];
    bb_splitter *splitter = &topology->splitters[entry >> (topology->input.lanes - 1)];
    const uint32_t lane = bb_lane_of(topology, entry);
    if (rings(share, alarm->owner, &alarm->due) && splitter->used) {
        run_splitter(&share->work, splitter, lane);
        wake_splitter(share, entry, wait_for_splitter(&share->work, splitter, lane));
    }
}

BB_HOT void visit_side_loads(bb_share *share, uint32_t chain) {
    bb_work *work = &share->work;
    bb_lane *lane = &work->lanes[chain];
    if (!rings(share, lane->owner, &lane->alarms[BB_ALARM_SIDE_LOADS])) {
        return;
    }
    const bb_chain *ports = &work->belts->topology.chains[chain];
    uint64_t wait = BB_NEVER;
    for (uint32_t i = 0; i < ports->landing_count; i++) {
        run_landing(work, chain, &ports->landings[i]);
        wait = sooner(wait, wait_for_landing(work, chain, &ports->landings[i]));
    }
    wake_side_loads(share, chain, wait);
}

BB_HOT void visit_sources(bb_share *share, uint32_t chain) {
    bb_work *work = &share->work;
    bb_lane *lane = &work->lanes[chain];
    if (!rings(share, lane->owner, &lane->alarms[BB_ALARM_SOURCES])) {
        return;
    }
    if ((lane->flags & BB_LANE_TAP) != 0) {
        run_tap(work, chain);
        wake_sources(share, chain, wait_at_start(work, lane));
    } else {
        run_spouts(work, chain);
        wake_sources(share, chain, wait_for_spouts(work, chain));
    }
}

BB_HOT void visit(bb_share *share, bb_phase phase, const uint32_t *entry) {
    if (phase != BB_PHASE_BUILDINGS && phase != BB_PHASE_SPLITTERS) {
        __builtin_prefetch(&share->work.lanes[entry[BB_LOOK_AHEAD - 1]]);
    }
    switch (phase) {
    case BB_PHASE_JOINTS:
        visit_joints(share, *entry);
        break;
    case BB_PHASE_SINKS:
        visit_sink(share, *entry);
        break;
    case BB_PHASE_BUILDINGS:
        visit_building(share, *entry);
        break;
    case BB_PHASE_SPLITTERS:
        visit_splitter(share, *entry);
        break;
    case BB_PHASE_SIDE_LOADS:
        visit_side_loads(share, *entry);
        break;
    default:
        visit_sources(share, *entry);
    }
}

/* Nothing is added to a list while it runs: within its own phase a wait is at least a tick. */
BB_HOT void run_phase(bb_share *share, bb_phase phase) {
    bb_due_list *list = &share->wheel[phase][share->work.tick % BB_WHEEL_TICKS];
    const uint32_t *end = list->next;
    if (end == NULL) {
        return;
    }
    share->phase = phase;
    for (const uint32_t *entry = list->entries; entry < end; entry++) {
        visit(share, phase, entry);
    }
    bb_retire_list(share, phase, list);
}

static void run_share(void *context, uint32_t worker, uint32_t workers) {
    (void)workers;
    const bb_timetable *plan = context;
    bb_share *share = &plan->shares[worker];
    for (uint32_t left = plan->ticks; left > 0 && !share->out_of_memory; left--) {
        share->work.tick++;
        run_phase(share, BB_PHASE_JOINTS);
        run_phase(share, BB_PHASE_SINKS);
        run_phase(share, BB_PHASE_BUILDINGS);
        run_phase(share, BB_PHASE_SPLITTERS);
        run_phase(share, BB_PHASE_SIDE_LOADS);
        run_phase(share, BB_PHASE_SOURCES);
    }
    share->phase = BB_PHASE_COUNT;
}

static void move_tallies(bb_work *from, bb_work *to) {
    to->totals.made += from->totals.made;
    to->totals.consumed += from->totals.consumed;
    to->totals.in_buildings +=
        from->totals.in_buildings; /* a fall wraps round, and adds up right */
    to->checks += from->checks;
    to->handovers += from->handovers;
    from->totals = (bb_totals){0};
    from->checks = from->handovers = 0;
}

static bb_status step(void *state, uint32_t ticks) {
    bb_belts *belts = state;
    bb_timetable *plan = belts->plan;
    plan->ticks = ticks;
    bb_thread_pool_run(plan->pool, run_share, plan);
    belts->work.tick += ticks;
    bool out_of_memory = false;
    for (uint32_t i = 0; i < plan->share_count; i++) {
        move_tallies(&plan->shares[i].work, &belts->work);
        out_of_memory = out_of_memory || plan->shares[i].out_of_memory;
    }
    return out_of_memory ? BB_OUT_OF_MEMORY : BB_OK;
}

static bool welcome(bb_belts *belts) {
    bool ok =
        (belts->plan != NULL || bb_timetable_create(belts)) && bb_share_out_fresh_chains(belts);
    for (uint32_t i = 0; ok && i < belts->plan->share_count; i++) {
        belts->plan->shares[i].work.lanes = belts->work.lanes;
    }
    for (size_t i = 0; ok && i < belts->plan->claimed.count; i++) {
        const uint32_t chain = belts->plan->claimed.values[i];
        ok = after_call(work_for(belts, chain), chain) == BB_OK;
    }
    return ok;
}

static void destroy(void *state) {
    if (state != NULL) {
        bb_timetable_destroy(state);
        bb_belts_destroy(state);
    }
}

static bb_status create(const bb_world *world, const bb_options *options, void **state) {
    static const bb_method method = {
        .cut = BB_CUT_SPEEDS, .adopt = queue_adopt, .read_chain = read_chain, .welcome = welcome};
    bb_belts *belts = NULL;
    const bb_status status = bb_belts_create(&method, world, options, &belts);
    if (status != BB_OK) {
        destroy(belts);
        return status;
    }
    /* A building with no ports is on no chain, and still works. */
    for (uint32_t i = 0; i < belts->topology.input.building_count; i++) {
        bb_share *share = &belts->plan->shares[belts->plan->building_alarms[i].owner];
        wake_building(share, i, 1);
        if (share->out_of_memory) {
            destroy(belts);
            return BB_OUT_OF_MEMORY;
        }
    }
    *state = belts;
    return BB_OK;
}

const bb_algorithm bb_transport_event = {
    .promise = BB_EXACT,
    .threaded = true,
    .name = "event",
    .summary = "the tuned path: a segment costs nothing until its next hand-over",
    .create = create,
    .step = step,
    .destroy = destroy,
    BB_ENGINE_CALLS,
};

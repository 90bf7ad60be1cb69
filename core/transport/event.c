/* event: the tuned path. A chain costs nothing until its next hand-over.
 *
 * Between hand-overs a chain's motion has a closed form (engine/motion.h), and its items ride an
 * odometer (event/odometer.h), so it can be left alone and then caught up in one step
 * (event/catch_up.h). After each look at a sink, building, splitter, side-load or source, a
 * forecast (event/forecast.h) says when it can next act, and a timing wheel (event/timetable.h)
 * brings it back then. Whatever faces a jam sleeps until an item leaves (event/wakes.h), and
 * sources that face none work ahead (event/bookings.h). Beyond the usual cases, which are written
 * out, the rules are the ones that `gap` runs every tick.
 *
 * Cost: a constant for each hand-over, and for each item that passes a change of speed. It wins
 * wherever most chains have no hand-over in most ticks, and by most when belts are jammed. */
#include "transport/algorithms.h"
#include "transport/engine/access.h"
#include "transport/event/phases.h"
#include "transport/event/view.h"

static void run_share(void *context, uint32_t worker, uint32_t workers) {
    (void)workers;
    const bb_timetable *plan = context;
    bb_share *share = &plan->shares[worker];
    for (uint32_t left = plan->ticks; left > 0 && !share->out_of_memory; left--) {
        share->work.tick++;
        run_phase(share, BB_PHASE_JOINTS, run_joint_batch);
        run_phase(share, BB_PHASE_SINKS, run_sink_batch);
        run_phase(share, BB_PHASE_BUILDINGS, run_building_batch);
        run_phase(share, BB_PHASE_SPLITTERS, run_splitter_batch);
        run_phase(share, BB_PHASE_SIDE_LOADS, run_side_load_batch);
        run_phase(share, BB_PHASE_SOURCES, run_source_batch);
    }
    share->phase = BB_PHASE_COUNT;
}

static void add_up_shares(const void *state, bb_counters *counters) {
    const bb_timetable *plan = ((const bb_belts *)state)->plan;
    read_counters(state, counters);
    for (uint32_t i = 0; i < plan->share_count; i++) {
        const bb_work *work = &plan->shares[i].work;
        counters->totals.made += work->totals.made;
        counters->totals.consumed += work->totals.consumed;
        counters->totals.in_buildings += work->totals.in_buildings; /* right even if it wrapped */
        counters->checks += work->checks;
        counters->handovers += work->handovers;
    }
}

static void settle(bb_belts *belts, uint32_t chain) {
    before_call(work_for(belts, chain), chain);
}

static bb_status step(void *state, uint32_t ticks) {
    bb_belts *belts = state;
    bb_timetable *plan = belts->plan;
    plan->ticks = ticks;
    bb_thread_pool_run(plan->pool, run_share, plan);
    belts->work.tick += ticks;
    bool out_of_memory = false;
    for (uint32_t i = 0; i < plan->share_count; i++) {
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
        catch_up(work_for(belts, chain), chain);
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
    static const bb_method method = {.cut = BB_CUT_SPEEDS,
                                     .looks_seldom = true,
                                     .adopt = queue_adopt,
                                     .read_chain = read_chain,
                                     .settle = settle,
                                     .welcome = welcome};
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
    .counters = add_up_shares,
    .destroy = destroy,
    BB_ENGINE_CALLS,
};

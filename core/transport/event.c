/* event: the tuned path. A chain costs nothing until its next hand-over.
 *
 * Between hand-overs a chain's motion has a closed form (engine/motion.h), and items store their
 * offsets on the moving belt (event/offsets.h), so a chain can be left alone and then caught up in
 * one step (event/catch_up.h). A visit to a sink, building, splitter, side-load, source or arm runs
 * its rule, predicts how long it must now wait (event/waits.h), and sets an alarm on a timing wheel
 * (event/timetable.h). Whatever faces a jam has no alarm until an item leaves
 * (event/rescheduling.h), and sources that face none make items ahead of time (event/made_ahead.h).
 * Apart from a few fast paths, the rules are the ones that `gap` runs every tick.
 *
 * Cost: a constant for each hand-over, and for each item that passes a change of speed. It wins
 * wherever most chains have no hand-over in most ticks, and by most when belts are jammed. */
#include "transport/algorithms.h"
#include "transport/engine/access.h"
#include "transport/event/arms.h"
#include "transport/event/buildings.h"
#include "transport/event/side_loads.h"
#include "transport/event/sources.h"
#include "transport/event/splitters.h"
#include "transport/event/view.h"

/* Catches up the chains on which an item passes a joint in this tick. */
BB_NOINLINE void run_joint_batch(bb_worker *worker, const bb_batch *batch) {
    bb_work *work = &worker->work;
    bool front_was_empty[BB_BATCH];
    bb_jointed due;
    due.count = 0;
    for (uint32_t i = 0; i < batch->count; i++) {
        const uint32_t chain = batch->entries[i];
        if (clear_if_due(worker, event_lane(&work->lanes[chain])->owner,
                         &event_lane(&work->lanes[chain])->alarms[BB_ALARM_JOINTS])) {
            front_was_empty[due.count] = work->lanes[chain].front.count == 0;
            due.chains[due.count++] = chain;
        }
    }
    const size_t count = due.count;
    catch_up_together(work, &due);
    for (size_t i = 0; i < count; i++) {
        work->checks += work->belts->extras[due.chains[i]].segment_count;
        schedule_joints(worker, due.chains[i]);
        if (front_was_empty[i]) {
            schedule_outlets(worker, due.chains[i]);
        }
    }
}

/* Every phase has this form: drop the stale entries, prefetch, then run each rule and set its next
 * alarm. The longer phases have their own files in event/. */
BB_NOINLINE void run_sink_batch(bb_worker *worker, const bb_batch *batch) {
    bb_work *work = &worker->work;
    uint32_t due[BB_BATCH];
    const size_t count = list_due_chains(worker, batch, BB_ALARM_SINK, due);
    bb_jointed jointed;
    jointed.count = 0;
    for (size_t i = 0; i < count; i++) {
        bb_fetch_front(&work->lanes[due[i]].front);
        __builtin_prefetch(&work->belts->topology.chains[due[i]]);
        note_if_jointed(work, &jointed, due[i]);
    }
    catch_up_together(work, &jointed);
    for (size_t i = 0; i < count; i++) {
        run_sink(work, due[i]);
        schedule_sink(worker, due[i], wait_for_ready(work, &work->lanes[due[i]]));
    }
}

/* Prefetches what the visit to each entry of a batch reads first. */
BB_HOT void fetch_entries(const bb_work *work, bb_phase phase, const bb_batch *batch) {
    const bb_belts *belts = work->belts;
    __builtin_prefetch(batch->next);
    for (uint32_t i = 0; i < batch->count; i++) {
        const uint32_t entry = batch->entries[i];
        if (phase == BB_PHASE_SPLITTERS) {
            __builtin_prefetch(&belts->topology.splitters[entry / 2]);
        } else if (phase == BB_PHASE_BUILDINGS) {
            __builtin_prefetch(&belts->buildings[entry]);
        } else if (phase >= BB_PHASE_ARM_PUTS) {
            __builtin_prefetch(&belts->topology.stations[entry]);
        } else {
            __builtin_prefetch(&work->lanes[entry]);
        }
        if (phase == BB_PHASE_SIDE_LOADS) {
            __builtin_prefetch(&belts->topology.chains[entry]);
        } else if (phase == BB_PHASE_JOINTS) {
            __builtin_prefetch(&belts->extras[entry]);
        }
    }
}

/* Visits all that is due in one phase of this tick. The list does not grow meanwhile, because a
 * wait within the running phase is at least a tick. */
BB_HOT void run_phase(bb_worker *worker, bb_phase phase,
                      void (*run_batch)(bb_worker *, const bb_batch *)) {
    bb_batch **list = &worker->wheel[phase][worker->work.tick % BB_WHEEL_TICKS];
    worker->phase = phase;
    while (*list != NULL) {
        bb_batch *batch = *list;
        *list = batch->next;
        if (batch->next != NULL) {
            fetch_entries(&worker->work, phase, batch->next);
        }
        run_batch(worker, batch);
        batch->next = worker->spares;
        worker->spares = batch;
    }
}

static void run_worker(void *context, uint32_t number, uint32_t workers) {
    (void)workers;
    const bb_timetable *timetable = context;
    bb_worker *worker = &timetable->workers[number];
    for (uint32_t left = timetable->ticks; left > 0 && !worker->out_of_memory; left--) {
        worker->work.tick++;
        run_phase(worker, BB_PHASE_JOINTS, run_joint_batch);
        run_phase(worker, BB_PHASE_SINKS, run_sink_batch);
        run_phase(worker, BB_PHASE_BUILDINGS, run_building_batch);
        run_phase(worker, BB_PHASE_SPLITTERS, run_splitter_batch);
        run_phase(worker, BB_PHASE_SIDE_LOADS, run_side_load_batch);
        run_phase(worker, BB_PHASE_SOURCES, run_source_batch);
    }
    worker->phase = BB_PHASE_COUNT;
}

static void add_up_workers(const void *state, bb_counters *counters) {
    const bb_timetable *timetable = state;
    read_counters(state, counters);
    for (uint32_t i = 0; i < timetable->worker_count; i++) {
        const bb_work *work = &timetable->workers[i].work;
        counters->totals.made += work->totals.made;
        counters->totals.consumed += work->totals.consumed;
        counters->totals.in_buildings += work->totals.in_buildings; /* right even if it wrapped */
        counters->checks += work->checks;
        counters->handovers += work->handovers;
    }
}

static void settle(bb_belts *belts, uint32_t chain) {
    cancel_made_ahead(work_for(belts, chain), chain);
}

static void enter_phase(bb_timetable *timetable, bb_phase phase) {
    for (uint32_t i = 0; i < timetable->worker_count; i++) {
        timetable->workers[i].phase = phase;
    }
}

/* Arms have their alarms on the timing wheels of all the workers, so each phase runs over all. */
static void run_arm_phases(bb_timetable *timetable) {
    enter_phase(timetable, BB_PHASE_ARM_PUTS);
    for (uint32_t i = 0; i < timetable->worker_count; i++) {
        run_phase(&timetable->workers[i], BB_PHASE_ARM_PUTS, run_put_batch);
    }
    enter_phase(timetable, BB_PHASE_ARM_TAKES);
    for (uint32_t i = 0; i < timetable->worker_count; i++) {
        run_phase(&timetable->workers[i], BB_PHASE_ARM_TAKES, run_take_batch);
    }
    enter_phase(timetable, BB_PHASE_COUNT);
}

static bool has_memory(const bb_timetable *timetable) {
    bool ok = true;
    for (uint32_t i = 0; i < timetable->worker_count; i++) {
        ok = ok && !timetable->workers[i].out_of_memory;
    }
    return ok;
}

static bb_status step(void *state, uint32_t ticks) {
    bb_belts *belts = state;
    bb_timetable *timetable = timetable_of(belts);
    const bool has_arms = belts->topology.station_numbers.limit > 0;
    timetable->ticks = has_arms ? 1 : ticks;
    for (uint32_t done = 0; done < ticks && has_memory(timetable); done += timetable->ticks) {
        bb_thread_pool_run(timetable->pool, run_worker, timetable);
        belts->work.tick += timetable->ticks;
        if (has_arms && has_memory(timetable)) {
            run_arm_phases(timetable);
        }
    }
    return has_memory(timetable) ? BB_OK : BB_OUT_OF_MEMORY;
}

/* Starts a building's visits, or stops them if its number is now unused. One that has no ports is
 * on no chain, and still works. */
static void reset_building(bb_timetable *timetable, uint32_t building) {
    bb_alarm *alarm = &timetable->building_alarms[building];
    alarm->due = 0;
    if (timetable->belts.buildings[building].buffers != NULL) {
        schedule_building(&timetable->workers[alarm->owner], building, 1);
    }
}

static bool schedule_new_chains(bb_belts *belts) {
    bb_timetable *timetable = timetable_of(belts);
    const bb_topology *topology = &belts->topology;
    const bool is_first_call = timetable->workers == NULL;
    if ((is_first_call && !bb_timetable_create(belts)) ||
        !bb_reserve_zeroed(&belts->options.allocator, &timetable->building_alarms,
                           &timetable->building_capacity, topology->input.building_count,
                           sizeof(bb_alarm)) ||
        !bb_assign_fresh_chains(belts)) {
        return false;
    }
    for (uint32_t i = 0; i < timetable->worker_count; i++) {
        timetable->workers[i].work.lanes = belts->work.lanes;
    }
    for (size_t i = 0; i < timetable->claimed.count; i++) {
        const uint32_t chain = timetable->claimed.values[i];
        catch_up(work_for(belts, chain), chain);
        schedule_chain(work_for(belts, chain), chain);
    }
    for (uint32_t i = 0; is_first_call && i < topology->input.building_count; i++) {
        reset_building(timetable, i);
    }
    if (belts->change != NULL && belts->change->type == BB_FIXTURE_BUILDING) {
        reset_building(timetable, belts->change->number);
    }
    for (size_t i = 0; i < topology->rewired_arms.count; i++) {
        schedule_arm(timetable->workers, topology->rewired_arms.values[i]);
    }
    return has_memory(timetable);
}

static bb_status create(const bb_world *world, const bb_options *options, void **state) {
    static const bb_method method = {.cut = BB_CUT_SPEEDS,
                                     .adopt = queue_adopt,
                                     .read_chain = read_chain,
                                     .state_size = sizeof(bb_timetable),
                                     .slots_before_sink = BB_MOST_OVERHANG,
                                     .bytes_after_timers = sizeof(bb_early_items),
                                     .settle = settle,
                                     .on_chains_built = schedule_new_chains,
                                     .free_schedule = bb_timetable_destroy};
    return bb_belts_create(&method, world, options, state);
}

const bb_algorithm bb_transport_event = {
    .promise = BB_EXACT,
    .threaded = true,
    .name = "event",
    .summary = "the tuned path: a segment costs nothing until its next hand-over",
    .create = create,
    .step = step,
    .counters = add_up_workers,
    BB_ENGINE_CALLS,
};

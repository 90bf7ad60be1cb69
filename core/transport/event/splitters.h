/* The splitters' phase. Usually one input is ready, and the first output tried has room behind
 * another item. That case has a fast path here, which repeats run_splitter (engine/handovers.h) and
 * wait_for_splitter (waits.h). Any other case is left to those. */
#ifndef BB_TRANSPORT_EVENT_SPLITTERS_H
#define BB_TRANSPORT_EVENT_SPLITTERS_H

#include "transport/event/batch.h"

/* A visit to one lane of a splitter. */
typedef struct bb_splitter_visit {
    bb_splitter *splitter;
    bb_lane *inputs[2];
    bb_lane *output; /* the one that is tried first, unless there is a filter */
    uint32_t entry;
    uint32_t input_side; /* the one that is nearer to being ready */
    uint32_t output_side;
    int32_t near, far; /* how far that input and the other are from ready */
} bb_splitter_visit;

/* Returns how far the first item is from being ready, or at least BB_FAR if there is none. */
BB_HOT int32_t distance_to_ready(const bb_work *work, const bb_lane *lane) {
    const int64_t distance = bb_max(short_of_ready(work, lane), 0);
    return (int32_t)distance | (-(lane->front.count == 0) & BB_FAR);
}

BB_HOT void find_splitter_lanes(const bb_work *work, bb_splitter_visit *visit) {
    const bb_splitter *splitter = visit->splitter;
    const uint32_t lane = visit->entry % 2;
    visit->output_side = first_side(splitter->output_priority, splitter->output_turn[lane]);
    visit->output = &work->lanes[splitter->outputs[visit->output_side] + lane];
    __builtin_prefetch(visit->output);
    for (uint32_t side = 0; side < 2; side++) {
        visit->inputs[side] = &work->lanes[splitter->inputs[side] + lane];
        __builtin_prefetch(visit->inputs[side]);
    }
}

BB_HOT void find_ready_input(const bb_work *work, bb_splitter_visit *visit) {
    const int32_t left = distance_to_ready(work, visit->inputs[0]);
    const int32_t right = distance_to_ready(work, visit->inputs[1]);
    visit->input_side = right < left;
    visit->near = left < right ? left : right;
    visit->far = left < right ? right : left;
    bb_fetch_front(&visit->inputs[visit->input_side]->front);
    bb_fetch_back(&visit->output->front);
}

/* Puts an item on the start of an output, behind another item, or returns false. The chain's first
 * item stays the same, so only an arm's alarm can change. A chain of many segments is left to the
 * general rule, which restarts it if it has stopped. */
BB_HOT bool follow_onto(bb_work *work, bb_lane *output, uint16_t kind) {
    catch_up_start(work, output);
    bb_queue *rear = &output->front;
    if (BB_SELDOM(output->flags & BB_LANE_JOINTED)) {
        const bb_lane_extra *extra = &work->belts->extras[output - work->lanes];
        if (extra->segment_count > BB_MOST_LAZY_SEGMENTS) {
            return false;
        }
        rear = bb_rear_queue(extra);
    }
    const int32_t room = rear->count > 0 ? room_behind(rear, work->spacing) : -1;
    if (BB_SELDOM(room < 0)) {
        return false;
    }
    queue_follow(rear, room, work->spacing - 1, kind);
    note_supply(work, output, kind);
    return true;
}

BB_HOT bool split_as_usual(bb_work *work, const bb_splitter_visit *visit, bb_lane *input) {
    bb_splitter *splitter = visit->splitter;
    const uint32_t lane = visit->entry % 2;
    const uint16_t kind = input->front.items[0].kind;
    uint32_t side = visit->output_side;
    bb_lane *output = visit->output;
    if (BB_SELDOM(splitter->has_filter)) {
        side = filtered_side(splitter, kind);
        output = &work->lanes[splitter->outputs[side] + lane];
    }
    if (!follow_onto(work, output, kind)) {
        return false;
    }
    pass_splitter_turns(splitter, lane, visit->input_side, side);
    catch_up_start(work, input);
    take_from(work, input);
    work->checks += 3;
    return true;
}

BB_NOINLINE uint64_t visit_any_splitter(bb_work *work, bb_splitter *splitter, uint32_t lane) {
    run_splitter(work, splitter, lane);
    return wait_for_splitter(work, splitter, lane);
}

/* Returns the ticks until the next visit. */
BB_HOT uint64_t visit_splitter(bb_work *work, const bb_splitter_visit *visit) {
    bb_lane *input = visit->inputs[visit->input_side];
    if (BB_SELDOM(visit->near > 0 || visit->far == 0 || !split_as_usual(work, visit, input))) {
        return visit_any_splitter(work, visit->splitter, visit->entry % 2);
    }
    const int64_t next = bb_min(distance_to_ready(work, input), visit->far);
    return next < BB_FAR ? ticks_to_go(work, &input->front, next) : BB_NEVER;
}

BB_NOINLINE void run_splitter_batch(bb_worker *worker, const bb_batch *batch) {
    bb_work *work = &worker->work;
    bb_splitter *const splitters = work->belts->topology.splitters;
    bb_splitter_visit visits[BB_BATCH];
    bb_splitter_visit *end = visits;
    for (const uint32_t *entry = batch->entries, *last = entry + batch->count; entry < last;
         entry++) {
        bb_splitter *splitter = &splitters[*entry / 2];
        bb_alarm *alarm = bb_splitter_alarm(splitter, *entry % 2);
        if (clear_if_due(worker, alarm->owner, &alarm->due)) {
            end->splitter = splitter;
            end->entry = *entry;
            find_splitter_lanes(work, end++);
        }
    }
    for (bb_splitter_visit *visit = visits; visit < end; visit++) {
        find_ready_input(work, visit);
    }
    for (const bb_splitter_visit *visit = visits; visit < end; visit++) {
        const uint64_t wait = visit_splitter(work, visit);
        bb_schedule(worker, BB_PHASE_SPLITTERS, visit->entry,
                    &bb_splitter_alarm(visit->splitter, visit->entry % 2)->due, wait);
    }
}

#endif

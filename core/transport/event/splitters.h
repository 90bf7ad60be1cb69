/* The splitters' phase. Usually one input is ready, and the first output tried has room behind
 * another item. That case is written out, and any other is left to the general rule. */
#ifndef BB_TRANSPORT_EVENT_SPLITTERS_H
#define BB_TRANSPORT_EVENT_SPLITTERS_H

#include "transport/event/batch.h"

/* A look at one lane of a splitter. */
typedef struct bb_split_look {
    bb_splitter *splitter;
    bb_lane *inputs[2];
    bb_lane *output; /* the one that is tried first, unless there is a filter */
    uint32_t entry;
    uint32_t input_side; /* the one that is nearer to being ready */
    uint32_t output_side;
    int32_t near, far; /* how far that input and the other are from ready */
} bb_split_look;

/* BB_FAR or more if the chain has no first item. */
BB_HOT int32_t distance_to_ready(const bb_work *work, const bb_lane *lane) {
    const int64_t distance = bb_max(short_of_ready(work, lane), 0);
    return (int32_t)distance | (-(lane->front.count == 0) & BB_FAR);
}

BB_HOT void find_splitter_lanes(const bb_work *work, bb_split_look *look) {
    const bb_splitter *splitter = look->splitter;
    const uint32_t lane = look->entry % 2;
    look->output_side = first_side(splitter->output_priority, splitter->output_turn[lane]);
    look->output = &work->lanes[splitter->outputs[look->output_side] + lane];
    __builtin_prefetch(look->output);
    for (uint32_t side = 0; side < 2; side++) {
        look->inputs[side] = &work->lanes[splitter->inputs[side] + lane];
        __builtin_prefetch(look->inputs[side]);
    }
}

BB_HOT void find_ready_input(const bb_work *work, bb_split_look *look) {
    const int32_t left = distance_to_ready(work, look->inputs[0]);
    const int32_t right = distance_to_ready(work, look->inputs[1]);
    look->input_side = right < left;
    look->near = left < right ? left : right;
    look->far = left < right ? right : left;
    bb_fetch_front(&look->inputs[look->input_side]->front);
    bb_fetch_back(&look->output->front);
}

/* Puts an item on the start of an output behind another, which is nearer than any ghost. Nothing
 * need be told, unless the chain is one of those that are moved every tick. */
BB_HOT bool follow_onto(bb_work *work, bb_lane *output, uint16_t kind) {
    catch_up_start(work, output);
    bb_queue *rear = &output->front;
    if (BB_SELDOM(output->flags & BB_LANE_JOINTED)) {
        const bb_lane_rest *rest = &work->belts->rests[output - work->lanes];
        if (rest->segment_count > BB_MOST_LAZY_SEGMENTS) {
            return false;
        }
        rear = bb_rear_queue(rest);
    }
    const int32_t room = rear->count > 0 ? room_behind(rear, work->spacing) : -1;
    if (BB_SELDOM(room < 0)) {
        return false;
    }
    queue_follow(rear, room, work->spacing - 1, kind);
    return true;
}

BB_HOT bool split_as_usual(bb_work *work, const bb_split_look *look, bb_lane *input) {
    bb_splitter *splitter = look->splitter;
    const uint32_t lane = look->entry % 2;
    const uint16_t kind = input->front.items[0].kind;
    uint32_t side = look->output_side;
    bb_lane *output = look->output;
    if (BB_SELDOM(splitter->has_filter)) {
        side = filtered_side(splitter, kind);
        output = &work->lanes[splitter->outputs[side] + lane];
    }
    if (!follow_onto(work, output, kind)) {
        return false;
    }
    pass_splitter_turns(splitter, lane, look->input_side, side);
    catch_up_start(work, input);
    take_from(work, input);
    work->checks += 3;
    return true;
}

BB_APART uint64_t look_at_any_splitter(bb_work *work, bb_splitter *splitter, uint32_t lane) {
    run_splitter(work, splitter, lane);
    return wait_for_splitter(work, splitter, lane);
}

/* Returns the ticks until the next look. */
BB_HOT uint64_t look_at_splitter(bb_work *work, const bb_split_look *look) {
    bb_lane *input = look->inputs[look->input_side];
    if (BB_SELDOM(look->near > 0 || look->far == 0 || !split_as_usual(work, look, input))) {
        return look_at_any_splitter(work, look->splitter, look->entry % 2);
    }
    const int64_t next = bb_min(distance_to_ready(work, input), look->far);
    return next < BB_FAR ? ticks_to_go(work, &input->front, next) : BB_NEVER;
}

BB_APART void run_splitter_batch(bb_share *share, const bb_batch *batch) {
    bb_work *work = &share->work;
    bb_splitter *const splitters = work->belts->topology.splitters;
    bb_split_look looks[BB_BATCH];
    bb_split_look *end = looks;
    for (const uint32_t *entry = batch->entries, *last = entry + batch->count; entry < last;
         entry++) {
        bb_splitter *splitter = &splitters[*entry / 2];
        bb_alarm *alarm = &splitter->alarms[*entry % 2];
        if (rings(share, alarm->owner, &alarm->due)) {
            end->splitter = splitter;
            end->entry = *entry;
            find_splitter_lanes(work, end++);
        }
    }
    for (bb_split_look *look = looks; look < end; look++) {
        find_ready_input(work, look);
    }
    for (const bb_split_look *look = looks; look < end; look++) {
        const uint64_t wait = look_at_splitter(work, look);
        bb_wake(share, BB_PHASE_SPLITTERS, look->entry,
                &look->splitter->alarms[look->entry % 2].due, wait);
    }
}

#endif

/* Reading items back, over any storage. A screenful has far more items than a tick has hand-overs,
 * so the records are made four at a time, straight into the caller's array. */
#ifndef BB_TRANSPORT_ENGINE_READ_H
#define BB_TRANSPORT_ENGINE_READ_H

#include "transport/engine/records.h"
#include "transport/engine/windows.h"

enum {
    BB_FEWEST_FOR_AVX2 = 16 /* items left in a queue; fewer do not repay the set-up */
};

/* One lane of a run, down to the position `floor`, and where its items go. */
typedef struct bb_run_read {
    const bb_run *run;
    bb_side lane;
    int32_t spacing;
    int64_t floor;
    bb_answers *answers;
} bb_run_read;

/* Adds the items from the cursor on, four at a time, while its queue has four more at or above the
 * floor and the array has room. Returns the last one that it added, or the cursor's own. */
BB_HOT bb_spot read_fours(const bb_run_read *read, bb_cursor cursor, bb_record_writer write,
                          const void *form) {
    /* These are copies, or the compiler would reload them after writing each record. */
    const bb_queue queue = *cursor.queue;
    const int32_t spacing = read->spacing;
    const int32_t lowest = (int32_t)bb_max(read->floor - cursor.start, INT32_MIN);
    const bb_four queue_along =
        four_of((int32_t)(cursor.start - read->run->start[bb_side_index(read->lane)]));
    bb_answers *answers = read->answers;
    const size_t room = bb_answers_room(answers, queue.count - cursor.spot.index);
    const uint32_t end = cursor.spot.index + (uint32_t)room;
    bb_item *const first = (bb_item *)answers->records + answers->count;
    bb_item *next = first;
    bb_spot spot = cursor.spot;
    int32_t last = spot.position;
    while (spot.index + 4 <= end) {
        const bb_four positions = queue_four(&queue, spot, spacing);
        if (BB_SELDOM(positions[3] < lowest)) {
            break;
        }
        write(form, positions + queue_along, bb_four_slots(&queue, spot.index), next);
        next += 4;
        last = positions[3];
        spot.index += 4;
        if (BB_SELDOM(spot.index + 4 > end)) {
            break;
        }
        spot.position = queue_behind(&queue, (bb_spot){spot.index - 1, last}, spacing);
    }
    answers->count += (size_t)(next - first);
    return (bb_spot){spot.index - (next != first), last};
}

#if BB_AVX2_BUILT
BB_AVX2 BB_NOINLINE bb_spot read_fours_avx2(bb_run_read read, bb_cursor cursor) {
    const bb_byte_form form = byte_form(read.run, read.lane);
    return read_fours(&read, cursor, write_by_bytes, &form);
}
#endif

/* Items are at least a spacing apart, which often shows that four are too many. A full array is
 * left to a single item, which makes room or is dropped. */
BB_HOT bool may_read_four(const bb_run_read *read, const bb_cursor *cursor) {
    return cursor->spot.index + 4 <= cursor->queue->count &&
           cursor_position(cursor) - 3 * (int64_t)read->spacing >= read->floor &&
           read->answers->capacity - read->answers->count >= 4;
}

/* Reads by fours, from one queue into the next, for as long as that works. Returns the cursor at
 * the first item that it left. */
BB_NOINLINE bb_cursor read_many(const bb_track *track, bb_run_read read, bb_cursor cursor) {
#if BB_AVX2_BUILT
    if (cursor.spot.index + BB_FEWEST_FOR_AVX2 <= cursor.queue->count && read.run->tiles > 1 &&
        bb_best_cpu_path() == BB_AVX2_PATH) {
        const bb_spot last = read_fours_avx2(read, cursor);
        if (last.index != cursor.spot.index) {
            cursor.spot = last;
            cursor_step(track, &cursor);
        }
        return cursor;
    }
#endif
    const bb_mask_form form = mask_form(read.run, read.lane);
    do {
        const bb_spot last = read_fours(&read, cursor, write_by_masks, &form);
        if (last.index == cursor.spot.index) {
            break;
        }
        cursor.spot = last;
        cursor_step(track, &cursor);
    } while (cursor.queue != NULL && may_read_four(&read, &cursor));
    return cursor;
}

/* Adds a run's items to the answers, from the cursor back to the position `floor`. */
static inline void read_run(const bb_track *track, bb_cursor *from, const bb_run *run, bb_side lane,
                            int64_t floor, bb_answers *answers) {
    /* These are copies, or the compiler would reload them after writing each record. */
    const bb_run place = *run;
    const bb_run_read read = {run, lane, track->spacing, floor, answers};
    bb_cursor cursor = *from;
    while (cursor.queue != NULL && cursor_position(&cursor) >= floor) {
        if (may_read_four(&read, &cursor)) {
            const size_t before = answers->count;
            cursor = read_many(track, read, cursor);
            if (answers->count > before) {
                continue;
            }
        }
        const bb_item item = bb_run_item(&place, lane, cursor_position(&cursor),
                                         cursor.queue->items[cursor.spot.index].kind);
        bb_answers_add(answers, &item, sizeof item);
        cursor_step(track, &cursor);
    }
    *from = cursor;
}

static void read_chain(const bb_belts *belts, uint32_t chain, bb_answers *answers) {
    const bb_topology *topology = &belts->topology;
    const uint32_t lane = bb_lane_of(topology, chain);
    bb_view view;
    view_chain(belts, chain, &view);
    const bb_track track = view.track;
    bb_cursor cursor = cursor_below(&track, bb_track_length(&track), 0);
    for (uint32_t run = bb_path_of(topology, chain)->last_run;
         run != BB_NO_INDEX && cursor.queue != NULL; run = topology->runs[run].previous) {
        read_run(&track, &cursor, &topology->runs[run],
                 bb_lane_at_index(topology->input.lanes, lane), topology->runs[run].start[lane],
                 answers);
    }
}

typedef struct bb_area_reader {
    const bb_belts *belts;
    bb_answers *answers;
} bb_area_reader;

static void read_stretch(void *context, const bb_run *run, int32_t first, int32_t tiles) {
    const bb_area_reader *reader = context;
    const bb_topology *topology = &reader->belts->topology;
    for (uint32_t lane = 0; lane < topology->input.lanes; lane++) {
        bb_view view;
        view_chain(reader->belts, bb_chain_of(topology, run->path, lane), &view);
        const bb_track track = view.track;
        const int64_t floor = bb_run_tile_start(run, lane, first);
        bb_cursor cursor = cursor_below(&track, bb_run_tile_start(run, lane, first + tiles), floor);
        read_run(&track, &cursor, run, bb_lane_at_index(topology->input.lanes, lane), floor,
                 reader->answers);
    }
}

static bb_status read_items(const void *state, const bb_area *area, bb_answers *answers) {
    const bb_belts *belts = state;
    if (area != NULL) {
        bb_area_reader reader = {belts, answers};
        bb_topology_visit_area(&belts->topology, area, read_stretch, &reader);
        return BB_OK;
    }
    for (uint32_t chain = 0; chain < belts->lane_count; chain++) {
        if (belts->work.lanes[chain].front.items != NULL) {
            read_chain(belts, chain, answers);
        }
    }
    return BB_OK;
}

#endif

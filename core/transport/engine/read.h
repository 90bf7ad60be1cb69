/* Reading items back, over any storage. A screenful has far more items than a tick has hand-overs,
 * so the records are made four at a time, straight into the caller's array. */
#ifndef BB_TRANSPORT_ENGINE_READ_H
#define BB_TRANSPORT_ENGINE_READ_H

#include "transport/engine/windows.h"

_Static_assert(sizeof(bb_item) == sizeof(bb_four) &&
                   offsetof(bb_item, kind) - offsetof(bb_item, lane) == offsetof(bb_slot, kind),
               "a record is four words, and the last is a slot with the lane for its place");
_Static_assert(BB_TILE_LENGTH == 1 << 8, "a shift by 8 gives the tile");

#ifdef __clang__
#define BB_SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define BB_SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (bb_four){__VA_ARGS__})
#endif

BB_HOT int32_t slot_as_word(bb_slot slot) {
    int32_t word = 0;
    memcpy(&word, &slot, sizeof word);
    return word;
}

BB_HOT void store_record(bb_item *record, bb_four words) {
    memcpy(record, &words, sizeof words);
}

/* Turns four values of each field into four records. */
BB_HOT void store_four(bb_item *records, bb_four x, bb_four y, bb_four offset, bb_four last) {
    const bb_four tiles[2] = {BB_SHUFFLE(x, y, 0, 4, 1, 5), BB_SHUFFLE(x, y, 2, 6, 3, 7)};
    const bb_four rests[2] = {BB_SHUFFLE(offset, last, 0, 4, 1, 5),
                              BB_SHUFFLE(offset, last, 2, 6, 3, 7)};
    store_record(&records[0], BB_SHUFFLE(tiles[0], rests[0], 0, 1, 4, 5));
    store_record(&records[1], BB_SHUFFLE(tiles[0], rests[0], 2, 3, 6, 7));
    store_record(&records[2], BB_SHUFFLE(tiles[1], rests[1], 0, 1, 4, 5));
    store_record(&records[3], BB_SHUFFLE(tiles[1], rests[1], 2, 3, 6, 7));
}

BB_HOT bb_four four_of(int32_t value) {
    return (bb_four){value, value, value, value};
}

/* A coordinate that changes by -1, 0 or 1 a tile, as masks, since SSE2 cannot multiply words. */
typedef struct bb_axis_masks {
    bb_four first, moves, backward;
} bb_axis_masks;

BB_HOT bb_axis_masks axis_masks(int32_t first, int32_t direction) {
    return (bb_axis_masks){four_of(first + (direction < 0)), four_of(-(direction != 0)),
                           four_of(-(direction < 0))};
}

BB_HOT bb_four four_coordinates(const bb_axis_masks *axis, bb_four steps) {
    return axis->first + ((steps & axis->moves) ^ axis->backward);
}

/* Does as bb_run_item does for the items from the cursor on, four at a time, while its queue has
 * four more at or above `floor` and the array has room. Returns the last one that it added, or the
 * cursor's own. */
BB_NOINLINE bb_spot read_fours(const bb_track *track, bb_cursor cursor, const bb_run *run,
                               bb_side lane, int64_t floor, bb_answers *answers) {
    /* This is a copy, or the compiler would reload it after writing each record. */
    const bb_queue queue = *cursor.queue;
    const int32_t spacing = track->spacing;
    const int32_t lowest = (int32_t)bb_max(floor - cursor.start, INT32_MIN);
    const bb_four queue_along = four_of((int32_t)(cursor.start - run->start[bb_side_index(lane)]));
    const bb_four whole_tiles = four_of(run->tiles > 1 ? -BB_TILE_LENGTH : 0);
    const bb_four first_offset = four_of(run->first_offset);
    const bb_four lanes = four_of(slot_as_word((bb_slot){.place = (uint16_t)lane}));
    const bb_axis_masks x = axis_masks(run->x, bb_facing_dx((bb_facing)run->facing));
    const bb_axis_masks y = axis_masks(run->y, bb_facing_dy((bb_facing)run->facing));
    /* A full array is left to the caller's next single item, which makes room or is dropped. */
    const size_t room =
        answers->count < answers->capacity ? bb_answers_room(answers, queue.count) : 0;
    const uint32_t end = (uint32_t)bb_min(queue.count, cursor.spot.index + (int64_t)room);
    bb_spot last = cursor.spot;
    size_t count = answers->count;
    bb_item *records = answers->records;
    for (bb_spot spot = last; spot.index + 4 <= end; count += 4) {
        const bb_four positions = queue_four(&queue, spot, spacing);
        if (BB_SELDOM(positions[3] < lowest)) {
            break;
        }
        const bb_four along = positions + queue_along;
        const bb_four steps = (along & whole_tiles) >> 8;
        const bb_four kinds =
            bb_four_slots(&queue, spot.index) & slot_as_word((bb_slot){.kind = UINT16_MAX});
        store_four(&records[count], four_coordinates(&x, steps), four_coordinates(&y, steps),
                   (along & ~whole_tiles) + first_offset, kinds | lanes);
        last = (bb_spot){spot.index + 3, positions[3]};
        spot.index += 4;
        spot.position = spot.index < end ? queue_behind(&queue, last, spacing) : 0;
    }
    answers->count = count;
    return last;
}

/* Adds a run's items to the answers, from the cursor back to the position `floor`. */
static inline void read_run(const bb_track *track, bb_cursor *from, const bb_run *run, bb_side lane,
                            int64_t floor, bb_answers *answers) {
    /* These are copies, or the compiler would reload them after writing each record. */
    const bb_run place = *run;
    bb_cursor cursor = *from;
    for (; cursor.queue != NULL && cursor_position(&cursor) >= floor; cursor_step(track, &cursor)) {
        /* Items are at least a spacing apart, which often shows that four are too many. */
        if (cursor.spot.index + 4 <= cursor.queue->count &&
            cursor_position(&cursor) - 3 * (int64_t)track->spacing >= floor) {
            const size_t before = answers->count;
            cursor.spot = read_fours(track, cursor, run, lane, floor, answers);
            if (answers->count > before) {
                continue;
            }
        }
        const bb_item item = bb_run_item(&place, lane, cursor_position(&cursor),
                                         cursor.queue->items[cursor.spot.index].kind);
        bb_answers_add(answers, &item, sizeof item);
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

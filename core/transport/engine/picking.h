/* Choosing an item near a point and removing it, for arms and for a game's own calls. */
#ifndef BB_TRANSPORT_ENGINE_PICKING_H
#define BB_TRANSPORT_ENGINE_PICKING_H

#include "transport/engine/buildings.h"

/* The kinds that suit whatever takes. */
typedef struct bb_wanted {
    const bb_building_state *building; /* if set, only an ingredient that it has room for */
    uint16_t kind;
    bool has_kind;
} bb_wanted;

BB_HOT bool suits(const bb_wanted *wanted, uint16_t kind) {
    return (!wanted->has_kind || wanted->kind == kind) &&
           (wanted->building == NULL || buffer_wanting(wanted->building, kind) != NULL);
}

BB_HOT uint16_t cursor_kind(const bb_cursor *cursor) {
    return cursor->queue->items[cursor->spot.index].kind;
}

/* The best item so far. */
typedef struct bb_pick {
    bb_queue *queue; /* NULL if there is none */
    bb_spot spot;
    bb_place place;
    int64_t past; /* how far it is past the point */
} bb_pick;

/* Looks through a stretch of one tile, and so of one segment, for a better pick. The left lane is
 * searched first, and so wins a tie. `guess` may be NULL. */
BB_HOT void pick_from(bb_work *work, bb_stretch stretch, const bb_wanted *wanted, uint16_t *guess,
                      bb_pick *best) {
    before_pick(work, stretch.chain, stretch.low, stretch.high);
    work->checks++;
    const bb_track track = bb_track_of(work, stretch.chain);
    const uint32_t segment = bb_track_segment_at(&track, stretch.high);
    const int64_t start = bb_track_start(&track, segment);
    bb_queue *queue = bb_track_queue(&track, segment);
    bb_spot spot = queue_seek(queue, (int32_t)(stretch.high + 1 - start),
                              guess != NULL ? *guess : BB_NO_GUESS, track.spacing);
    if (guess != NULL) {
        *guess = (uint16_t)spot.index;
    }
    while (spot.index < queue->count && start + spot.position >= stretch.low) {
        if (suits(wanted, queue->items[spot.index].kind)) {
            const int64_t position = start + spot.position;
            if (best->queue == NULL || position - stretch.point > best->past) {
                *best = (bb_pick){queue, spot, {stretch.chain, position}, position - stretch.point};
            }
            return;
        }
        if (spot.index + 1 < queue->count) {
            spot.position = queue_behind(queue, spot, track.spacing);
        }
        spot.index++;
    }
}

BB_HOT uint16_t picked_kind(const bb_pick *pick) {
    return pick->queue->items[pick->spot.index].kind;
}

BB_HOT void remove_picked(bb_work *work, const bb_pick *pick) {
    if (pick->spot.index == 0) {
        queue_drop_first(pick->queue, work->spacing);
    } else {
        queue_remove(pick->queue, pick->spot.index, work->spacing);
    }
    after_remove(work, pick->place, pick->spot.index == 0);
}

#endif

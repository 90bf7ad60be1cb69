/* Finding room on a chain and putting an item there, over any storage. */
#ifndef BB_TRANSPORT_ENGINE_WINDOWS_H
#define BB_TRANSPORT_ENGINE_WINDOWS_H

#include "transport/engine/scheduling.h"
#include "transport/engine/storage.h"

/* Walks items from front to back. In a loop it goes on round, and positions run below 0. */
typedef struct bb_cursor {
    const bb_queue *queue; /* NULL once there are no more */
    uint32_t segment;
    bb_spot spot;
    int64_t start; /* of the segment */
    int64_t floor; /* it enters no segment that lies wholly below this */
} bb_cursor;

BB_HOT int64_t cursor_position(const bb_cursor *cursor) {
    return cursor->start + cursor->spot.position;
}

BB_HOT void cursor_find_item(const bb_track *track, bb_cursor *cursor) {
    while (cursor->spot.index == cursor->queue->count) {
        const bool last = cursor->segment + 1 == track->count;
        if (cursor->start <= cursor->floor || (last && !track->loop)) {
            cursor->queue = NULL;
            return;
        }
        cursor->segment = last ? 0 : cursor->segment + 1;
        cursor->queue = bb_track_queue(track, cursor->segment);
        cursor->start -= cursor->queue->length;
        cursor->spot = (bb_spot){0, cursor->queue->count > 0 ? queue_first(cursor->queue) : 0};
    }
}

BB_HOT void cursor_step(const bb_track *track, bb_cursor *cursor) {
    if (cursor->spot.index + 1 < cursor->queue->count) {
        cursor->spot.position = queue_behind(cursor->queue, cursor->spot, track->spacing);
    }
    cursor->spot.index++;
    cursor_find_item(track, cursor);
}

/* Returns what to add to a position that is at most one lap off a loop to bring it onto it. */
BB_HOT int64_t wrap_offset(const bb_track *track, int64_t position) {
    if (!track->loop) {
        return 0;
    }
    const int64_t length = bb_track_length(track);
    return length * ((position < 0) - (position >= length));
}

/* Returns a cursor at the first item below `limit`. */
BB_HOT bb_cursor cursor_near(const bb_track *track, int64_t limit, int64_t floor, uint16_t *guess) {
    const int64_t wrap = wrap_offset(track, limit - 1);
    bb_cursor cursor = {.segment = bb_track_segment_at(track, limit - 1 + wrap), .floor = floor};
    cursor.queue = bb_track_queue(track, cursor.segment);
    cursor.start = bb_track_start(track, cursor.segment) - wrap;
    cursor.spot = queue_seek(cursor.queue, (int32_t)(limit - cursor.start),
                             guess != NULL ? *guess : BB_NO_GUESS, track->spacing);
    if (guess != NULL) {
        *guess = (uint16_t)cursor.spot.index;
    }
    cursor_find_item(track, &cursor);
    return cursor;
}

static inline bb_cursor cursor_below(const bb_track *track, int64_t limit, int64_t floor) {
    return cursor_near(track, limit, floor, NULL);
}

/* The positions of a chain at which a new item may go. Both ends are included. */
typedef struct bb_chain_window {
    int64_t low, high;
    bool may_push;
    uint16_t *guess; /* optional: where the last search for this window ended */
} bb_chain_window;

typedef struct bb_opening {
    int64_t position;
    bb_cursor behind;
    bool found, pushes;
} bb_opening;

BB_HOT bb_opening find_opening(bb_work *work, const bb_track *track, bb_chain_window window) {
    const int32_t spacing = track->spacing;
    bb_opening opening = {.found = false};
    int64_t position = window.high;
    bb_cursor cursor = cursor_near(track, position + spacing, window.low - spacing, window.guess);
    while (position >= window.low) {
        work->checks++;
        if (cursor.queue == NULL || cursor_position(&cursor) <= position - spacing) {
            return (bb_opening){position, cursor, true, false};
        }
        if (window.may_push && !opening.found && cursor_position(&cursor) < position) {
            opening = (bb_opening){position, cursor, true, true};
        }
        position = bb_min(position, cursor_position(&cursor) - spacing);
        cursor_step(track, &cursor);
    }
    return opening;
}

/* After a push within `segment`, carries it on through the joints behind. A push moves no item a
 * whole spacing, so each segment loses one item at most. */
static inline void push_through_joints(const bb_track *track, uint32_t segment) {
    const int32_t spacing = track->spacing;
    bb_queue *queue = bb_track_queue(track, segment);
    int32_t last = queue_last(queue, spacing); /* of the last item pushed, on `queue` */
    while (last < spacing - 1 && (track->loop || segment + 1 < track->count)) {
        segment = segment + 1 < track->count ? segment + 1 : 0;
        bb_queue *behind = bb_track_queue(track, segment);
        const bool spills = last < 0;
        last += behind->length;
        if (spills) {
            const uint16_t kind = queue->items[queue->count - 1U].kind;
            queue_drop_last(queue, spacing);
            if (behind->count > 0) {
                queue_insert(behind, (bb_spot){0, queue_first(behind)}, last, kind, spacing);
            } else {
                queue_append(behind, last, kind, spacing);
            }
        } else if (behind->count > 0) {
            if (queue_first(behind) <= last - spacing) {
                return;
            }
            queue_push_back(behind, last - spacing, spacing);
        }
        last = behind->count > 0 ? queue_last(behind, spacing) : last;
        queue = behind;
    }
}

/* Whether the items behind `position` have room to be pushed back. `position` is on the segment,
 * and `index` is that of the first item behind it. */
BB_HOT bool can_push(const bb_work *work, const bb_track *track, uint32_t segment, uint32_t index,
                     int32_t position) {
    const int64_t in_segment = bb_track_queue(track, segment)->count - index;
    if (work->belts->method->pushes_stop_at_joints) {
        return position >= in_segment * track->spacing;
    }
    if (track->loop) {
        return !bb_track_is_full(track);
    }
    return bb_track_start(track, segment) + position >=
           (in_segment + bb_track_items(track, segment + 1, track->count)) * track->spacing;
}

/* Puts an item as far forward in a window as it fits, and returns its position, or -1. The window
 * is on the chain, or at most a lap off a loop. event/simple_window.h has a fast path. */
BB_HOT int64_t insert_in_window(bb_work *work, const bb_track *track, bb_chain_window window,
                                uint16_t kind) {
    if (window.high < window.low) {
        return -1;
    }
    const bb_opening opening = find_opening(work, track, window);
    if (!opening.found) {
        return -1;
    }
    const int64_t wrap = wrap_offset(track, opening.position);
    const uint32_t segment = bb_track_segment_at(track, opening.position + wrap);
    bb_queue *queue = bb_track_queue(track, segment);
    const int64_t start = bb_track_start(track, segment) - wrap;
    const int32_t position = (int32_t)(opening.position - start);
    const bool is_last = opening.behind.queue == NULL || opening.behind.start != start;
    if (opening.pushes && !can_push(work, track, segment,
                                    is_last ? queue->count : opening.behind.spot.index, position)) {
        return -1;
    }
    if (is_last) {
        queue_append(queue, position, kind, track->spacing);
    } else {
        queue_insert(queue, opening.behind.spot, position, kind, track->spacing);
    }
    if (opening.pushes && !work->belts->method->pushes_stop_at_joints) {
        push_through_joints(track, segment);
    }
    return opening.position + wrap;
}

#endif

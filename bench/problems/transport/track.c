#include "problems/transport/track.h"

#include "internal/geometry.h"
#include "util/allocate.h"

#include <stdlib.h>

bb_layout *must_lay_out(const bb_world *world) {
    bb_layout *layout = NULL;
    if (bb_layout_create(world, NULL, &layout) == BB_OUT_OF_MEMORY) {
        exit_out_of_memory();
    }
    return layout;
}

bool edit_layout_until(bb_layout *layout, const bb_transport_input *input, uint64_t tick,
                       size_t *next) {
    const size_t first = *next;
    for (; *next < input->edit_count && input->edits[*next].tick <= tick; ++*next) {
        if (bb_layout_edit(layout, &input->edits[*next].tile, 1) == BB_OUT_OF_MEMORY) {
            exit_out_of_memory();
        }
    }
    return *next > first;
}

/* Only whole straight tiles are sure to be followed by the cell in front of them. */
static bool continues(const stretch *last, const bb_piece *piece) {
    return last->tile_length == BB_TILE_LENGTH && piece->length == BB_TILE_LENGTH &&
           last->speed == piece->speed && last->facing == piece->facing;
}

void track_survey(track *track, const bb_layout *layout) {
    track_free(track);
    track->chain_count = bb_layout_chain_limit(layout);
    track->chains = must_allocate(track->chain_count, sizeof *track->chains);
    size_t count = 0;
    size_t capacity = 0;
    for (uint32_t number = 0; number < track->chain_count; number++) {
        track_chain *chain = &track->chains[number];
        if (!bb_layout_chain(layout, number, &chain->info)) {
            continue;
        }
        bb_piece piece = bb_layout_first_piece(layout, number);
        stretch *last = NULL;
        do {
            if (last == NULL || !continues(last, &piece)) {
                track->stretches =
                    must_reserve(track->stretches, &capacity, count + 1, sizeof(stretch));
                last = &track->stretches[count++];
                *last = (stretch){.start = piece.start,
                                  .x = piece.x,
                                  .y = piece.y,
                                  .tile_length = piece.length,
                                  .first_offset = piece.first_offset,
                                  .speed = piece.speed,
                                  .facing = piece.facing};
                chain->stretch_count++;
            }
            last->end = piece.start + piece.length;
        } while (bb_layout_next_piece(layout, &piece));
    }
    const stretch *next = track->stretches;
    for (uint32_t number = 0; number < track->chain_count && next != NULL; number++) {
        track->chains[number].stretches = next;
        next += track->chains[number].stretch_count;
    }
}

void track_free(track *track) {
    free(track->chains);
    free(track->stretches);
    track->chains = NULL;
    track->stretches = NULL;
    track->chain_count = 0;
}

const stretch *stretch_at(const track_chain *chain, int64_t position) {
    size_t low = 0;
    size_t high = chain->stretch_count - 1;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (chain->stretches[middle].end <= position) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return &chain->stretches[low];
}

bb_item item_on_stretch(const stretch *stretch, bb_side lane, int64_t position) {
    const int64_t along = position - stretch->start;
    const int32_t tiles =
        stretch->tile_length == BB_TILE_LENGTH ? (int32_t)(along / BB_TILE_LENGTH) : 0;
    return (bb_item){.x = stretch->x + tiles * bb_facing_dx(stretch->facing),
                     .y = stretch->y + tiles * bb_facing_dy(stretch->facing),
                     .offset =
                         stretch->first_offset + (int32_t)(along - (int64_t)tiles * BB_TILE_LENGTH),
                     .lane = (uint16_t)lane};
}

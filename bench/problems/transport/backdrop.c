#include "problems/transport/backdrop.h"

#include "draw/painter.h"
#include "internal/cell_map.h"

#include <stdlib.h>

/* From a belt's middle to a lane's, in tiles. */
#define LANE_ASIDE 0.21

static int by_tile_and_lane(const bb_piece *a, int32_t x, int32_t y, int32_t lane) {
    if (a->y != y) {
        return compare_numbers(a->y, y);
    }
    return a->x != x ? compare_numbers(a->x, x) : compare_numbers(a->lane, lane);
}

static int by_place(const void *left, const void *right) {
    const bb_piece *a = &((const track *)left)->piece;
    const bb_piece *b = &((const track *)right)->piece;
    const int order = by_tile_and_lane(a, b->x, b->y, (int32_t)b->lane);
    return order != 0 ? order : compare_numbers(a->first_offset, b->first_offset);
}

static int item_against_track(const void *key, const void *element) {
    const bb_item *item = key;
    const bb_piece *piece = &((const track *)element)->piece;
    const int order = -by_tile_and_lane(piece, item->x, item->y, item->lane);
    return order != 0 ? order
                      : (item->offset >= piece->first_offset + piece->length) -
                            (item->offset < piece->first_offset);
}

const track *track_under(const backdrop *backdrop, const bb_item *item) {
    return backdrop->count == 0 ? NULL
                                : bsearch(item, backdrop->tracks, backdrop->count, sizeof(track),
                                          item_against_track);
}

/* Tints are dealt out in turn among the chains in view, so that neighbours differ. Chains that end
 * on the same tile, and on the same side of a splitter's cut, are the lanes of one belt. */
static uint16_t tint_for(bb_cell_map *tints, const bb_piece *last) {
    const uint64_t key = bb_cell_key(2 * last->x + (last->first_offset > 0), last->y);
    if (bb_cell_map_get(tints, key) == BB_NO_INDEX &&
        !bb_cell_map_put(tints, key, (uint32_t)tints->count)) {
        exit_out_of_memory();
    }
    return (uint16_t)bb_cell_map_get(tints, key);
}

static void gather_chain(backdrop *backdrop, uint32_t chain, bb_chain_end end, bb_cell_map *tints) {
    const size_t first = backdrop->count;
    bb_piece piece = bb_layout_first_piece(backdrop->layout, chain);
    bb_piece last;
    do {
        last = piece;
        if (bb_area_contains(&backdrop->area, piece.x, piece.y)) {
            backdrop->tracks = must_reserve(backdrop->tracks, &backdrop->capacity,
                                            backdrop->count + 1, sizeof(track));
            backdrop->tracks[backdrop->count++] =
                (track){.piece = piece, .looped = end == BB_END_LOOP};
        }
    } while (bb_layout_next_piece(backdrop->layout, &piece));
    for (size_t i = first; i < backdrop->count; i++) {
        track *track = &backdrop->tracks[i];
        track->tint = tint_for(tints, &last);
        track->side_loads = end == BB_END_SIDE_LOAD && track->piece.start == last.start;
    }
}

static void gather_tracks(backdrop *backdrop) {
    const bb_allocator allocator = bb_default_allocator();
    bb_cell_map tints;
    if (!bb_cell_map_init(&tints, &allocator, 0)) {
        exit_out_of_memory();
    }
    backdrop->count = 0;
    for (uint32_t chain = 0; chain < bb_layout_chain_limit(backdrop->layout); chain++) {
        bb_chain_info info;
        if (bb_layout_chain(backdrop->layout, chain, &info)) {
            gather_chain(backdrop, chain, info.end, &tints);
        }
    }
    if (backdrop->count > 0) {
        qsort(backdrop->tracks, backdrop->count, sizeof(track), by_place);
    }
    bb_cell_map_free(&tints);
}

bool backdrop_update(backdrop *backdrop, const bb_world *world, uint32_t tick, bb_area area,
                     error *error) {
    const bb_transport_input input = bb_transport_input_of(world);
    if (backdrop->last_edit_tick > tick) {
        backdrop_free(backdrop);
    }
    bool stale = backdrop->layout == NULL || memcmp(&area, &backdrop->area, sizeof area) != 0;
    const bb_allocator allocator = bb_default_allocator();
    bb_status status =
        backdrop->layout == NULL ? bb_layout_create(world, &allocator, &backdrop->layout) : BB_OK;
    while (status == BB_OK && backdrop->edits_made < input.edit_count &&
           input.edits[backdrop->edits_made].tick <= tick) {
        backdrop->last_edit_tick = input.edits[backdrop->edits_made].tick;
        status = bb_layout_edit(backdrop->layout, &input.edits[backdrop->edits_made++].tile, 1);
        stale = true;
    }
    if (status == BB_OK && stale) {
        backdrop->area = area;
        gather_tracks(backdrop);
    }
    return status == BB_OK || fail(error, "cannot find the chains: %s", bb_status_text(status));
}

stretch course_of(const bb_piece *piece) {
    const int turn = (piece->turn == BB_RIGHT) - (piece->turn == BB_LEFT);
    const double aside = LANE_ASIDE * ((piece->lane == BB_RIGHT) - (piece->lane == BB_LEFT));
    const point centre = centre_of(cell_rect(piece->x, piece->y));
    const point out = facing_direction(piece->facing);
    const point in = turn == 0 ? out : moved((point){0, 0}, to_the_right(out), -turn);
    const double start = (double)piece->first_offset / BB_TILE_LENGTH - 0.5;
    const double end = turn == 0 ? start + (double)piece->length / BB_TILE_LENGTH : 0.5;
    return (stretch){moved(moved(centre, in, start), to_the_right(in), aside),
                     moved(moved(centre, out, end), to_the_right(out), aside), turn};
}

point point_at_offset(const bb_piece *piece, int32_t offset) {
    return point_along(course_of(piece), (double)(offset - piece->first_offset) / piece->length, 0);
}

void backdrop_free(backdrop *backdrop) {
    bb_layout_destroy(backdrop->layout);
    free(backdrop->tracks);
    *backdrop = (struct backdrop){0};
}

#include "problems/transport/paint/belt_view.h"

#include "internal/cell_map.h"

#include <stdlib.h>

/* The distance from a belt's middle to a lane's, in tiles. */
#define LANE_ASIDE 0.21

static int by_tile_and_lane(const bb_piece *a, int32_t x, int32_t y, int32_t lane) {
    if (a->y != y) {
        return compare_numbers(a->y, y);
    }
    return a->x != x ? compare_numbers(a->x, x) : compare_numbers(a->lane, lane);
}

static int by_place(const void *left, const void *right) {
    const bb_piece *a = &((const lane_piece *)left)->piece;
    const bb_piece *b = &((const lane_piece *)right)->piece;
    const int order = by_tile_and_lane(a, b->x, b->y, (int32_t)b->lane);
    return order != 0 ? order : compare_numbers(a->first_offset, b->first_offset);
}

static int item_against_piece(const void *key, const void *element) {
    const bb_item *item = key;
    const bb_piece *piece = &((const lane_piece *)element)->piece;
    const int order = -by_tile_and_lane(piece, item->x, item->y, item->lane);
    return order != 0 ? order
                      : (item->offset >= piece->first_offset + piece->length) -
                            (item->offset < piece->first_offset);
}

const lane_piece *piece_under(const belt_view *view, const bb_item *item) {
    return view->count == 0
               ? NULL
               : bsearch(item, view->pieces, view->count, sizeof(lane_piece), item_against_piece);
}

/* The chains in view take tints in turn, so that neighbours differ. Chains that end on the same
 * tile, and on the same side of a splitter's cut, are the lanes of one belt and share a tint. */
static uint16_t tint_for(bb_cell_map *tints, const bb_piece *last) {
    const uint64_t key = bb_cell_key(2 * last->x + (last->first_offset > 0), last->y);
    if (bb_cell_map_get(tints, key) == BB_NO_INDEX &&
        !bb_cell_map_put(tints, key, (uint32_t)tints->count)) {
        exit_out_of_memory();
    }
    return (uint16_t)bb_cell_map_get(tints, key);
}

static void gather_chain(belt_view *view, uint32_t chain, bb_chain_end end, bb_cell_map *tints) {
    const size_t first = view->count;
    bb_piece piece = bb_layout_first_piece(view->layout, chain);
    bb_piece last;
    do {
        last = piece;
        if (bb_area_contains(&view->area, piece.x, piece.y)) {
            view->pieces =
                must_reserve(view->pieces, &view->capacity, view->count + 1, sizeof(lane_piece));
            view->pieces[view->count++] =
                (lane_piece){.piece = piece, .looped = end == BB_END_LOOP};
        }
    } while (bb_layout_next_piece(view->layout, &piece));
    for (size_t i = first; i < view->count; i++) {
        lane_piece *shown = &view->pieces[i];
        shown->tint = tint_for(tints, &last);
        shown->side_loads = end == BB_END_SIDE_LOAD && shown->piece.start == last.start;
    }
}

static void gather_pieces(belt_view *view) {
    const bb_allocator allocator = bb_default_allocator();
    bb_cell_map tints;
    if (!bb_cell_map_init(&tints, &allocator, 0)) {
        exit_out_of_memory();
    }
    view->count = 0;
    for (uint32_t chain = 0; chain < bb_layout_chain_limit(view->layout); chain++) {
        bb_chain_info info;
        if (bb_layout_chain(view->layout, chain, &info)) {
            gather_chain(view, chain, info.end, &tints);
        }
    }
    if (view->count > 0) {
        qsort(view->pieces, view->count, sizeof(lane_piece), by_place);
    }
    bb_cell_map_free(&tints);
}

bool belt_view_update(belt_view *view, const bb_world *world, uint32_t tick, bb_area area,
                      error *error) {
    const bb_transport_input input = bb_transport_input_of(world);
    if (view->last_edit_tick > tick) {
        belt_view_free(view);
    }
    bool stale = view->layout == NULL || memcmp(&area, &view->area, sizeof area) != 0;
    bb_status status = view->layout == NULL ? bb_layout_create(world, NULL, &view->layout) : BB_OK;
    while (status == BB_OK && view->edits_made < input.edit_count &&
           input.edits[view->edits_made].tick <= tick) {
        view->last_edit_tick = input.edits[view->edits_made].tick;
        status = bb_layout_edit(view->layout, &input.edits[view->edits_made++].tile, 1);
        stale = true;
    }
    if (status == BB_OK && stale) {
        view->area = area;
        gather_pieces(view);
    }
    return status == BB_OK || fail(error, "cannot find the chains: %s", bb_status_text(status));
}

stretch centre_line(const bb_piece *piece) {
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
    return point_along(centre_line(piece), (double)(offset - piece->first_offset) / piece->length,
                       0);
}

void belt_view_free(belt_view *view) {
    bb_layout_destroy(view->layout);
    free(view->pieces);
    *view = (struct belt_view){0};
}

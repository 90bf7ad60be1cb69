#include "problems/transport/paint/belt_view.h"

#include <stdlib.h>

static int by_place(const void *left, const void *right) {
    const bb_tile_shape *a = left;
    const bb_tile_shape *b = right;
    return a->y != b->y ? compare_numbers(a->y, b->y) : compare_numbers(a->x, b->x);
}

static bool grow_shapes(bb_answers *shapes) {
    shapes->records =
        must_reserve(shapes->records, &shapes->capacity, shapes->count + 1, sizeof(bb_tile_shape));
    return true;
}

/* The belts in view take tints in turn, so that neighbours differ. Their lanes share one. */
static void choose_tint(belt_view *view, const bb_tile_lane lanes[2], uint16_t *next) {
    if (lanes[0].length == 0 || bb_cell_map_get(&view->tints, lanes[0].chain) != BB_NO_INDEX) {
        return;
    }
    for (size_t i = 0; i < 2 && lanes[i].length > 0; i++) {
        exit_unless_allocated(bb_cell_map_put(&view->tints, lanes[i].chain, *next));
    }
    ++*next;
}

static void gather_shapes(belt_view *view) {
    bb_answers shapes = {
        .records = view->shapes, .capacity = view->capacity, .make_room = grow_shapes};
    bb_layout_read(view->layout, &view->area, &shapes);
    view->shapes = shapes.records;
    view->count = shapes.count;
    view->capacity = shapes.capacity;
    if (view->count > 0) {
        qsort(view->shapes, view->count, sizeof *view->shapes, by_place);
    }
    const bb_allocator allocator = bb_default_allocator();
    bb_cell_map_free(&view->tints);
    exit_unless_allocated(bb_cell_map_init(&view->tints, &allocator, 0));
    uint16_t next = 0;
    for (size_t i = 0; i < view->count; i++) {
        choose_tint(view, view->shapes[i].lanes, &next);
        choose_tint(view, view->shapes[i].ways_out, &next);
    }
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
        gather_shapes(view);
    }
    return status == BB_OK || fail(error, "cannot find the chains: %s", bb_status_text(status));
}

void belt_view_free(belt_view *view) {
    bb_layout_destroy(view->layout);
    bb_cell_map_free(&view->tints);
    free(view->shapes);
    *view = (struct belt_view){0};
}

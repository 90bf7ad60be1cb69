#include "lookup/belt_list.h"

#include "internal/memory.h"

bb_status bb_belt_list_create(const bb_world *world, const bb_options *options, void **state) {
    bb_belt_list *list = bb_lookup_state_allocate(world, options, sizeof *list);
    if (list == NULL) {
        return BB_OUT_OF_MEMORY;
    }
    list->belts = bb_list_tiles(world);
    *state = list;
    return BB_OK;
}

bb_status bb_belt_list_edit(void *state, const bb_tile *tiles, size_t count) {
    bb_belt_list *list = state;
    return bb_edit_tile_list(&list->belts, &list->base.allocator, tiles, count);
}

void bb_belt_list_destroy(void *state) {
    bb_belt_list *list = state;
    bb_release(&list->base.allocator, list->belts.copy);
    bb_lookup_state_destroy(list);
}

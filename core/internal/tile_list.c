#include "internal/tile_list.h"

#include "internal/memory.h"
#include "internal/tiles.h"

static bool make_room_for_one(bb_tile_list *list, const bb_allocator *allocator) {
    const bool is_first = list->capacity == 0;
    if (!bb_reserve(allocator, &list->copy, &list->capacity, list->count + 1, sizeof(bb_tile))) {
        return false;
    }
    for (size_t i = 0; is_first && i < list->count; i++) {
        list->copy[i] = list->tiles[i];
    }
    list->tiles = list->copy;
    return true;
}

bb_status bb_edit_tile_list(bb_tile_list *list, const bb_allocator *allocator, const bb_tile *edits,
                            size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!make_room_for_one(list, allocator)) {
            return BB_OUT_OF_MEMORY;
        }
        const bb_tile *edit = &edits[i];
        const size_t index = bb_first_tile_from(list->copy, list->count, edit->x, edit->y);
        bb_tile *at = &list->copy[index];
        const size_t removed = index < list->count && at->x == edit->x && at->y == edit->y;
        const size_t added = edit->type != BB_TILE_EMPTY;
        memmove(at + added, at + removed, (list->count - index - removed) * sizeof *at);
        memcpy(at, edit, added * sizeof *at);
        list->count = list->count + added - removed;
    }
    return BB_OK;
}

/* Finding, adding, moving and removing single items. */
#include "internal/memory.h"
#include "transport/plain/plain.h"

/* Returns the tile's strip for this offset, which is not range-checked, or BB_NO_INDEX. */
uint32_t bb_plain_strip_of(bb_plain *plain, int32_t x, int32_t y, int32_t offset) {
    const uint32_t strip = plain->finder->strip_at(plain, x, y);
    const bool way_out = strip != BB_NO_INDEX && offset >= BB_HALF_TILE &&
                         plain->strips[strip].tile.type == BB_TILE_SPLITTER;
    return way_out ? strip + 1 : strip;
}

bool bb_plain_locate(bb_plain *plain, const bb_item *item, bb_point *point) {
    const uint32_t strip = bb_plain_strip_of(plain, item->x, item->y, item->offset);
    if (strip == BB_NO_INDEX || item->offset < 0 ||
        !bb_lane_exists(plain->input.lanes, item->lane)) {
        return false;
    }
    *point = (bb_point){strip, bb_side_index(item->lane),
                        item->offset - plain->strips[strip].first_offset};
    return point->along < plain->strips[strip].length[point->lane];
}

/* Moves a point on or back. Its strip becomes BB_NO_INDEX if that takes it off the chain. */
bb_point bb_plain_shift(const bb_plain *plain, bb_point point, int32_t distance) {
    point.along += distance;
    while (point.strip != BB_NO_INDEX && point.along < 0) {
        point.strip = plain->strips[point.strip].previous;
        point.along +=
            point.strip != BB_NO_INDEX ? plain->strips[point.strip].length[point.lane] : 0;
    }
    while (point.strip != BB_NO_INDEX &&
           point.along >= plain->strips[point.strip].length[point.lane]) {
        point.along -= plain->strips[point.strip].length[point.lane];
        point.strip = plain->strips[point.strip].next;
    }
    return point;
}

int32_t bb_plain_along(const bb_plain *plain, uint32_t strip, uint32_t item) {
    return plain->items[item].at.offset - plain->strips[strip].first_offset;
}

/* Lists the items on one lane of a strip, front first, and returns how many. */
size_t bb_plain_front_to_back(bb_plain *plain, uint32_t strip, uint32_t lane, uint32_t *found) {
    const size_t count = plain->finder->items_on(plain, strip, lane, found);
    for (size_t i = 1; i < count; i++) {
        const uint32_t item = found[i];
        size_t slot = i;
        for (; slot > 0 && plain->items[found[slot - 1]].at.offset < plain->items[item].at.offset;
             slot--) {
            found[slot] = found[slot - 1];
        }
        found[slot] = item;
    }
    return count;
}

static void add_to_index(bb_plain *plain, uint32_t item) {
    if (plain->finder->add_item != NULL) {
        plain->finder->add_item(plain, item);
    }
}

static void drop_from_index(bb_plain *plain, uint32_t item) {
    if (plain->finder->drop_item != NULL) {
        plain->finder->drop_item(plain, item);
    }
}

static bb_item item_at(const bb_plain *plain, bb_point point, uint16_t kind) {
    const bb_strip *strip = &plain->strips[point.strip];
    return (bb_item){strip->x, strip->y, strip->first_offset + point.along,
                     (uint16_t)bb_lane_at_index(plain->input.lanes, point.lane), kind};
}

bb_item bb_plain_add_item(bb_plain *plain, bb_point point, uint16_t kind) {
    const bb_item added = item_at(plain, point, kind);
    if (plain->item_count >= BB_NO_INDEX ||
        !bb_reserve(&plain->options.allocator, &plain->items, &plain->item_capacity,
                    plain->item_count + 1, sizeof *plain->items)) {
        plain->out_of_memory = true;
        return added;
    }
    plain->items[plain->item_count] = (bb_plain_item){.at = added};
    add_to_index(plain, (uint32_t)plain->item_count++);
    return added;
}

/* Removes an item. The last item in the array takes over its index. */
bb_item bb_plain_remove_item(bb_plain *plain, uint32_t item) {
    const bb_item removed = plain->items[item].at;
    const uint32_t last = (uint32_t)--plain->item_count;
    drop_from_index(plain, item);
    if (item != last) {
        drop_from_index(plain, last);
        plain->items[item] = plain->items[last];
        add_to_index(plain, item);
    }
    return removed;
}

void bb_plain_move_item(bb_plain *plain, uint32_t item, bb_point to) {
    bb_item *at = &plain->items[item].at;
    const bb_item moved = item_at(plain, to, at->kind);
    if (moved.x == at->x && moved.y == at->y) {
        *at = moved;
        return;
    }
    drop_from_index(plain, item);
    *at = moved;
    add_to_index(plain, item);
}

void bb_plain_report(const bb_plain *plain, bb_handover_type type, uint32_t index, bb_item item) {
    if (plain->options.on_handover != NULL) {
        const bb_handover handover = {plain->tick + (type == BB_HANDOVER_RETURNED), type, index,
                                      item};
        plain->options.on_handover(plain->options.handover_context, &handover);
    }
}

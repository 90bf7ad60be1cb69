/* The move phase. Each item starts out wanting a full step, and steps are then cut until none ends
 * too near the item ahead. What is left is the largest steps that hold together, in a loop too. */
#include "transport/plain/plain.h"

/* Finds what is ahead of an item, as far ahead as could matter: an item, or the chain's end. */
static void look_ahead(bb_plain *plain, uint32_t index) {
    bb_plain_item *item = &plain->items[index];
    const uint32_t lane = bb_side_index(item->at.lane);
    item->strip = bb_plain_strip_of(plain, item->at.x, item->at.y, item->at.offset);
    item->step = plain->strips[item->strip].tile.speed;

    const int32_t reach = item->step + plain->input.spacing;
    int32_t start = -bb_plain_along(plain, item->strip, index); /* of a strip, from the item */
    uint32_t strip = item->strip;
    for (; strip != BB_NO_INDEX && start < reach; strip = plain->strips[strip].next) {
        uint32_t found[BB_MOST_ON_A_TILE];
        const size_t count = plain->finder->items_on(plain, strip, lane, found);
        uint32_t ahead = BB_NO_INDEX;
        int32_t nearest = INT32_MAX;
        for (size_t i = 0; i < count; i++) {
            const int32_t distance = start + bb_plain_along(plain, strip, found[i]);
            if (distance > 0 && distance < nearest) {
                nearest = distance;
                ahead = found[i];
            }
        }
        if (ahead != BB_NO_INDEX) {
            plain->items[ahead].behind = index;
            item->room = nearest - plain->input.spacing;
            return;
        }
        start += plain->strips[strip].length[lane];
    }
    if (strip == BB_NO_INDEX) {
        item->step = (int32_t)bb_min(item->step, start - 1);
    }
}

static void hold_back_followers(bb_plain *plain, const bb_plain_item *leader) {
    while (leader->behind != BB_NO_INDEX) {
        bb_plain_item *follower = &plain->items[leader->behind];
        if (follower->step <= follower->room + leader->step) {
            return;
        }
        follower->step = follower->room + leader->step;
        leader = follower;
    }
}

void bb_plain_move(bb_plain *plain) {
    for (size_t i = 0; i < plain->item_count; i++) {
        plain->items[i].behind = BB_NO_INDEX;
    }
    for (uint32_t i = 0; i < plain->item_count; i++) {
        look_ahead(plain, i);
    }
    for (size_t i = 0; i < plain->item_count; i++) {
        hold_back_followers(plain, &plain->items[i]);
    }
    plain->standing = 0;
    for (uint32_t i = 0; i < plain->item_count; i++) {
        const bb_plain_item *item = &plain->items[i];
        const bb_point from = {item->strip, bb_side_index(item->at.lane),
                               bb_plain_along(plain, item->strip, i)};
        bb_plain_move_item(plain, i, bb_plain_shift(plain, from, item->step));
        plain->standing += item->step == 0;
    }
}

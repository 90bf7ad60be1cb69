/* An edit changes tiles or a fixture, links all strips again, and returns what no longer fits. */
#include "internal/belt_layout.h"
#include "transport/plain/plain.h"

static bool covers(const bb_tile *tile, int32_t x, int32_t y) {
    const bb_facing right = bb_turn_right((bb_facing)tile->facing);
    return (tile->x == x && tile->y == y) ||
           (tile->type == BB_TILE_SPLITTER && tile->x + bb_facing_dx(right) == x &&
            tile->y + bb_facing_dy(right) == y);
}

static bool is_allowed(const bb_plain *plain, const bb_tile *tile) {
    bool allowed = tile->type == BB_TILE_WALL || tile->speed <= plain->input.spacing;
    for (size_t i = 0; i < plain->input.building_count; i++) {
        allowed = allowed && !bb_tile_overlaps(tile, &plain->input.buildings[i].area);
    }
    return allowed || tile->type == BB_TILE_EMPTY;
}

static void remove_under(bb_plain *plain, const bb_tile *tile) {
    const bb_facing right = bb_turn_right((bb_facing)tile->facing);
    size_t kept = 0;
    for (size_t i = 0; i < plain->strip_count; i++) {
        const bb_tile *old = &plain->strips[i].tile;
        const bool under =
            covers(old, tile->x, tile->y) ||
            (tile->type == BB_TILE_SPLITTER &&
             covers(old, tile->x + bb_facing_dx(right), tile->y + bb_facing_dy(right)));
        if (!under) {
            plain->strips[kept++] = plain->strips[i];
        }
    }
    plain->strip_count = kept;
}

static void give_back(bb_plain *plain, bb_item item) {
    plain->counters.totals.returned++;
    bb_plain_report(plain, BB_HANDOVER_RETURNED, 0, item);
}

/* Linking has emptied the finder's index, so the items that stay are added again. */
static void return_stranded_items(bb_plain *plain) {
    const size_t count = plain->item_count;
    plain->item_count = 0;
    for (size_t i = 0; i < count; i++) {
        const bb_item item = plain->items[i].at;
        bb_point point;
        if (bb_plain_locate(plain, &item, &point)) {
            bb_plain_add_item(plain, point, item.kind);
        } else {
            give_back(plain, item);
        }
    }
}

/* Marks the crowded items of one chain with a `step` of 1. Distances are back from its front. */
static void mark_crowded_items(bb_plain *plain, uint32_t front, uint32_t lane) {
    const int32_t spacing = plain->input.spacing;
    uint32_t first = BB_NO_INDEX;
    int64_t first_back = 0;
    int64_t kept_back = -spacing;
    int64_t length = 0;
    uint32_t strip = front;
    do {
        length += plain->strips[strip].length[lane];
        uint32_t found[BB_MOST_ON_A_TILE];
        const size_t count = bb_plain_front_to_back(plain, strip, lane, found);
        for (size_t i = 0; i < count; i++) {
            const int64_t back = length - bb_plain_along(plain, strip, found[i]);
            if (back - kept_back < spacing) {
                plain->items[found[i]].step = 1;
                continue;
            }
            kept_back = back;
            if (first == BB_NO_INDEX) {
                first = found[i];
                first_back = back;
            }
        }
        strip = plain->strips[strip].previous;
    } while (strip != BB_NO_INDEX && strip != front);
    /* In a loop the first item has one ahead of it too: the last that was kept. */
    if (strip == front && first != BB_NO_INDEX && first_back + length - kept_back < spacing) {
        plain->items[first].step = 1;
    }
}

static void return_crowded_items(bb_plain *plain) {
    for (uint32_t rank = 0; rank < plain->strip_count; rank++) {
        const uint32_t strip = plain->front_to_back[rank];
        const uint32_t next = plain->strips[strip].next;
        const bool is_front = next == BB_NO_INDEX || plain->strips[next].rank > rank;
        for (uint32_t lane = 0; lane < plain->input.lanes && is_front; lane++) {
            mark_crowded_items(plain, strip, lane);
        }
    }
    for (size_t i = plain->item_count; i-- > 0;) {
        if (plain->items[i].step == 1) {
            give_back(plain, bb_plain_remove_item(plain, (uint32_t)i));
        }
    }
}

static bb_status relink(bb_plain *plain) {
    bb_layout_destroy(plain->layout);
    plain->layout = NULL;
    if (!bb_plain_link_strips(plain)) {
        return BB_OUT_OF_MEMORY;
    }
    return_stranded_items(plain);
    return_crowded_items(plain);
    return BB_OK;
}

bb_status bb_plain_edit(void *state, const bb_tile *tiles, size_t count) {
    bb_plain *plain = state;
    for (size_t i = 0; i < count; i++) {
        if (!is_allowed(plain, &tiles[i])) {
            return BB_BAD_INPUT;
        }
    }
    for (size_t i = 0; i < count; i++) {
        remove_under(plain, &tiles[i]);
        if (!bb_plain_add_tile(plain, &tiles[i])) {
            return BB_OUT_OF_MEMORY;
        }
    }
    return relink(plain);
}

/* Clears a fixture's state for the next that gets its number, and returns how many items it held.
 */
static uint64_t empty_fixture(bb_plain *plain, bb_fixture_type type, size_t number) {
    uint64_t held = 0;
    if (type == BB_FIXTURE_BUILDING) {
        bb_building_status *building = &plain->buildings[number];
        for (size_t i = 0; i < BB_MAX_RECIPE_KINDS; i++) {
            held += (uint64_t)building->ingredients[i] + building->products[i];
        }
        *building = (bb_building_status){0};
    } else if (type == BB_FIXTURE_ARM) {
        held = plain->arms[number].status.holds_item;
        plain->arms[number] = (bb_plain_arm){0};
    } else {
        uint64_t *ticks = type == BB_FIXTURE_SOURCE ? plain->source_ticks : plain->sink_ticks;
        ticks[2 * number] = ticks[2 * number + 1] = 0;
    }
    return held;
}

bb_status bb_plain_change_fixture(void *state, const bb_fixture_change *change) {
    bb_plain *plain = state;
    plain->input = *change->input;
    if (!bb_plain_fit_fixtures(plain)) {
        return BB_OUT_OF_MEMORY;
    }
    if (change->removes) {
        const uint64_t held = empty_fixture(plain, change->type, change->number);
        plain->counters.totals.in_buildings -= held;
        plain->counters.totals.returned += held;
        plain->removal = change;
    }
    const bb_status status = relink(plain);
    plain->removal = NULL;
    return status;
}

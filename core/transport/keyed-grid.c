/* keyed-grid: the oracle's items and stepping, with its two scans replaced. A hash table leads from
 * a cell's packed key to its tile, and each tile keeps a list of the items on it.
 *
 * Cost: a few checks an item a tick; an edit links all the tiles again. It is the smallest
 * change that makes `naive` linear, and is enough for some thousands of items. */
#include "transport/algorithms.h"
#include "transport/plain/plain.h"

static uint32_t look_up(const bb_plain *plain, int32_t x, int32_t y) {
    return bb_cell_map_get(&plain->index, bb_cell_key(x, y));
}

static uint32_t strip_at(bb_plain *plain, int32_t x, int32_t y) {
    plain->counters.checks++;
    return look_up(plain, x, y);
}

static size_t items_on(bb_plain *plain, uint32_t strip, uint32_t lane, uint32_t *found) {
    /* A splitter's way out shares the list of its way in. */
    const uint32_t owner = plain->strips[strip].first_offset > 0 ? strip - 1 : strip;
    size_t count = 0;
    for (uint32_t i = plain->strips[owner].first_item; i != BB_NO_INDEX;
         i = plain->items[i].next_item) {
        plain->counters.checks++;
        if (bb_strip_holds(&plain->strips[strip], lane, &plain->items[i].at)) {
            found[count++] = i;
        }
    }
    return count;
}

static bool index_strips(bb_plain *plain) {
    bb_cell_map_free(&plain->index);
    bool ok = bb_cell_map_init(&plain->index, &plain->options.allocator, plain->strip_count);
    for (uint32_t i = 0; i < plain->strip_count && ok; i++) {
        bb_strip *strip = &plain->strips[i];
        strip->first_item = BB_NO_INDEX;
        ok = strip->first_offset > 0 ||
             bb_cell_map_put(&plain->index, bb_cell_key(strip->x, strip->y), i);
    }
    return ok;
}

static uint32_t *list_of(bb_plain *plain, uint32_t item) {
    const bb_item *at = &plain->items[item].at;
    return &plain->strips[look_up(plain, at->x, at->y)].first_item;
}

static void add_item(bb_plain *plain, uint32_t item) {
    uint32_t *first = list_of(plain, item);
    plain->items[item].next_item = *first;
    *first = item;
}

static void drop_item(bb_plain *plain, uint32_t item) {
    uint32_t *link = list_of(plain, item);
    while (*link != item) {
        link = &plain->items[*link].next_item;
    }
    *link = plain->items[item].next_item;
}

static bb_status create(const bb_world *world, const bb_options *options, void **state) {
    static const bb_finder finder = {strip_at, items_on, index_strips, add_item, drop_item};
    return bb_plain_create(&finder, world, options, state);
}

static bb_status read_items(const void *state, const bb_area *area, bb_answers *answers) {
    const bb_plain *plain = state;
    if (area == NULL || area->w <= 0 || (int64_t)area->w * area->h > (int64_t)plain->item_count) {
        return bb_plain_read(state, area, answers);
    }
    const int64_t end_x = bb_min((int64_t)area->x + area->w, INT32_MAX);
    const int64_t end_y = bb_min((int64_t)area->y + area->h, INT32_MAX);
    for (int32_t y = area->y; y < end_y; y++) {
        for (int32_t x = area->x; x < end_x; x++) {
            const uint32_t strip = look_up(plain, x, y);
            uint32_t i = strip != BB_NO_INDEX ? plain->strips[strip].first_item : BB_NO_INDEX;
            for (; i != BB_NO_INDEX; i = plain->items[i].next_item) {
                bb_answers_add(answers, &plain->items[i].at, sizeof(bb_item));
            }
        }
    }
    return BB_OK;
}

const bb_algorithm bb_transport_keyed_grid = {
    .struct_size = sizeof(bb_algorithm),
    .problem = BB_TRANSPORT,
    .promise = BB_EXACT,
    .features = BB_BELT_FEATURES,
    .name = "keyed-grid",
    .summary = "each item finds its belt and the item ahead by cell key",
    .create = create,
    .read = read_items,
    BB_PLAIN_CALLS,
};

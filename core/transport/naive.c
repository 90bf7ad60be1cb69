/* naive: the oracle. Items hold world positions. Each tick, each scans the belts for its own and
 * all items for the one ahead. Those two scans are below. plain/motion.c calls them for every item,
 * and the rest of the rule is beside it.
 *
 * Cost: n * (m + n) checks a tick, for n items and m belts. It never wins, but it needs no index
 * and is easy to believe. */
#include "transport/algorithms.h"
#include "transport/plain/plain.h"

static uint32_t scan_strips(bb_plain *plain, int32_t x, int32_t y) {
    for (uint32_t i = 0; i < plain->strip_count; i++) {
        if (plain->strips[i].x == x && plain->strips[i].y == y) {
            plain->counters.checks += i + 1;
            return i;
        }
    }
    plain->counters.checks += plain->strip_count;
    return BB_NO_INDEX;
}

static size_t scan_items(bb_plain *plain, uint32_t strip, uint32_t lane, uint32_t *found) {
    size_t count = 0;
    for (uint32_t i = 0; i < plain->item_count; i++) {
        if (bb_strip_holds(&plain->strips[strip], lane, &plain->items[i].at)) {
            found[count++] = i;
        }
    }
    plain->counters.checks += plain->item_count;
    return count;
}

static bb_status create(const bb_world *world, const bb_options *options, void **state) {
    static const bb_finder finder = {.strip_at = scan_strips, .items_on = scan_items};
    return bb_plain_create(&finder, world, options, state);
}

const bb_algorithm bb_transport_naive = {
    .struct_size = sizeof(bb_algorithm),
    .problem = BB_TRANSPORT,
    .promise = BB_EXACT,
    .features = BB_BELT_FEATURES,
    .name = "naive",
    .summary = "each item scans all belts for its own and all items for the one ahead",
    .create = create,
    .read = bb_plain_read,
    BB_PLAIN_CALLS,
};

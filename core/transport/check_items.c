/* Each chain is cut into bins one spacing long. A bin holds one item at most, and only the bins
 * beside it can hold one that is too near. That takes a byte an item, in any order. */
#include "base/problem.h"
#include "internal/memory.h"
#include "transport/check.h"

typedef struct item_check {
    const bb_topology *topology;
    bb_world_report *report;
    size_t *first_bins; /* by chain, and one more */
    uint8_t *bins;      /* 0 if empty, or 1 + the item's position within the bin */
    size_t index;
    bb_status status;
} item_check;

/* The position of an item that is too near `place`, or -1. */
static int64_t crowding_item(const item_check *check, bb_place place, int64_t own_bin) {
    const bb_chain *chain = &check->topology->chains[place.chain];
    const int32_t spacing = check->topology->input.spacing;
    const uint8_t *bins = &check->bins[check->first_bins[place.chain]];
    const int64_t count =
        (int64_t)(check->first_bins[place.chain + 1] - check->first_bins[place.chain]);
    const bool loop = chain->end == BB_END_LOOP;
    /* A loop's last bin is short, so across the seam an item can be two bins away. */
    const int64_t reach = loop ? 2 : 1;
    for (int64_t near = own_bin - reach; near <= own_bin + reach; near++) {
        const int64_t bin = loop ? (near + count) % count : near;
        if (bin < 0 || bin >= count || bins[bin] == 0) {
            continue;
        }
        const int64_t position = bin * spacing + bins[bin] - 1;
        const int64_t apart = bb_abs(position - place.position);
        if (apart < spacing || (loop && chain->length - apart < spacing)) {
            return position;
        }
    }
    return -1;
}

static const char *placing_defect(const bb_topology *topology, const bb_item *item) {
    if (!bb_has_lanes(bb_grid_cell(&topology->grid, item->x, item->y))) {
        return "is not on a belt";
    }
    if (!bb_lane_exists(topology->input.lanes, item->lane)) {
        return topology->input.lanes == 1 ? "names a left or right lane, but belts have one lane"
                                          : "needs a lane: left or right";
    }
    return "is off the end of its lane";
}

static bb_status check_item(item_check *check, const bb_item *item) {
    const int32_t spacing = check->topology->input.spacing;
    bb_place place;
    if (!bb_topology_locate(check->topology, item, &place)) {
        return bb_reject(check->report, BB_PART_ITEM, check->index,
                         "the item at [%d, %d], offset %d, %s", item->x, item->y, item->offset,
                         placing_defect(check->topology, item));
    }
    const int64_t bin = place.position / spacing;
    const int64_t near = crowding_item(check, place, bin);
    if (near >= 0) {
        const bb_item other = bb_topology_item_at(check->topology, (bb_place){place.chain, near});
        return bb_reject(check->report, BB_PART_ITEM, check->index,
                         "the item at [%d, %d], offset %d, is closer than %d to the item at "
                         "[%d, %d], offset %d",
                         item->x, item->y, item->offset, spacing, other.x, other.y, other.offset);
    }
    check->bins[check->first_bins[place.chain] + (size_t)bin] =
        (uint8_t)(place.position % spacing + 1);
    check->index++;
    return BB_OK;
}

static bool check_batch(void *context, const bb_item *items, size_t count) {
    item_check *check = context;
    for (size_t i = 0; i < count && check->status == BB_OK; i++) {
        check->status = check_item(check, &items[i]);
    }
    return check->status == BB_OK;
}

bb_status bb_check_transport_items(const bb_topology *topology, bb_world_report *report) {
    const bb_allocator *allocator = &topology->allocator;
    const uint32_t chains = bb_chain_limit(topology);
    item_check check = {.topology = topology, .report = report};
    check.first_bins = bb_allocate(allocator, (size_t)chains + 1, sizeof(size_t));
    if (check.first_bins == NULL) {
        return BB_OUT_OF_MEMORY;
    }
    for (uint32_t chain = 0; chain < chains; chain++) {
        const int64_t bins = (topology->chains[chain].length - 1) / topology->input.spacing + 1;
        check.first_bins[chain + 1] = check.first_bins[chain] + (size_t)bins;
    }
    check.bins = bb_allocate(allocator, check.first_bins[chains], 1);
    const bool finished =
        check.bins != NULL && bb_visit_items(&topology->input, check_batch, &check);
    bb_release(allocator, check.bins);
    bb_release(allocator, check.first_bins);
    return !finished && check.status == BB_OK ? BB_OUT_OF_MEMORY : check.status;
}

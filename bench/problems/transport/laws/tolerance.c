/* With --tolerance, each of the oracle's items needs a partner of its kind within that distance
 * along the same chain, on whatever tile. */
#include "check/tolerance.h"
#include "problems/transport/chain_table.h"
#include "problems/transport/transport.h"

#include <stdlib.h>

typedef struct placed_item {
    bb_place place; /* on no chain: UINT32_MAX */
    const bb_item *item;
    bool has_partner;
} placed_item;

static bool is_before(bb_place a, bb_place b) {
    return a.chain != b.chain ? a.chain < b.chain : a.position < b.position;
}

static int along_chains(const void *left, const void *right) {
    const bb_place a = ((const placed_item *)left)->place;
    const bb_place b = ((const placed_item *)right)->place;
    return is_before(b, a) - is_before(a, b);
}

static placed_item *place_items(const bb_layout *layout, const answer_set *items) {
    placed_item *placed = must_allocate(items->count, sizeof *placed);
    for (size_t i = 0; i < items->count; i++) {
        placed[i].item = answer_at(items, i);
        if (!bb_layout_locate(layout, placed[i].item, &placed[i].place)) {
            placed[i].place = (bb_place){.chain = UINT32_MAX};
        }
    }
    qsort(placed, items->count, sizeof *placed, along_chains);
    return placed;
}

/* A stretch of one chain, with both ends. On a loop it may reach past either end of the chain. */
typedef struct chain_range {
    uint32_t chain;
    int64_t low, high;
} chain_range;

typedef struct search {
    const tick_comparison *comparison;
    const chain_table *table;
    placed_item *got;
    int64_t slack; /* the tolerance, in positions */
} search;

static size_t first_from(const search *self, bb_place place) {
    size_t low = 0;
    for (size_t high = self->comparison->got.count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (is_before(self->got[middle].place, place)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* Returns the candidate's first unpaired item in the range that has the kind of `like`. */
static placed_item *find_item(const search *self, chain_range range, const bb_item *like) {
    const bb_chain_info chain = range.chain < self->table->chain_count
                                    ? self->table->chains[range.chain].info
                                    : (bb_chain_info){0};
    const int64_t laps[] = {0, -chain.length, chain.length};
    for (size_t lap = 0; lap < (chain.end == BB_END_LOOP ? COUNT_OF(laps) : 1); lap++) {
        const size_t end = first_from(self, (bb_place){range.chain, range.high + laps[lap] + 1});
        for (size_t i = first_from(self, (bb_place){range.chain, range.low + laps[lap]}); i < end;
             i++) {
            if (!self->got[i].has_partner && self->got[i].item->kind == like->kind) {
                return &self->got[i];
            }
        }
    }
    return NULL;
}

static void pair_with_oracle(const search *self) {
    const tick_comparison *comparison = self->comparison;
    placed_item *right = place_items(self->table->layout, &comparison->expected);
    for (size_t i = 0; i < comparison->expected.count; i++) {
        const bb_place at = right[i].place;
        placed_item *partner = find_item(
            self, (chain_range){at.chain, at.position - self->slack, at.position + self->slack},
            right[i].item);
        if (partner != NULL) {
            partner->has_partner = true;
        } else {
            add_wrong_answer(comparison->scenario, comparison->tick, right[i].item, NULL,
                             comparison->findings);
        }
    }
    for (size_t i = 0; i < comparison->got.count; i++) {
        if (!self->got[i].has_partner) {
            add_wrong_answer(comparison->scenario, comparison->tick, NULL, self->got[i].item,
                             comparison->findings);
        }
    }
    free(right);
}

/* Under --laws there is nothing to compare, and check_transport_laws does all the judging. */
void compare_items_loosely(const tick_comparison *comparison) {
    if (comparison->tolerance.laws) {
        return;
    }
    const bb_world *world = &comparison->scenario->world;
    chain_table table = chains_at_tick(world, comparison->tick);
    const search search = {comparison, &table, place_items(table.layout, &comparison->got),
                           tolerance_in_positions(world, comparison->tolerance)};
    pair_with_oracle(&search);
    free(search.got);
    chain_table_free(&table);
}

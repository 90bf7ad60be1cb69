/* Finds which of a chain's old items an arm could have taken, and credits the arms afterwards. */
#include "problems/transport/laws/pairing.h"

static bool could_take(const pickup_search *self, const pickup *pickup, uint16_t kind) {
    return !self->kinds || suits_arm(self->check, pickup->arm, kind);
}

/* Returns the old items that could have come within reach in this tick. */
static item_run items_near(const pickup_search *self, const pickup *pickup) {
    const int64_t slack = self->check->slack;
    /* A design may stop an item just past the end of a chain. */
    const bool at_end = pickup->high + 1 == self->chain->path->info.length;
    return items_between(self->chain, self->chain->before,
                         pickup->low - self->chain->fastest - slack,
                         pickup->high + at_end + self->push + slack);
}

static void note_takeable(const pickup_search *self, size_t old) {
    const watched_chain *chain = self->chain;
    const bb_chain_info *info = &chain->path->info;
    const size_t behind = old + 1 < chain->before.count ? old + 1 : 0;
    self->check->fates[old].takeable = true;
    if (behind > 0 || info->end == BB_END_LOOP) {
        const int64_t apart = chain->before.items[old].position -
                              chain->before.items[behind].position +
                              (behind > 0 ? 0 : info->length);
        item_fate *follower = &self->check->fates[behind];
        follower->gone_ahead = bb_min(follower->gone_ahead, apart - self->push);
    }
}

/* An item that came and went unseen may have held up or pushed any of those around it. */
static void allow_for_unseen_item(const pickup_search *self, const pickup *pickup) {
    const watched_chain *chain = self->chain;
    const int64_t margin = self->check->input->spacing + 2 * (int64_t)chain->fastest;
    const item_run run =
        items_between(chain, chain->before, pickup->low - margin - self->check->slack,
                      pickup->high + self->push + self->check->slack);
    for (size_t i = 0; i < run.count; i++) {
        self->check->fates[index_in_run(chain->before, run, i)].gone_ahead = INT32_MIN;
    }
}

size_t find_fates(const pickup_search *self) {
    const watched_chain *chain = self->chain;
    item_fate *fates = self->check->fates;
    for (size_t i = 0; i < chain->before.count; i++) {
        fates[i] = (item_fate){.gone_ahead = INT32_MAX};
    }
    size_t takeable = 0;
    for (const pickup *next = chain->pickups; next < chain->pickups + chain->pickup_count; next++) {
        const item_run run = items_near(self, next);
        for (size_t i = 0; i < run.count; i++) {
            const size_t old = index_in_run(chain->before, run, i);
            if (!fates[old].takeable && could_take(self, next, chain->before.items[old].kind)) {
                note_takeable(self, old);
                takeable++;
            }
        }
        if (next->hides) {
            allow_for_unseen_item(self, next);
        }
    }
    return takeable;
}

/* An item counts for every arm that could have taken it. It is sure only if there is just one. */
void credit_pickups(const pickup_search *self, passage taken) {
    const watched_chain *chain = self->chain;
    item_fate *fates = self->check->fates;
    pickup *last_taker = NULL;
    size_t all_takers = 0;
    for (pickup *next = chain->pickups; next < chain->pickups + chain->pickup_count; next++) {
        const item_run run = items_near(self, next);
        for (size_t i = 0; i < run.count && taken.most > 0; i++) {
            const size_t old = index_in_run(chain->before, run, i);
            const uint16_t kind = chain->before.items[old].kind;
            if (fates[old].may_be_taken && could_take(self, next, kind)) {
                all_takers += next->taken.most == 0;
                add_possible_item(&next->taken, kind);
                fates[old].takers++;
                fates[old].taker = last_taker = next;
            }
        }
        next->taken.most = (int32_t)bb_min(next->taken.most, taken.most);
    }
    for (const item_fate *fate = fates; fate < fates + chain->before.count; fate++) {
        if (fate->takers == 1 && !fate->may_stay) {
            fate->taker->taken.least++;
        }
    }
    if (all_takers == 1) {
        last_taker->taken.least = taken.least;
    }
}

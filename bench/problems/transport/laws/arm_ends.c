/* Finds where each arm takes from the chains and puts on them. */
#include "problems/transport/laws/law_check.h"

#include "internal/belt_measures.h"

#include <stdlib.h>

bool find_drop(const law_check *check, const bb_arm *arm, uint32_t lane, bb_place *place) {
    arm_place found;
    if (!arm->has_to ||
        !find_arm_place(&check->table, (point){arm->to_x, arm->to_y}, arm->to_lane, lane, &found)) {
        return false;
    }
    *place = (bb_place){found.middle.chain, bb_min(found.middle.position, found.last)};
    return true;
}

static int by_chain(const void *left, const void *right) {
    const pickup *a = left;
    const pickup *b = right;
    return a->chain != b->chain ? compare_numbers(a->chain, b->chain)
                                : compare_numbers(a->arm, b->arm);
}

static size_t list_pickups(const law_check *check) {
    const int64_t reach = check->input->spacing / 2;
    size_t count = 0;
    for (uint32_t i = 0; i < check->input->arm_count * 2; i++) {
        const bb_arm *arm = &check->input->arms[i / 2];
        arm_place at;
        if (find_arm_place(&check->table, (point){arm->from_x, arm->from_y}, arm->from_lane, i % 2,
                           &at)) {
            check->pickups[count++] =
                (pickup){at.middle.chain, i / 2, bb_max(at.first, at.middle.position - reach),
                         bb_min(at.last, at.middle.position + reach), .hides = false};
        }
    }
    qsort(check->pickups, count, sizeof *check->pickups, by_chain);
    return count;
}

bool meets_pickup(const watched_chain *chain, const pickup *pickup, int64_t low, int64_t high) {
    const bb_chain_info *info = &chain->path->info;
    const int64_t laps =
        info->end == BB_END_LOOP ? bb_floor_div(high - pickup->low, info->length) : 0;
    return pickup->low + laps * info->length <= high && pickup->high + laps * info->length >= low;
}

/* An item may be put in, pushed back by others, moved and taken, all in one tick. */
static void find_unseen_ways(const law_check *check, watched_chain *chain, pickup *pickup) {
    for (entry *entry = chain->entries; entry < chain->entries + chain->entry_count; entry++) {
        const int64_t pushes = bb_min(chain->pushers - can_push(check, entry), MOST_PUSHES);
        const int64_t low = entry->place.position - BB_WIGGLE - pushes * check->input->spacing;
        const int64_t high = furthest_landing(check, entry) + chain->fastest;
        if (meets_pickup(chain, pickup, low - check->slack, high + check->slack)) {
            entry->feeds_pickup = pickup->hides = true;
        }
    }
    chain->hiding_pickups += pickup->hides;
}

void attach_arms(const law_check *check) {
    for (size_t i = 0; i < check->input->arm_count; i++) {
        arm_watch *watch = &check->arms[i];
        watch->pickups[0] = watch->pickups[1] = NULL;
        watch->drops[0] = watch->drops[1] = NULL;
    }
    const size_t count = list_pickups(check);
    for (pickup *next = check->pickups; next < check->pickups + count; next++) {
        watched_chain *chain = &check->chains[next->chain];
        chain->pickups = chain->pickup_count++ == 0 ? next : chain->pickups;
        find_unseen_ways(check, chain, next);
        arm_watch *watch = &check->arms[next->arm];
        watch->pickups[watch->pickups[0] != NULL] = next;
    }
    for (const entry *next = check->entries; next < check->entries + check->entry_count; next++) {
        if (next->type == ENTRY_ARM) {
            arm_watch *watch = &check->arms[next->index];
            watch->drops[watch->drops[0] != NULL] = next;
        }
    }
}

/* The laws about the items of one chain: `spacing`, `motion`, `stalled`, and most of `wrong-kind`.
 * The law that is broken is the first that must be set aside before the items can be paired. */
#include "problems/transport/laws/pairing.h"

#include "util/words.h"

static const passage anything = {.least = 0, .most = 2, .kind = ANY_KIND};

static bool is_waived(const law_check *check, belt_law law) {
    const char *allowed = check->tolerance.allowed;
    return allowed != NULL && word_index(allowed, check->scenario->problem->laws[law]) >= 0;
}

const chain_item *crowded_item(const law_check *check, const watched_chain *chain, item_slice items,
                               int64_t slack) {
    const bb_chain_info *info = &chain->path->info;
    for (size_t i = info->end == BB_END_LOOP ? 0 : 1; i < items.count; i++) {
        const int64_t ahead = i > 0 ? items.items[i - 1].position
                                    : items.items[items.count - 1].position + info->length;
        if (ahead - items.items[i].position + slack < check->input->spacing) {
            return &items.items[i];
        }
    }
    return NULL;
}

/* In some order of phases, an arm takes the first item and then the second leaves by the end. */
static bool second_could_leave(const law_check *check, const watched_chain *chain) {
    const chain_item *items = chain->before.items;
    bool found = false;
    if (check->tolerance.laws && has_exit(chain) && chain->before.count > 1 &&
        items[1].position + 2 * (int64_t)chain->fastest >= end_zone(check, chain)) {
        for (size_t i = 0; i < chain->pickup_count; i++) {
            found |= chain->pickups[i].high + check->slack >= items[0].position;
        }
    }
    return found;
}

void find_offer(const law_check *check, watched_chain *chain) {
    chain->unknown |= second_could_leave(check, chain);
    if (chain->unknown || chain->hides) {
        chain->offered = anything;
    } else if (first_could_leave(check, chain)) {
        chain->offered = (passage){.most = 1, .kind = chain->before.items[0].kind};
    } else {
        chain->offered = (passage){0};
    }
}

static void add_item_breach(const law_check *check, const watched_chain *chain, belt_law law,
                            int64_t position, const char *what) {
    add_belt_breach(check, law, "item", item_on_chain(chain->path, position), what);
}

static pairing_result judge_motion(law_check *check, const watched_chain *chain) {
    static const pairing_rules levels[] = {{true, true}, {false, true}, {false, false}};
    static const belt_law broken[] = {LAW_STALLED, LAW_WRONG_KIND, LAW_MOTION};
    pairing_result result = {0};
    pairing_result failure = {0};
    size_t level = 0;
    for (; level < COUNT_OF(levels); level++) {
        result = pair_items(check, chain, levels[level]);
        if (result.found) {
            break;
        }
        failure = result;
    }
    if (level > 0) {
        add_item_breach(check, chain, broken[level - 1], failure.position, failure.what);
    }
    /* If a law is waived, a pairing that keeps it may not be what happened. */
    if (result.found && check->tolerance.allowed != NULL) {
        const pairing_rules rules = {levels[level].pace && !is_waived(check, LAW_STALLED),
                                     levels[level].kinds && !is_waived(check, LAW_WRONG_KIND)};
        result = pair_items(check, chain, rules);
    }
    return result;
}

static void add_unseen_item(passage *passage) {
    passage->most++;
    passage->kind = ANY_KIND;
}

/* No item can be put ahead of one that waits in the end zone, unless it pushes that one back. */
static void allow_for_unseen_items(const law_check *check, watched_chain *chain) {
    if (chain->left.most == 0 && chain->pushers == 0 && chain->pickup_count == 0 &&
        chain->before.count > 0 && chain->before.items[0].position >= end_zone(check, chain)) {
        return;
    }
    add_unseen_item(&chain->left);
    for (size_t i = 0; i < chain->entry_count; i++) {
        entry *entry = &chain->entries[i];
        if (entry->hides) {
            add_unseen_item(&chain->arrived);
            add_unseen_item(&entry->given);
        }
    }
}

static void allow_for_unseen_takes(watched_chain *chain) {
    for (size_t i = 0; i < chain->pickup_count; i++) {
        if (chain->pickups[i].hides) {
            add_unseen_item(&chain->pickups[i].taken);
        }
    }
    for (size_t i = 0; i < chain->entry_count; i++) {
        if (chain->entries[i].feeds_pickup) {
            add_unseen_item(&chain->arrived);
            add_unseen_item(&chain->entries[i].given);
        }
    }
}

void follow_items(law_check *check, watched_chain *chain) {
    const chain_item *crowded = crowded_item(check, chain, chain->after, check->slack);
    if (crowded != NULL) {
        add_item_breach(check, chain, LAW_SPACING, crowded->position, "is too near the item ahead");
    }
    const bool can_follow = !chain->unknown && (crowded == NULL || is_waived(check, LAW_SPACING));
    const pairing_result result = can_follow ? judge_motion(check, chain) : (pairing_result){0};
    if (!result.found) {
        chain->left = anything;
        chain->arrived = (passage){0, chain->most_arrivals, ANY_KIND};
        for (size_t i = 0; i < chain->entry_count; i++) {
            chain->entries[i].given = anything;
        }
        for (size_t i = 0; i < chain->pickup_count; i++) {
            chain->pickups[i].taken = anything;
        }
        return;
    }
    chain->left = (passage){.least = !result.first_stayed,
                            .most = result.first_left,
                            .kind = result.first_left ? chain->before.items[0].kind : ANY_KIND};
    chain->arrived = (passage){result.fewest_arrivals, result.most_arrivals, ANY_KIND};
    if (chain->hides) {
        allow_for_unseen_items(check, chain);
    }
    allow_for_unseen_takes(chain);
}

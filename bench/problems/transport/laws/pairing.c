/* The new items are taken from the front. Each is either the next old item or an arrival, and
 * before it arms may have taken some old ones. So all that a partial pairing needs to remember is
 * how many old items it has used. An item moves only so far in a tick, which keeps the set of such
 * counts small, and the work linear in the items.
 *
 * The margins are wider than this project's rule needs, so that other designs fit them too. */
#include "problems/transport/laws/pairing.h"

enum {
    SET_BITS = 64,
    MAY_BE_OLD = 1,
    MAY_BE_NEW = 2,
};

/* The numbers `lowest` + k, for each bit k that is set. */
typedef struct count_set {
    size_t lowest;
    uint64_t bits;
} count_set;

/* One for each new item. */
typedef struct pairing_step {
    count_set used; /* the old items that may have been used before it */
    uint8_t roles;  /* over all the pairings; indexed as the chain's items, which a loop rotates */
} pairing_step;

/* The pairings that start in one way. */
typedef struct pairing {
    const law_check *check;
    const watched_chain *chain;
    pairing_rules rules;
    bool loop;
    size_t gone;     /* 1 if the first old item has left */
    size_t first;    /* on a loop, the new item that the first old one has become */
    int64_t lap;     /* and what is added to its position, as positions run on past a loop's ends */
    size_t arrivals; /* exactly, or at most if there are `takes` */
    size_t takes;    /* the old items that an arm could have taken */
} pairing;

typedef struct search {
    pairing_result result;
    size_t fewest_arrivals, most_arrivals; /* among the pairings found */
    int64_t least_gain, most_gain;         /* arrivals less takes, likewise */
    bool has_roles;
    size_t furthest; /* one more than the most new items of a failed try */
} search;

static int64_t speed_at(const watched_chain *chain, int64_t position) {
    const bb_chain_info *info = &chain->path->info;
    position = info->end == BB_END_LOOP ? (position + info->length) % info->length : position;
    return stretch_at(chain->path, position)->speed;
}

/* An item that is listed at the start of a tile may have been rounded up from the tile before. */
step_range steps_from(const watched_chain *chain, int64_t position) {
    if (chain->slowest == chain->fastest) {
        return (step_range){chain->slowest, chain->fastest};
    }
    const int64_t from = speed_at(chain, position - 1);
    const int64_t to = speed_at(chain, position + speed_at(chain, position));
    return (step_range){bb_min(from, to), bb_max(from, to)};
}

static size_t stored_index(const pairing *self, size_t index) {
    const size_t count = self->chain->after.count;
    return self->first + index - (self->first + index < count ? 0 : count);
}

static chain_item new_item(const pairing *self, size_t index) {
    const size_t stored = stored_index(self, index);
    chain_item item = self->chain->after.items[stored];
    item.position += self->lap - (stored < self->first ? self->chain->path->info.length : 0);
    return item;
}

/* Returns how far that many arrivals, and any that went unseen, can push an item back. */
static int64_t longest_push(const pairing *self, size_t arrivals) {
    const int64_t pushes = bb_min(
        (int64_t)arrivals + self->chain->hides + self->chain->hiding_pickups, self->chain->pushers);
    return bb_min(pushes, MOST_PUSHES) * self->check->input->spacing;
}

/* Returns a position that the item ahead has reached, if it is not further still. */
static int64_t position_ahead(const pairing *self, size_t old, size_t index) {
    const watched_chain *chain = self->chain;
    if (index > 0) {
        return new_item(self, index - 1).position;
    }
    if (self->loop) {
        return new_item(self, chain->after.count - 1).position + chain->path->info.length;
    }
    const int64_t ahead = self->gone ? chain->before.items[0].position : chain->path->info.length;
    return chain->before.items[old].position <= chain->held_to ? bb_min(ahead, chain->unseen_from)
                                                               : ahead;
}

/* Returns the arrivals before a new item, less the items that were taken before an old one. */
static int64_t gain_before(const pairing *self, size_t old, size_t index) {
    return (int64_t)(index + self->gone) - (int64_t)old;
}

/* Returns how far the old item can be pushed back by the arrivals ahead of it. */
static int64_t push_on(const pairing *self, size_t old, size_t index) {
    const int64_t ahead = gain_before(self, old, index) + (int64_t)self->takes;
    return longest_push(self, self->loop ? self->arrivals
                                         : (size_t)bb_min(ahead, (int64_t)self->arrivals));
}

/* A design that pushes before it moves may push an item onto a faster or a slower tile. */
static int64_t furthest_reach(const pairing *self, size_t old, int64_t push) {
    const int64_t position = self->chain->before.items[old].position;
    return position +
           (push > 0 ? self->chain->fastest : steps_from(self->chain, position).longest) +
           self->check->slack;
}

/* Slack is granted afresh on each tick, so here it is at most a quarter of the step, rounded up.
 * Otherwise an item that never moves would pass on any belt slower than the tolerance. */
static bool keeps_pace(const pairing *self, int64_t from, int64_t to) {
    const int64_t step = steps_from(self->chain, from).shortest;
    return to - from + bb_min(self->check->slack, (step + 3) / 4) >= step;
}

static bool can_pair(const pairing *self, size_t old, size_t index) {
    const watched_chain *chain = self->chain;
    if (old >= chain->before.count) {
        return false;
    }
    const chain_item was = chain->before.items[old];
    const chain_item now = new_item(self, index);
    const int64_t push = push_on(self, old, index);
    const int64_t ahead_by = now.position + self->check->slack - was.position;
    if (now.position > furthest_reach(self, old, push) || ahead_by < -push ||
        (self->rules.kinds && now.kind != was.kind)) {
        return false;
    }
    if (self->rules.pace ? keeps_pace(self, was.position, now.position) : ahead_by >= 0) {
        return true;
    }
    /* An item that was held up, or pushed, ends a spacing behind the one ahead. */
    int64_t ahead = position_ahead(self, old, index);
    if (chain->pickup_count > 0) {
        ahead = bb_min(ahead, was.position + self->check->fates[old].gone_ahead);
    }
    const int64_t gap = ahead - now.position - self->check->slack;
    return gap <= self->check->input->spacing + (push > 0 ? chain->fastest - chain->slowest : 0);
}

/* A run of a chain's entries, which on a loop may wrap round. */
typedef struct entry_run {
    size_t first, count;
} entry_run;

static entry *entry_of_run(const watched_chain *chain, entry_run run, size_t index) {
    return &chain->entries[(run.first + index) % chain->entry_count];
}

/* Returns the entries that could have put an item where it is now. */
static entry_run entries_near(const pairing *self, int64_t position) {
    const watched_chain *chain = self->chain;
    const int64_t length = chain->path->info.length;
    const int64_t margin = self->check->input->spacing + BB_MAX_BELT_SPEED + self->check->slack;
    int64_t low = position - margin;
    low -= self->loop ? bb_floor_div(low, length) * length : 0;
    const int64_t high =
        low + 2 * margin + longest_push(self, self->arrivals - (self->arrivals > 0));
    entry_run run = {0};
    for (size_t end = chain->entry_count; run.first < end;) {
        const size_t middle = run.first + (end - run.first) / 2;
        if (chain->entries[middle].place.position < low) {
            run.first = middle + 1;
        } else {
            end = middle;
        }
    }
    for (; run.count < chain->entry_count - (self->loop ? 0 : run.first); run.count++) {
        const int64_t lap = run.first + run.count < chain->entry_count ? 0 : length;
        if (entry_of_run(chain, run, run.count)->place.position + lap > high) {
            break;
        }
    }
    return run;
}

static bool could_come_from(const pairing *self, const entry *entry, chain_item item) {
    return could_give(self->check, entry, self->rules.kinds ? item.kind : ANY_KIND);
}

static bool can_arrive(const pairing *self, size_t old, size_t index) {
    const item_slice before = self->chain->before;
    const chain_item item = new_item(self, index);
    if (gain_before(self, old, index) >= (int64_t)self->arrivals ||
        (self->loop && index == 0 && old == 0 && before.count > 0)) {
        return false;
    }
    const int64_t back = longest_push(self, self->arrivals) + self->check->slack;
    if (old < before.count && item.position < before.items[old].position - back) {
        return false;
    }
    const entry_run near = entries_near(self, item.position);
    for (size_t i = 0; i < near.count; i++) {
        if (could_come_from(self, entry_of_run(self->chain, near, i), item)) {
            return true;
        }
    }
    return false;
}

static bool set_has(count_set set, size_t number) {
    return number >= set.lowest && number - set.lowest < SET_BITS &&
           (set.bits >> (number - set.lowest) & 1U) != 0;
}

static size_t highest_of(count_set set) {
    return set.lowest + (size_t)(SET_BITS - 1 - __builtin_clzll(set.bits));
}

static bool is_takeable(const pairing *self, size_t old) {
    return self->takes > 0 && old < self->chain->before.count && self->check->fates[old].takeable;
}

/* Adds the counts that come of arms taking the next old items. */
static count_set with_takes(const pairing *self, count_set used) {
    for (unsigned bit = 0; self->takes > 0 && bit + 1 < SET_BITS && used.bits >> bit != 0; bit++) {
        if ((used.bits >> bit & 1U) != 0 && is_takeable(self, used.lowest + bit)) {
            used.bits |= UINT64_C(2) << bit;
        }
    }
    return used;
}

/* Returns the counts after one more new item. There are none if nothing explains it. */
static count_set take_item(const pairing *self, count_set used, size_t index) {
    uint64_t bits = 0;
    for (uint64_t rest = used.bits; rest != 0; rest &= rest - 1) {
        const unsigned bit = (unsigned)__builtin_ctzll(rest);
        bits |= can_pair(self, used.lowest + bit, index) ? UINT64_C(2) << bit : 0;
        bits |= self->arrivals > 0 && can_arrive(self, used.lowest + bit, index)
                    ? UINT64_C(1) << bit
                    : 0;
    }
    const unsigned unused = bits != 0 ? (unsigned)__builtin_ctzll(bits) : 0;
    return with_takes(self, (count_set){used.lowest + unused, bits >> unused});
}

/* Adds to the useful counts those from which takes lead to one, and notes the items so taken. */
static count_set mark_takes(const pairing *self, count_set used, count_set useful) {
    for (size_t old = highest_of(used); self->takes > 0 && old-- > used.lowest;) {
        if (set_has(used, old) && set_has(useful, old + 1) && is_takeable(self, old)) {
            useful.bits |= UINT64_C(1) << (old - used.lowest);
            self->check->fates[old].may_be_taken = true;
        }
    }
    return useful;
}

/* Goes back through the steps of a try that worked, and notes what each item can be. */
static void mark_roles(const pairing *self) {
    pairing_step *steps = self->check->steps;
    const count_set last = steps[self->chain->after.count].used;
    count_set wanted = mark_takes(
        self, last,
        (count_set){last.lowest, UINT64_C(1) << (self->chain->before.count - last.lowest)});
    for (size_t index = self->chain->after.count; index-- > 0;) {
        const count_set used = steps[index].used;
        count_set useful = {used.lowest, 0};
        for (uint64_t rest = used.bits; rest != 0; rest &= rest - 1) {
            const unsigned bit = (unsigned)__builtin_ctzll(rest);
            const size_t old = used.lowest + bit;
            const bool is_old = set_has(wanted, old + 1) && can_pair(self, old, index);
            const bool is_new = set_has(wanted, old) && can_arrive(self, old, index);
            steps[stored_index(self, index)].roles |=
                (uint8_t)((is_old ? MAY_BE_OLD : 0) | (is_new ? MAY_BE_NEW : 0));
            useful.bits |= is_old || is_new ? UINT64_C(1) << bit : 0;
            if (is_old && self->takes > 0) {
                self->check->fates[old].may_stay = true;
            }
        }
        wanted = mark_takes(self, used, useful);
    }
    if (self->gone > 0 && self->takes > 0) {
        self->check->fates[0].may_stay = true;
    }
}

/* On a full loop every item is a spacing behind the next, whether or not it has moved. */
static bool is_frozen_loop(const pairing *self) {
    const item_slice before = self->chain->before;
    bool frozen = self->loop && self->rules.pace && self->arrivals == 0 && before.count > 0 &&
                  self->chain->after.count == before.count;
    for (size_t i = 0; i < before.count && frozen; i++) {
        frozen = !keeps_pace(self, before.items[i].position, new_item(self, i).position);
    }
    return frozen;
}

static const char *why_no_arrival(const pairing *self, chain_item item) {
    const entry_run near = entries_near(self, item.position);
    for (size_t i = 0; i < near.count; i++) {
        const entry *entry = entry_of_run(self->chain, near, i);
        if (entry->type == ENTRY_SPLITTER &&
            !passes_splitter_filter(self->check, entry, item.kind)) {
            return "has gone the wrong way at a filter";
        }
    }
    return "is of a kind that nothing there could give";
}

/* Says why the new item is neither the old one nor an arrival. `index` is past the last new item if
 * the old one is left over. */
static void explain_stop(const pairing *self, size_t old, size_t index, pairing_result *result) {
    const watched_chain *chain = self->chain;
    if (index == chain->after.count) {
        result->position = chain->before.items[old].position;
        result->what = "has outrun its belt, or vanished";
        return;
    }
    pairing loose = *self;
    loose.rules = (pairing_rules){0};
    result->position = new_item(self, index).position;
    if (self->rules.pace) {
        result->what = "had room, but did not keep up with its belt";
    } else if (self->rules.kinds) {
        result->what = can_pair(&loose, old, index)
                           ? "has changed its kind, or its place in the order"
                           : why_no_arrival(self, new_item(self, index));
    } else if (old < chain->before.count && result->position < chain->before.items[old].position) {
        result->position = chain->before.items[old].position;
        result->what = "has moved backward without a push, or vanished";
    } else {
        result->what = "has outrun its belt, or come from nowhere";
    }
}

static void note_pairing(const pairing *self, search *search) {
    const bool is_first = !search->result.found;
    search->result.found = true;
    search->result.first_left |= self->gone == 1;
    search->result.first_stayed |= self->gone == 0;
    const int64_t gain = gain_before(self, self->chain->before.count, self->chain->after.count);
    search->least_gain = is_first ? gain : bb_min(search->least_gain, gain);
    search->most_gain = is_first ? gain : bb_max(search->most_gain, gain);
    if (self->arrivals + self->takes > 0) {
        for (size_t i = 0; i < self->chain->after.count && !search->has_roles; i++) {
            self->check->steps[i].roles = 0;
        }
        search->has_roles = true;
        mark_roles(self);
    }
    if (is_first || self->arrivals < search->fewest_arrivals) {
        search->fewest_arrivals = self->arrivals;
    }
    if (self->arrivals > search->most_arrivals) {
        search->most_arrivals = self->arrivals;
    }
}

static void try_pairing(pairing self, search *search) {
    const watched_chain *chain = self.chain;
    const int64_t gain = gain_before(&self, chain->before.count, chain->after.count);
    self.arrivals = (size_t)bb_max(0, bb_min(gain + (int64_t)self.takes, chain->most_arrivals));
    count_set used = with_takes(&self, (count_set){self.gone, 1});
    size_t index = 0;
    for (; index < chain->after.count; index++) {
        const count_set next = take_item(&self, used, index);
        if (next.bits == 0) {
            break;
        }
        self.check->steps[index].used = used;
        used = next;
    }
    self.check->steps[index].used = used;
    const bool complete = index == chain->after.count && set_has(used, chain->before.count);
    if (complete && !is_frozen_loop(&self)) {
        note_pairing(&self, search);
    } else if (index >= search->furthest) {
        search->furthest = index + 1;
        if (complete) {
            search->result.position = new_item(&self, 0).position;
            search->result.what = "is on a full loop, which did not turn";
        } else {
            explain_stop(&self, highest_of(used), index, &search->result);
        }
    }
}

static void rotate_back(pairing *self) {
    if (++self->first == self->chain->after.count) {
        self->first = 0;
        self->lap -= self->chain->path->info.length;
    }
}

/* A loop has no first item, so each new one that the first old one could have become is tried. If
 * an arm could have taken that one, so is the next behind them. */
static void try_rotations(pairing self, search *search) {
    const watched_chain *chain = self.chain;
    const int64_t push = longest_push(&self, (size_t)chain->most_arrivals);
    self.lap = chain->path->info.length;
    while (new_item(&self, 0).position > furthest_reach(&self, 0, push)) {
        rotate_back(&self);
    }
    const int64_t rearmost = chain->before.items[0].position - push - self.check->slack;
    size_t tries = 0;
    do {
        try_pairing(self, search);
        rotate_back(&self);
    } while (new_item(&self, 0).position >= rearmost && ++tries < SET_BITS);
    if (is_takeable(&self, 0)) {
        try_pairing(self, search);
    }
}

/* With takes, a pairing's arrivals are not known ahead. This bounds them by the items' roles, and
 * returns the bounds on the takes. */
static passage count_takes(const pairing *self, search *search) {
    passage taken = {0};
    passage arrived = {0};
    for (size_t i = 0; i < self->chain->before.count; i++) {
        taken.least += !self->check->fates[i].may_stay;
        taken.most += self->check->fates[i].may_be_taken;
    }
    for (size_t i = 0; i < self->chain->after.count; i++) {
        arrived.least += self->check->steps[i].roles == MAY_BE_NEW;
        arrived.most += (self->check->steps[i].roles & MAY_BE_NEW) != 0;
    }
    const int64_t fewest = bb_max(arrived.least, search->least_gain + taken.least);
    const int64_t most = bb_min(arrived.most, search->most_gain + taken.most);
    search->fewest_arrivals = (size_t)fewest;
    search->most_arrivals = (size_t)most;
    return (passage){(int32_t)bb_max(taken.least, fewest - search->most_gain),
                     (int32_t)bb_min(taken.most, most - search->least_gain), ANY_KIND};
}

/* An item counts for every entry that could have given it. It is sure only if there is just one. */
static void credit_entries(pairing self, const search *search) {
    const watched_chain *chain = self.chain;
    self.arrivals = search->most_arrivals;
    entry *last_giver = NULL;
    size_t all_givers = 0;
    for (size_t index = 0; index < chain->after.count; index++) {
        const uint8_t roles = self.check->steps[index].roles;
        const chain_item item = chain->after.items[index];
        const entry_run near =
            (roles & MAY_BE_NEW) != 0 ? entries_near(&self, item.position) : (entry_run){0};
        size_t givers = 0;
        for (size_t i = 0; i < near.count; i++) {
            entry *entry = entry_of_run(chain, near, i);
            if (could_come_from(&self, entry, item)) {
                all_givers += entry->given.most == 0;
                add_possible_item(&entry->given, item.kind);
                last_giver = entry;
                givers++;
            }
        }
        if (givers == 1 && roles == MAY_BE_NEW && search->fewest_arrivals > 0) {
            last_giver->given.least++;
        }
    }
    if (all_givers == 1) {
        last_giver->given.least = (int32_t)search->fewest_arrivals;
    }
    for (size_t i = 0; i < chain->entry_count; i++) {
        passage *given = &chain->entries[i].given;
        given->most = (int32_t)bb_min(given->most, (int64_t)search->most_arrivals);
    }
}

pairing_result pair_items(law_check *check, const watched_chain *chain, pairing_rules rules) {
    check->steps = must_reserve(check->steps, &check->step_capacity, chain->after.count + 1,
                                sizeof *check->steps);
    pairing self = {check, chain, rules, .loop = chain->path->info.end == BB_END_LOOP};
    const pickup_search pickups = {check, chain, rules.kinds,
                                   longest_push(&self, (size_t)chain->most_arrivals)};
    if (chain->pickup_count > 0) {
        check->fates = must_reserve(check->fates, &check->fate_capacity, chain->before.count + 1,
                                    sizeof *check->fates);
        self.takes = find_fates(&pickups);
    }
    search search = {0};
    if (self.loop && chain->before.count > 0 && chain->after.count > 0) {
        try_rotations(self, &search);
    } else {
        try_pairing(self, &search);
    }
    if (first_could_leave(check, chain)) {
        self.gone = 1;
        try_pairing(self, &search);
    }
    for (size_t i = 0; i < chain->entry_count; i++) {
        chain->entries[i].given = (passage){0};
    }
    for (size_t i = 0; i < chain->pickup_count; i++) {
        chain->pickups[i].taken = (passage){0};
    }
    if (self.takes > 0 && search.result.found) {
        credit_pickups(&pickups, count_takes(&self, &search));
    }
    if (search.most_arrivals > 0) {
        credit_entries(self, &search);
    }
    search.result.fewest_arrivals = (int32_t)search.fewest_arrivals;
    search.result.most_arrivals = (int32_t)search.most_arrivals;
    const int64_t length = chain->path->info.length;
    search.result.position -= self.loop ? bb_floor_div(search.result.position, length) * length : 0;
    return search.result;
}

/* Finds where items can come onto each chain, and tells what each such entry could do. */
#include "problems/transport/laws/law_check.h"

#include "internal/belt_measures.h"

#include <stdlib.h>

typedef struct entry_list {
    entry *entries;
    size_t count, capacity;
} entry_list;

static void add_entry(entry_list *list, entry added) {
    list->entries = must_reserve(list->entries, &list->capacity, list->count + 1, sizeof added);
    list->entries[list->count++] = added;
}

/* After an edit a source or an output may be on no lane, and then it has no entry. */
static void add_supply(entry_list *list, const law_check *check, const bb_source *source,
                       entry_type type, size_t index) {
    const uint32_t lanes = check->input->lanes;
    for (uint32_t lane = 0; lane < lanes; lane++) {
        const bb_item item = {source->x, source->y, source->has_offset ? source->offset : 0,
                              (uint16_t)bb_lane_at_index(lanes, lane), 0};
        entry made = {.type = type,
                      .index = (uint32_t)index,
                      .feeders = {NO_CHAIN, NO_CHAIN},
                      .mid_belt = source->has_offset};
        if (bb_lane_is_chosen(source->lane, lane) &&
            bb_layout_locate(check->table.layout, &item, &made.place)) {
            add_entry(list, made);
        }
    }
}

static void add_junction(entry_list *list, const bb_chain_info *info, uint32_t feeder) {
    entry made = {.place = info->feeds[0], .feeders = {feeder, NO_CHAIN}};
    if (info->end == BB_END_SIDE_LOAD) {
        made.type = ENTRY_SIDE_LOAD;
        made.mid_belt = true;
        add_entry(list, made);
    }
    for (; made.index < 2 && info->end == BB_END_SPLITTER; made.index++) {
        made.type = ENTRY_SPLITTER;
        made.place = info->feeds[made.index];
        add_entry(list, made);
    }
}

static int compare_entries(const void *left, const void *right) {
    const entry *a = left;
    const entry *b = right;
    const int64_t keys[][2] = {{a->place.chain, b->place.chain},
                               {a->place.position, b->place.position},
                               {a->type, b->type},
                               {a->index, b->index},
                               {a->feeders[0], b->feeders[0]}};
    int order = 0;
    for (size_t i = 0; i < COUNT_OF(keys) && order == 0; i++) {
        order = compare_numbers(keys[i][0], keys[i][1]);
    }
    return order;
}

/* Both inputs of a splitter have listed each way out. This makes one entry of the two. */
static void sort_and_merge(entry_list *list) {
    if (list->count > 1) {
        qsort(list->entries, list->count, sizeof *list->entries, compare_entries);
    }
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        const entry *next = &list->entries[i];
        entry *last = kept > 0 ? &list->entries[kept - 1] : NULL;
        if (last != NULL && next->type == ENTRY_SPLITTER && last->type == ENTRY_SPLITTER &&
            last->place.chain == next->place.chain) {
            last->feeders[1] = next->feeders[0];
        } else {
            list->entries[kept++] = *next;
        }
    }
    list->count = kept;
}

static entry_list list_entries(const law_check *check) {
    const bb_transport_input *input = check->input;
    entry_list list = {0};
    for (size_t i = 0; i < input->source_count; i++) {
        add_supply(&list, check, &input->sources[i], ENTRY_SOURCE, i);
    }
    for (size_t i = 0; i < input->building_count; i++) {
        for (size_t port = 0; port < input->buildings[i].output_count; port++) {
            const bb_port *output = &input->buildings[i].outputs[port];
            const bb_source source = {.x = output->x, .y = output->y, .lane = output->lane};
            add_supply(&list, check, &source, ENTRY_BUILDING, i);
        }
    }
    for (uint32_t i = 0; i < input->arm_count * 2; i++) {
        entry made = {
            .type = ENTRY_ARM, .index = i / 2, .feeders = {NO_CHAIN, NO_CHAIN}, .mid_belt = true};
        if (find_drop(check, &input->arms[i / 2], i % 2, &made.place)) {
            add_entry(&list, made);
        }
    }
    for (uint32_t number = 0; number < check->table.chain_count; number++) {
        add_junction(&list, &check->table.chains[number].info, number);
    }
    sort_and_merge(&list);
    return list;
}

/* `old` is the chain that had this number before an edit, or NULL. */
static watched_chain watch_chain(const law_check *check, const chain_path *path,
                                 const watched_chain *old) {
    watched_chain chain = {
        .path = path,
        .slowest = BB_MAX_BELT_SPEED,
        .unseen_from = INT64_MAX,
        .held_to = INT64_MIN,
        .end = {.place = item_on_chain(path, path->info.length - 1),
                .credit = check->input->spacing,
                .last_left = check->tick > 0 ? (int64_t)check->tick : INT32_MIN}};
    for (size_t i = 0; i < path->stretch_count; i++) {
        chain.slowest = (int32_t)bb_min(chain.slowest, path->stretches[i].speed);
        chain.fastest = (int32_t)bb_max(chain.fastest, path->stretches[i].speed);
    }
    if (old != NULL && old->path != NULL && compare_items(&old->end.place, &chain.end.place) == 0) {
        chain.end.last_left = old->end.last_left;
        chain.end.idle_ticks = old->end.idle_ticks;
    }
    return chain;
}

int64_t furthest_landing(const law_check *check, const entry *entry) {
    return entry->place.position + (entry->mid_belt ? BB_WIGGLE : check->input->spacing - 1);
}

/* A design may put an item in, move it, and take it one step before the end, all in one tick. */
static void attach_entry(const law_check *check, entry *entry) {
    watched_chain *chain = &check->chains[entry->place.chain];
    const int64_t spacing = check->input->spacing;
    const bool pushes = can_push(check, entry);
    chain->entries = chain->entry_count++ == 0 ? entry : chain->entries;
    chain->most_arrivals += entry->type == ENTRY_SPLITTER ? 2 : 1;
    chain->pushers += pushes;
    const int64_t furthest = furthest_landing(check, entry);
    entry->hides =
        has_exit(chain) && furthest + 2 * (int64_t)chain->fastest >= end_zone(check, chain);
    if (entry->hides) {
        chain->hides = true;
        chain->unseen_from = bb_min(chain->unseen_from, entry->place.position - BB_WIGGLE);
        chain->held_to = bb_max(chain->held_to, furthest - (pushes ? 0 : spacing));
    }
}

void watch_chains(law_check *check) {
    watched_chain *chains = must_allocate(check->table.chain_count, sizeof *chains);
    for (uint32_t i = 0; i < check->table.chain_count; i++) {
        const chain_path *path = &check->table.chains[i];
        if (path->stretch_count > 0) {
            chains[i] = watch_chain(check, path, i < check->chain_count ? &check->chains[i] : NULL);
        }
    }
    free(check->chains);
    free(check->entries);
    const entry_list list = list_entries(check);
    check->chains = chains;
    check->chain_count = check->table.chain_count;
    check->entries = list.entries;
    check->entry_count = list.count;
    for (size_t i = 0; i < list.count; i++) {
        entry *target = &list.entries[i];
        for (size_t side = 0; side < 2 && target->feeders[side] != NO_CHAIN; side++) {
            chains[target->feeders[side]].targets[target->index] = target;
        }
    }
    for (size_t i = 0; i < list.count; i++) {
        attach_entry(check, &list.entries[i]);
    }
    attach_arms(check);
}

bool passes_splitter_filter(const law_check *check, const entry *entry, uint16_t kind) {
    const bb_chain_info *way_in = &check->chains[entry->feeders[0]].path->info;
    return !way_in->has_filter ||
           (kind == way_in->filter) == (entry->index == bb_side_index(way_in->filter_side));
}

static bool is_offered(const law_check *check, const entry *entry, int32_t kind) {
    for (size_t side = 0; side < 2 && entry->feeders[side] != NO_CHAIN; side++) {
        const passage offered = check->chains[entry->feeders[side]].offered;
        if (offered.most > 0 &&
            (kind == ANY_KIND || offered.kind == ANY_KIND || offered.kind == kind)) {
            return true;
        }
    }
    return false;
}

static bool is_product(const bb_recipe *recipe, int32_t kind) {
    return kind == ANY_KIND || lists_kind(recipe->products, recipe->product_count, kind);
}

bool could_give(const law_check *check, const entry *entry, int32_t kind) {
    switch (entry->type) {
    case ENTRY_SOURCE:
        return kind == ANY_KIND || kind == check->input->sources[entry->index].kind;
    case ENTRY_BUILDING:
        return is_product(&check->input->buildings[entry->index].recipe, kind);
    case ENTRY_ARM:
        return kind == ANY_KIND || arm_could_hold(check, entry->index, (uint16_t)kind);
    case ENTRY_SIDE_LOAD:
    case ENTRY_SPLITTER:
        break;
    }
    return is_offered(check, entry, kind) &&
           (kind == ANY_KIND || passes_splitter_filter(check, entry, (uint16_t)kind));
}

item_run items_between(const watched_chain *chain, item_slice items, int64_t low, int64_t high) {
    const int64_t length = chain->path->info.length;
    const bool loop = chain->path->info.end == BB_END_LOOP;
    const int64_t laps = loop ? bb_floor_div(high, length) * length : 0;
    item_run run = {0};
    for (size_t end = items.count; run.first < end;) {
        const size_t middle = run.first + (end - run.first) / 2;
        if (items.items[middle].position + laps > high) {
            run.first = middle + 1;
        } else {
            end = middle;
        }
    }
    for (; run.count < items.count - (loop ? 0 : run.first); run.count++) {
        const int64_t lap = run.first + run.count < items.count ? 0 : length;
        if (items.items[index_in_run(items, run, run.count)].position + laps - lap < low) {
            break;
        }
    }
    return run;
}

bool has_clear_tile(const law_check *check, const entry *entry) {
    const watched_chain *chain = &check->chains[entry->place.chain];
    const int64_t spacing = check->input->spacing;
    const int64_t position = entry->place.position;
    /* The last item to leave may still count as the item ahead, running on past the end. */
    const int64_t leaver = end_zone(check, chain) - chain->fastest +
                           (check->tick - chain->end.last_left) * chain->slowest;
    const int64_t low = position - (entry->mid_belt ? BB_HALF_TILE : spacing) - check->slack;
    const int64_t high =
        position + (entry->mid_belt ? BB_HALF_TILE : BB_TILE_LENGTH) + check->slack;
    return leaver >= position + spacing &&
           items_between(chain, chain->after, low + 1, high - 1).count == 0 &&
           !may_have_been_taken(chain, low, high);
}

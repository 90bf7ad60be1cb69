/* Reads `items`, which are listed one by one, or spread over the chains by `fill` or `count`. */
#include "problems/transport/transport.h"

#include "problems/transport/keys/spread.h"
#include "util/number.h"
#include "yaml/fields.h"

#include <stdlib.h>

#define FILL_SCALE 1000000000

static void read_item(scenario *scenario, const node *entry, error *error) {
    if (!check_keys(error, entry, "at lane offset kind")) {
        return;
    }
    const point at = as_cell(error, required(error, entry, "at"), (point){0});
    bb_item item = {.x = at.x, .y = at.y};
    item.offset = (int32_t)as_integer(error, child(entry, "offset"), 0, 0, INT16_MAX);
    item.lane = as_lane(scenario, child(entry, "lane"), error);
    item.kind = as_kind(scenario, child(entry, "kind"), error);
    add_item(scenario, item, entry->place);
}

static void load_listed(scenario *scenario, const node *list, error *error) {
    transport_details *details = details_of(scenario);
    for (size_t i = 0; list != NULL && i < list->count && !failed(error); i++) {
        read_item(scenario, list->children[i], error);
    }
    details->input.items = details->items.elements;
    scenario->object_count = details->input.item_count = details->items.count;
}

/* Reads one kind, or a list of kinds to draw from. */
static void read_kinds(scenario *scenario, const node *value, spread *spread, error *error) {
    const bool several = value != NULL && value->kind == NODE_LIST && value->count > 0;
    spread->kind_count = several ? value->count : 1;
    uint16_t *kinds = arena_allocate(&scenario->arena, spread->kind_count, sizeof *kinds);
    for (size_t i = 0; i < spread->kind_count; i++) {
        kinds[i] = as_kind(scenario, several ? value->children[i] : value, error);
    }
    spread->kinds = kinds;
}

static int by_start(const void *left, const void *right) {
    const chain_path *first = ((const chain_load *)left)->chain;
    const chain_path *second = ((const chain_load *)right)->chain;
    const bb_item a = item_on_chain(first, 0);
    const bb_item b = item_on_chain(second, 0);
    return compare_items(&a, &b);
}

/* Lists the chains, each as full as it can be. They are sorted by place, since the layout may
 * number them in any order. Returns false if the world is impossible. */
static bool list_chains(scenario *scenario, spread *spread) {
    const chain_table table = chains_at_tick(&scenario->world, 0);
    arena_adopt(&scenario->arena, table.chains);
    arena_adopt(&scenario->arena, table.stretches);
    spread->load_count = table.chain_count;
    spread->loads = arena_allocate(&scenario->arena, table.chain_count, sizeof *spread->loads);
    for (uint32_t i = 0; i < table.chain_count; i++) {
        const chain_path *chain = &table.chains[i];
        spread->loads[i] =
            (chain_load){chain, (uint64_t)(chain->info.length / spread->spacing), ANY_KIND, false};
    }
    qsort(spread->loads, spread->load_count, sizeof *spread->loads, by_start);
    return table.chain_count > 0;
}

static int by_cell(const void *left, const void *right) {
    const chain_fill *a = left;
    const chain_fill *b = right;
    return a->y != b->y ? compare_numbers(a->y, b->y) : compare_numbers(a->x, b->x);
}

static void apply_chain_fills(const part_list *fills, spread *spread) {
    if (fills->count == 0) {
        return;
    }
    qsort(fills->elements, fills->count, sizeof(chain_fill), by_cell);
    for (chain_load *load = spread->loads; load < spread->loads + spread->load_count; load++) {
        const chain_fill start = {.x = load->chain->stretches->x, .y = load->chain->stretches->y};
        const chain_fill *found =
            bsearch(&start, fills->elements, fills->count, sizeof start, by_cell);
        if (found != NULL) {
            load->kind = found->kind;
            load->stays_full = found->full;
        }
    }
}

static uint64_t total_items(const spread *spread, bool only_full) {
    uint64_t total = 0;
    for (size_t i = 0; i < spread->load_count; i++) {
        total += !only_full || spread->loads[i].stays_full ? spread->loads[i].items : 0;
    }
    return total;
}

static void thin_to_fill(spread *spread, const node *fill, error *error) {
    int64_t share = 0;
    as_real(error, fill, 0, 0, 1);
    if (!failed(error)) {
        parse_scaled(fill->text, FILL_SCALE, &share);
    }
    for (size_t i = 0; i < spread->load_count; i++) {
        chain_load *load = &spread->loads[i];
        load->items = load->stays_full ? load->items : load->items * (uint64_t)share / FILL_SCALE;
    }
    if (total_items(spread, false) > MAX_ITEMS) {
        fail_at(error, fill->place, "this would make more than %s items",
                format_grouped(MAX_ITEMS).text);
    }
}

/* Each chain gets its share of the count, and what is lost to rounding passes to the next. */
static void thin_to_count(spread *spread, const node *count, error *error) {
    const uint64_t wanted = (uint64_t)as_integer(error, count, 0, 0, MAX_ITEMS);
    const uint64_t room = total_items(spread, false);
    if (wanted > room) {
        fail_at(error, count->place, "%s items do not fit: the belts have room for %s",
                format_grouped((int64_t)wanted).text, format_grouped((int64_t)room).text);
    }
    const uint64_t full = total_items(spread, true);
    const uint64_t kept = full <= wanted ? full : 0;
    uint64_t carried = 0;
    for (size_t i = 0; i < spread->load_count && room > kept; i++) {
        chain_load *load = &spread->loads[i];
        if (kept == 0 || !load->stays_full) {
            carried += load->items * (wanted - kept);
            load->items = carried / (room - kept);
            carried %= room - kept;
        }
    }
}

static void load_spread(scenario *scenario, const node *request, error *error) {
    const node *fill = child(request, "fill");
    const node *count = child(request, "count");
    if (check_keys(error, request, "fill count kind gaps phase") && !fill == !count) {
        fail_at(error, request->place, "`items` needs `fill` or `count`%s",
                fill != NULL ? ", but not both" : ", or a list of items");
    }
    bb_transport_input *input = &details_of(scenario)->input;
    bb_random random = scenario_random(scenario, STREAM_ITEMS);
    spread *spread = arena_allocate(&scenario->arena, 1, sizeof *spread);
    spread->spacing = input->spacing;
    spread->seed = bb_random_bits(&random);
    spread->irregular_gaps = as_choice(error, child(request, "gaps"), "even irregular", 0) == 1;
    spread->random_phase = as_choice(error, child(request, "phase"), "aligned random", 0) == 1;
    read_kinds(scenario, child(request, "kind"), spread, error);
    if (failed(error) || !list_chains(scenario, spread)) {
        return;
    }
    apply_chain_fills(&details_of(scenario)->fills, spread);
    if (fill != NULL) {
        thin_to_fill(spread, fill, error);
    } else {
        thin_to_count(spread, count, error);
    }
    scenario->object_count = total_items(spread, false);
    input->item_stream = stream_spread;
    input->item_stream_context = spread;
}

void load_items(scenario *scenario, error *error) {
    const node *items = child(scenario->root, "items");
    if (items == NULL || items->kind == NODE_LIST) {
        load_listed(scenario, items, error);
    } else if (items->kind == NODE_MAP) {
        load_spread(scenario, items, error);
    } else {
        fail_at(error, items->place, "`items` needs {fill: 0.5}, {count: 100} or a list of items");
    }
}

/* `items`: listed one by one, or spread over the chains by `fill` or `count`. */
#include "problems/transport/transport.h"

#include "problems/transport/spread.h"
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

/* One kind, or a list to draw from. */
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
    const track_chain *first = ((const chain_load *)left)->chain;
    const track_chain *second = ((const chain_load *)right)->chain;
    const bb_item a = item_on_chain(first, 0);
    const bb_item b = item_on_chain(second, 0);
    return compare_items(&a, &b);
}

/* Lists the chains, each as full as it can be. Their order is by place, since their numbers are
 * the layout's own business. False if the world is impossible. */
static bool list_chains(scenario *scenario, spread *spread) {
    bb_layout *layout = must_lay_out(&scenario->world);
    if (layout == NULL) {
        return false;
    }
    track track = {0};
    track_survey(&track, layout);
    bb_layout_destroy(layout);
    arena_adopt(&scenario->arena, track.chains);
    arena_adopt(&scenario->arena, track.stretches);
    spread->load_count = track.chain_count;
    spread->loads = arena_allocate(&scenario->arena, track.chain_count, sizeof *spread->loads);
    for (uint32_t i = 0; i < track.chain_count; i++) {
        const track_chain *chain = &track.chains[i];
        spread->loads[i] =
            (chain_load){chain, (uint64_t)(chain->info.length / spread->spacing), ANY_KIND, false};
    }
    qsort(spread->loads, spread->load_count, sizeof *spread->loads, by_start);
    return true;
}

static int by_cell(const void *left, const void *right) {
    const cargo *a = left;
    const cargo *b = right;
    return a->y != b->y ? compare_numbers(a->y, b->y) : compare_numbers(a->x, b->x);
}

static void apply_cargoes(const part_list *cargoes, spread *spread) {
    if (cargoes->count == 0) {
        return;
    }
    qsort(cargoes->elements, cargoes->count, sizeof(cargo), by_cell);
    for (chain_load *load = spread->loads; load < spread->loads + spread->load_count; load++) {
        const cargo start = {.x = load->chain->stretches->x, .y = load->chain->stretches->y};
        const cargo *found =
            bsearch(&start, cargoes->elements, cargoes->count, sizeof start, by_cell);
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
    apply_cargoes(&details_of(scenario)->cargoes, spread);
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

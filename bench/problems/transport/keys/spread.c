/* Reads an `items` that has `fill` or `count`, and spreads them over every chain. They are made
 * afresh each time that they are asked for, so a scenario's size in memory does not depend on how
 * many it has. */
#include "problems/transport/transport.h"

#include "internal/cell_map.h"
#include "internal/geometry.h"
#include "problems/transport/chain_table.h"
#include "util/number.h"
#include "yaml/fields.h"

#include <stdlib.h>

enum {
    BATCH = 512,
    FILL_SCALE = 1000000000,
};

typedef struct chain_load {
    const chain_path *chain;
    uint64_t items;
    int32_t kind; /* of all its items; negative if they are drawn from the spread's */
    bool stays_full;
} chain_load;

typedef struct spread {
    chain_load *loads;
    size_t load_count;
    int32_t spacing;
    const uint16_t *kinds; /* each item's is drawn from these */
    size_t kind_count;
    bool irregular_gaps, random_phase;
    uint64_t seed;
} spread;

/* Steps along one chain from item to item. */
typedef struct walk {
    bb_random random;
    int64_t position;
    int64_t items, step, rest; /* the chain's length is items * step + rest */
    int64_t carried;           /* of `rest`, towards a step one longer */
    int64_t slack;             /* room that irregular gaps have not yet used */
} walk;

/* The seed depends on where the chain starts, so the rest of the layout has no bearing on it. */
static walk begin_walk(const spread *spread, const chain_load *load) {
    const stretch *first = load->chain->stretches;
    const int64_t length = load->chain->info.length;
    const int64_t items = (int64_t)load->items;
    const uint64_t lane = (uint64_t)first->first_offset + load->chain->info.lane;
    walk walk = {.random = bb_seed_random(spread->seed + lane, bb_cell_key(first->x, first->y)),
                 .items = items,
                 .step = length / items,
                 .rest = length % items,
                 .slack = length - items * spread->spacing};
    if (spread->random_phase) {
        const int64_t room = spread->irregular_gaps ? spread->spacing : walk.step;
        walk.position = (int64_t)bb_random_below(&walk.random, (uint64_t)room);
    }
    return walk;
}

static int64_t even_step(walk *walk) {
    walk->carried += walk->rest;
    const bool longer = walk->carried >= walk->items;
    walk->carried -= longer ? walk->items : 0;
    return walk->step + longer;
}

/* Half the gaps are closed, and the others share out the slack at random. */
static int64_t irregular_step(walk *walk, int32_t spacing, int64_t gaps_left) {
    const uint64_t bits = bb_random_bits(&walk->random);
    if (bits % 2 == 0) {
        return spacing;
    }
    const uint64_t limit = (uint64_t)(4 * walk->slack / gaps_left) + 1;
    const int64_t extra = bb_min((int64_t)(bits / 2 % limit), walk->slack);
    walk->slack -= extra;
    return spacing + extra;
}

static uint16_t choose_kind(const spread *spread, const chain_load *load, bb_random *random) {
    if (load->kind >= 0) {
        return (uint16_t)load->kind;
    }
    return spread->kinds[spread->kind_count > 1 ? bb_random_below(random, spread->kind_count) : 0];
}

static bool stream_chain(const spread *spread, const chain_load *load, bb_item_visitor visit,
                         void *context) {
    bb_item batch[BATCH];
    size_t count = 0;
    walk walk = begin_walk(spread, load);
    bb_random kinds = bb_seed_random(walk.random.state, 0);
    const stretch *stretch = load->chain->stretches;
    for (int64_t left = walk.items; left > 0; left--) {
        while (walk.position >= stretch->end) {
            stretch++;
        }
        batch[count] = item_on_stretch(stretch, load->chain->info.lane, walk.position);
        batch[count++].kind = choose_kind(spread, load, &kinds);
        walk.position += spread->irregular_gaps ? irregular_step(&walk, spread->spacing, left)
                                                : even_step(&walk);
        if (count == BATCH || left == 1) {
            if (!visit(context, batch, count)) {
                return false;
            }
            count = 0;
        }
    }
    return true;
}

/* This is a bb_item_stream whose context is a spread. */
static bool stream_spread(const void *context, bb_item_visitor visit, void *visit_context) {
    const spread *spread = context;
    for (size_t i = 0; i < spread->load_count; i++) {
        if (spread->loads[i].items > 0 &&
            !stream_chain(spread, &spread->loads[i], visit, visit_context)) {
            return false;
        }
    }
    return true;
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
    bb_layout_destroy(table.layout);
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

void load_spread(scenario *scenario, const node *request, error *error) {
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

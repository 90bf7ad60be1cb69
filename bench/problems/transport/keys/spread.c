#include "problems/transport/keys/spread.h"

#include "internal/cell_map.h"
#include "internal/geometry.h"

enum {
    BATCH = 512
};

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

bool stream_spread(const void *context, bb_item_visitor visit, void *visit_context) {
    const spread *spread = context;
    for (size_t i = 0; i < spread->load_count; i++) {
        if (spread->loads[i].items > 0 &&
            !stream_chain(spread, &spread->loads[i], visit, visit_context)) {
            return false;
        }
    }
    return true;
}

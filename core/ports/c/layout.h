/* Turns belt tiles into the network that segment.h and gap.h run. Include one of those first.
 *
 * The belts must be of one speed. Running out of memory ends the process, to keep this short. */
#ifndef LAYOUT_H
#define LAYOUT_H

#include <beltbench/transport.h>

#include <stdlib.h>

typedef struct belt {
    const bb_tile *tile;
    struct belt *previous, *next, *sides[2];
    bool is_supplied; /* a source feeds it from behind */
    int inner_lane;   /* of a curve, or -1 */
    chain *chains[2];
    int64_t starts[2];
} belt;

typedef struct placed_item {
    chain *chain;
    int64_t place;
    uint16_t kind;
} placed_item;

typedef struct layout {
    network net;
    bb_transport_input input;
    belt *belts; /* in the world's order */
    size_t belt_count;
    const belt **first_belts; /* for each chain, whose lane is its index modulo the lanes */
    placed_item *items;       /* those at the start */
    size_t item_count;
} layout;

static inline void *checked(void *block) {
    if (block == NULL) {
        abort();
    }
    return block;
}

static inline int by_row_and_column(const void *key, const void *element) {
    const bb_tile *a = key;
    const bb_tile *b = ((const belt *)element)->tile;
    return a->y != b->y ? a->y - b->y : a->x - b->x;
}

static inline belt *belt_at(const layout *self, int32_t x, int32_t y) {
    const bb_tile key = {.x = x, .y = y};
    return bsearch(&key, self->belts, self->belt_count, sizeof(belt), by_row_and_column);
}

static inline belt *feeder(const layout *self, const bb_tile *to, int facing) {
    belt *other = belt_at(self, to->x - (facing == BB_EAST) + (facing == BB_WEST),
                          to->y - (facing == BB_SOUTH) + (facing == BB_NORTH));
    return other != NULL && other->tile->facing == facing ? other : NULL;
}

/* Finds what feeds a belt. One that is fed from one side alone is a curve. */
static inline void link_belt(const layout *self, belt *b) {
    belt *left = feeder(self, b->tile, (b->tile->facing + 1) % 4);
    belt *right = feeder(self, b->tile, (b->tile->facing + 3) % 4);
    b->previous = feeder(self, b->tile, b->tile->facing);
    if (b->previous == NULL && !b->is_supplied && (left == NULL) != (right == NULL)) {
        b->previous = left != NULL ? left : right;
        b->inner_lane = left == NULL;
    } else {
        b->sides[0] = left;
        b->sides[1] = right;
    }
    if (b->previous != NULL) {
        b->previous->next = b;
    }
}

static inline int64_t lane_length(const layout *self, const belt *b, int lane) {
    if (b->inner_lane < 0) {
        return 256;
    }
    const int64_t of_two = b->inner_lane == lane ? 106 : 295;
    return self->input.lanes == 1 ? 201 : of_two;
}

/* Joins the belts from `first` on into one chain for each lane. */
static inline void add_chains(layout *self, belt *first) {
    for (int lane = 0; lane < (int)self->input.lanes; lane++) {
        self->first_belts[self->net.chain_count] = first;
        chain *c = &self->net.chains[self->net.chain_count++];
        belt *b = first;
        do {
            b->chains[lane] = c;
            b->starts[lane] = c->length;
            c->length += lane_length(self, b, lane);
            b = b->next;
        } while (b != NULL && b != first);
        const size_t room = (size_t)(c->length / self->net.spacing) + 1;
        c->is_loop = b != NULL;
        c->leaver = FAR;
        c->values = checked(calloc(room, sizeof *c->values));
        c->kinds = checked(calloc(room, sizeof *c->kinds));
    }
}

static inline window window_at(const layout *self, const belt *b, int lane, int64_t offset) {
    const int64_t wiggle = self->input.insertion == BB_INSERT_EXACT ? 0 : 12;
    return (window){.chain = b->chains[lane],
                    .low = b->starts[lane] + offset - wiggle,
                    .high = b->starts[lane] + offset + wiggle,
                    .may_push = self->input.insertion == BB_INSERT_PUSH};
}

static inline void add_landing(layout *self, window landing, chain *first, chain *second) {
    landing.feeders[0] = first;
    landing.feeders[1] = second;
    self->net.landings[self->net.landing_count++] = landing;
}

static inline void add_landings(layout *self, const belt *b) {
    for (int side = 0; side < 2; side++) {
        const belt *from = b->sides[side];
        if (from != NULL && self->input.lanes == 2) {
            add_landing(self, window_at(self, b, side, 188), from->chains[side], NULL);
            add_landing(self, window_at(self, b, side, 68), from->chains[1 - side], NULL);
        } else if (from != NULL) {
            const belt *other = side == 0 ? b->sides[1] : NULL;
            add_landing(self, window_at(self, b, 0, 128), from->chains[0],
                        other != NULL ? other->chains[0] : NULL);
            return;
        }
    }
}

static inline bool has_lane(uint8_t chosen, int lane) {
    return chosen == BB_CENTER || chosen == BB_LEFT + lane;
}

/* Until the sources are sorted, `due` holds each one's point on its chain, and its order. */
static inline void add_sources_and_sinks(layout *self, int lane) {
    network *net = &self->net;
    for (size_t i = 0; i < self->input.source_count; i++) {
        const bb_source *given = &self->input.sources[i];
        const belt *b = belt_at(self, given->x, given->y);
        const int64_t start = b->starts[lane];
        const int64_t offset = given->has_offset ? given->offset : 0;
        window source = {.chain = b->chains[lane], .low = start, .high = start + net->spacing - 1};
        source = given->has_offset ? window_at(self, b, lane, offset) : source;
        source.kind = given->kind;
        source.every = given->every;
        source.due = (start + offset) * BB_MAX_FIXTURES - (int64_t)i;
        net->sources[net->source_count] = source;
        net->source_count += has_lane(given->lane, lane);
    }
    for (size_t i = 0; i < self->input.sink_count; i++) {
        const bb_sink *given = &self->input.sinks[i];
        const belt *b = belt_at(self, given->x, given->y);
        net->sinks[net->sink_count] = (sink){b->chains[lane], given->every, 1};
        net->sink_count += has_lane(given->lane, lane);
    }
}

static inline int greater_first(int64_t a, int64_t b) {
    return (a < b) - (a > b);
}

static inline int windows_front_first(const void *left, const void *right) {
    const window *a = left;
    const window *b = right;
    return a->due != b->due ? greater_first(a->due, b->due) : greater_first(a->low, b->low);
}

static inline int items_front_first(const void *a, const void *b) {
    return greater_first(((const placed_item *)a)->place, ((const placed_item *)b)->place);
}

static inline bool gather_items(void *context, const bb_item *items, size_t count) {
    layout *self = context;
    self->items =
        checked(realloc(self->items, (self->item_count + count + 1) * sizeof(placed_item)));
    for (size_t i = 0; i < count; i++) {
        const belt *b = belt_at(self, items[i].x, items[i].y);
        const int lane = items[i].lane == BB_RIGHT;
        self->items[self->item_count++] =
            (placed_item){b->chains[lane], b->starts[lane] + items[i].offset, items[i].kind};
    }
    return true;
}

static inline void find_chains(layout *self) {
    for (size_t i = 0; i < self->input.source_count; i++) {
        const bb_source *source = &self->input.sources[i];
        belt_at(self, source->x, source->y)->is_supplied |= !source->has_offset;
    }
    belt *end = self->belts + self->belt_count;
    for (belt *b = self->belts; b < end; b++) {
        link_belt(self, b);
    }
    for (belt *b = self->belts; b < end; b++) {
        if (b->previous == NULL) {
            add_chains(self, b);
        }
    }
    for (belt *b = self->belts; b < end; b++) { /* Each loop ends at its first tile. */
        if (b->chains[0] == NULL) {
            add_chains(self, b->next);
        }
    }
}

static inline void build_layout(layout *self, const bb_world *world) {
    *self = (layout){.input = bb_transport_input_of(world)};
    network *net = &self->net;
    const size_t tiles = world->tile_count + 1;
    net->spacing = self->input.spacing;
    self->belts = checked(calloc(tiles, sizeof(belt)));
    self->first_belts = checked(calloc(2 * tiles, sizeof(belt *)));
    net->chains = checked(calloc(2 * tiles, sizeof(chain)));
    net->landings = checked(calloc(2 * tiles, sizeof(window)));
    net->sources = checked(calloc(2 * self->input.source_count + 1, sizeof(window)));
    net->sinks = checked(calloc(2 * self->input.sink_count + 1, sizeof(sink)));
    for (size_t i = 0; i < world->tile_count; i++) {
        if (world->tiles[i].type == BB_TILE_BELT) {
            self->belts[self->belt_count++] = (belt){.tile = &world->tiles[i], .inner_lane = -1};
            net->speed = world->tiles[i].speed;
        }
    }
    find_chains(self);
    for (size_t i = 0; i < self->belt_count; i++) {
        add_landings(self, &self->belts[i]);
    }
    for (int lane = 0; lane < (int)self->input.lanes; lane++) {
        add_sources_and_sinks(self, lane);
    }
    qsort(net->landings, net->landing_count, sizeof(window), windows_front_first);
    qsort(net->sources, net->source_count, sizeof(window), windows_front_first);
    for (size_t i = 0; i < net->source_count; i++) {
        net->sources[i].due = 1;
    }
    gather_items(self, NULL, 0);
    bb_visit_items(&self->input, gather_items, self);
    qsort(self->items, self->item_count, sizeof(placed_item), items_front_first);
    for (const placed_item *item = self->items; item < self->items + self->item_count; item++) {
        put(item->chain, item->chain->count, item->place, item->kind, net->spacing);
    }
}

static inline void free_layout(layout *self) {
    for (size_t i = 0; i < self->net.chain_count; i++) {
        free(self->net.chains[i].values);
        free(self->net.chains[i].kinds);
    }
    free(self->net.chains);
    free(self->net.landings);
    free(self->net.sources);
    free(self->net.sinks);
    free(self->belts);
    free((void *)self->first_belts);
    free(self->items);
}

#endif

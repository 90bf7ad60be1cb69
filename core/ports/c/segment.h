/* transport, segment: items riding belts. Belts are joined into chains, and each chain keeps its
 * items in one array, front first. An item then needs to look only at the one before it.
 *
 * Fill in a `network`, with room for length / spacing + 1 items in each chain's two arrays. Add the
 * first items with put(), front first. Then call step() on each tick, and draw with each_item().
 * A chain is one lane of belts joined end to end, and a place is a distance from its start.
 * layout.h makes a network from belt tiles. */
#ifndef SEGMENT_H
#define SEGMENT_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define FAR (INT64_C(1) << 60)

typedef struct chain {
    int64_t length;
    bool is_loop, is_ready;
    int64_t leaver; /* where the last item to leave would be by now; starts as FAR */
    int64_t count;
    int64_t *values; /* each item's place */
    uint16_t *kinds;
} chain;

/* Where items enter a chain: a source, or the landing of one or two chains that side-load. */
typedef struct window {
    chain *chain, *feeders[2];
    int64_t low, high;
    bool may_push;
    uint16_t kind;
    int64_t every, due;
} window;

typedef struct sink {
    chain *chain;
    int64_t every, due;
} sink;

typedef struct network {
    int64_t speed, spacing, tick;
    chain *chains;
    window *landings, *sources; /* those on one chain are listed from its front to its back */
    sink *sinks;
    size_t chain_count, landing_count, source_count, sink_count;
} network;

static inline int64_t least(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static inline int64_t wrap(const chain *c, int64_t place) {
    return (place % c->length + c->length) % c->length;
}

/* This is the method. In a loop nothing is ever in the way, and places just go on growing. */
static inline void move(const chain *c, int64_t speed, int64_t spacing) {
    int64_t limit = c->is_loop ? FAR : c->length - 1;
    for (int64_t *place = c->values, *end = place + c->count; place < end; place++) {
        *place = least(*place + speed, limit);
        limit = *place - spacing;
    }
}

static inline int64_t front(const chain *c) {
    return c->count > 0 ? c->values[0] : -FAR;
}

static inline int64_t rear(const chain *c) {
    return c->values[c->count - 1];
}

static inline uint16_t take_first(chain *c) {
    const uint16_t kind = c->kinds[0];
    c->count--;
    memmove(c->values, c->values + 1, (size_t)c->count * sizeof *c->values);
    memmove(c->kinds, c->kinds + 1, (size_t)c->count * sizeof *c->kinds);
    return kind;
}

/* Adds an item at this index, and pushes back those behind it that are too near. */
static inline void put(chain *c, int64_t index, int64_t place, uint16_t kind, int64_t spacing) {
    const size_t behind = (size_t)(c->count++ - index);
    memmove(c->values + index + 1, c->values + index, behind * sizeof *c->values);
    memmove(c->kinds + index + 1, c->kinds + index, behind * sizeof *c->kinds);
    c->kinds[index] = kind;
    c->values[index] = place;
    for (int64_t i = index + 1; i < c->count; i++) {
        c->values[i] = least(c->values[i], c->values[i - 1] - spacing);
    }
}

/* Moves items from a loop's front to its back until all lie in the lap before `place`. */
static inline void turn_loop(chain *c, int64_t place, int64_t spacing) {
    while (front(c) >= place) {
        const int64_t was = front(c) - c->length;
        const uint16_t kind = take_first(c);
        put(c, c->count, was, kind, spacing);
    }
}

/* Puts an item at the furthest free place of a window, or else pushes if the window allows that. */
static inline bool insert(window w, uint16_t kind, int64_t spacing) {
    chain *c = w.chain;
    int64_t beyond = c->leaver;
    if (!c->is_loop) {
        w.low = w.low < 0 ? 0 : w.low;
        w.high = least(w.high, least(c->length - 1, c->leaver - spacing));
    } else if ((c->count + 1) * spacing > c->length) {
        return false;
    } else if (c->count > 0) {
        const int64_t laps = rear(c) - w.high + c->length - wrap(c, rear(c) - w.high);
        w.low += laps;
        w.high += laps;
        turn_loop(c, w.high, spacing);
        beyond = rear(c) + c->length;
    }
    int64_t index = -1;
    int64_t place = 0;
    bool is_free = false;
    for (int64_t i = c->count, behind = -FAR; i >= 0 && behind < w.high; i--) {
        const int64_t ahead = i > 0 ? c->values[i - 1] : beyond;
        const int64_t here = least(w.high, ahead - spacing);
        if (here >= w.low &&
            (here >= behind + spacing || (w.may_push && here > behind && !is_free))) {
            index = i;
            place = here;
            is_free = here >= behind + spacing;
        }
        behind = ahead;
    }
    if (index < 0 || (!c->is_loop && place < (c->count - index) * spacing)) {
        return false;
    }
    if (c->is_loop) {
        turn_loop(c, place, spacing);
    }
    put(c, c->is_loop ? 0 : index, place, kind, spacing);
    return true;
}

static inline void side_load(const network *net) {
    for (window *w = net->landings; w < net->landings + net->landing_count; w++) {
        for (int i = 0; i < 2 && w->feeders[i] != NULL; i++) {
            w->feeders[i]->is_ready = front(w->feeders[i]) + net->speed >= w->feeders[i]->length;
        }
    }
    for (window *w = net->landings; w < net->landings + net->landing_count; w++) {
        chain *const feeders[2] = {w->feeders[0], w->feeders[1]};
        for (int i = 0; i < 2 && feeders[i] != NULL; i++) {
            chain *from = feeders[i];
            window narrowed =
                *w; /* Nothing lands ahead of an item that is itself ready to leave. */
            narrowed.high =
                least(w->high, w->chain->is_ready ? front(w->chain) - net->spacing : FAR);
            if (from->is_ready && insert(narrowed, from->kinds[0], net->spacing)) {
                from->leaver = front(from);
                from->is_ready = false;
                take_first(from);
                w->feeders[0] = feeders[1] != NULL ? feeders[1 - i] : from;
                w->feeders[1] = feeders[1] != NULL ? from : NULL;
            }
        }
    }
}

static inline void step(network *net) {
    net->tick++;
    for (chain *c = net->chains; c < net->chains + net->chain_count; c++) {
        move(c, net->speed, net->spacing);
        c->leaver += net->speed; /* It runs on unseen, and nothing is put within a spacing of it. */
    }
    for (sink *s = net->sinks; s < net->sinks + net->sink_count; s++) {
        if (net->tick >= s->due && front(s->chain) + net->speed >= s->chain->length) {
            s->chain->leaver = front(s->chain);
            s->due = net->tick + s->every;
            take_first(s->chain);
        }
    }
    side_load(net);
    for (window *w = net->sources; w < net->sources + net->source_count; w++) {
        if (net->tick >= w->due && insert(*w, w->kind, net->spacing)) {
            w->due = net->tick + w->every;
        }
    }
}

typedef void (*item_visitor)(void *context, const chain *c, int64_t place, uint16_t kind);

static inline void each_item(const network *net, item_visitor visit, void *context) {
    for (const chain *c = net->chains; c < net->chains + net->chain_count; c++) {
        for (int64_t i = 0; i < c->count; i++) {
            visit(context, c, wrap(c, c->values[i]), c->kinds[i]);
        }
    }
}

#endif

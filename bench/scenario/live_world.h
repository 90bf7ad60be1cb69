/* A scenario's bodies and tiles as its changes have left them, for code that draws or judges one
 * tick. No algorithm is involved. */
#ifndef BENCH_SCENARIO_LIVE_WORLD_H
#define BENCH_SCENARIO_LIVE_WORLD_H

#include "internal/motion.h"
#include "scenario/schedule.h"

/* The position is right only where bodies move freely. Elsewhere it is a part of the answer, and is
 * known here only on the tick that sets it. */
typedef struct live_body {
    bb_mover mover;
    uint32_t sprite;
    uint32_t tick;           /* `mover` has made the moves up to this tick's */
    uint32_t changed_tick;   /* the last tick on which a bb_body_change named it */
    uint16_t changed_fields; /* the bb_body_field bits that were set on that tick */
    bool exists;
} live_body;

/* This starts as all zeros, and serves one scenario. */
typedef struct live_world {
    scenario view;
    uint32_t tick;
    live_body *bodies;
    bb_tile *tiles, *world_tiles;
} live_world;

/* Returns a read-only copy of the scenario with the changes up to `tick` made: its tiles are those
 * of that tick, and body_at gives its bodies. It lasts until the next call. Going forward costs
 * only the changes on the way. */
const scenario *scenario_at(live_world *live, const scenario *scenario, uint32_t tick);

void live_world_free(live_world *live);

/* Returns a body after the move of `tick`. `now` comes from scenario_at for the same tick. Any
 * number may be asked for. */
live_body body_at(const scenario *now, size_t number, uint32_t tick);

static inline bool was_set_on(const live_body *body, uint32_t tick, uint32_t fields) {
    return body->changed_tick == tick && (body->changed_fields & fields) != 0;
}

/* The rest is for making a schedule. */

/* Returns the bodies at the start, with an element for every number. free() releases them. */
live_body *starting_bodies(const scenario *scenario);

/* Makes all the moves up to that of `tick` at once, which bounces as making them one by one does.
 */
static inline void advance_body(live_body *body, bb_edges edges, uint32_t tick) {
    bb_box *box = &body->mover.box;
    box->x += (int64_t)(tick - body->tick) * body->mover.dx;
    box->y += (int64_t)(tick - body->tick) * body->mover.dy;
    body->tick = tick;
    if (bb_has_edges(edges) &&
        (box->x < 0 || box->y < 0 || box->x > edges.w - box->w || box->y > edges.h - box->h)) {
        bb_bounce(&body->mover, edges);
    }
}

/* Makes a change at the start of `tick`. One that sets the sprite must hold the sprite's size. */
void change_body(live_body *body, const bb_body_change *change, bb_edges edges, uint32_t tick);

#endif

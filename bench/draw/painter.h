/* Each problem has a painter, which turns a world and an algorithm's answers into a scene. */
#ifndef BENCH_DRAW_PAINTER_H
#define BENCH_DRAW_PAINTER_H

#include "check/answer_set.h"
#include "draw/picture.h"
#include "draw/scene.h"
#include "internal/geometry.h"
#include "scenario/live_world.h"

#include <beltbench/pairs.h>

/* What a painter tells of a world, in its own unit. */
typedef struct world_bounds {
    rect extent;         /* holds everything */
    rect subject;        /* something worth looking at, if not all can be seen */
    double typical_size; /* the size of a usual thing, such as a tile; at least 1 */
} world_bounds;

/* Where the fault that is drawn lies. It is all zeros if there is none. */
typedef struct fault_site {
    rect spot;    /* gets a ring round it */
    rect context; /* is kept in view */
    uint32_t bodies[2];
    size_t body_count;
} fault_site;

typedef struct paint_context {
    const scenario *scenario; /* as it is on this tick; see scenario_at */
    void *cache;              /* what the painter keeps from one frame to the next */
    error *error;
    medium medium;
    uint32_t tick;
    double progress;                 /* through the tick, 0 to 1 */
    const bb_simulation *simulation; /* that gave the answers; NULL with `level_only` */
    const answer_set *answers;
    const answer_set *expected; /* NULL if there is nothing to compare with */
    const fault_site *fault;
    bool shows_breach; /* under a tolerance or the laws: the bodies at fault are drawn as wrong */
    bool level_only;   /* there are no answers, and no body is drawn */
} paint_context;

typedef struct painter {
    bool tiled; /* it measures in tiles, and not in pixels */
    /* Optional. With this, the painter gets only the answers in that area, and `measure` none. */
    bb_area (*area_to_read)(rect window);
    world_bounds (*measure)(const paint_context *now);
    /* One of the two records may be NULL. */
    fault_site (*locate)(const paint_context *now, const void *expected, const void *got);
    void (*paint)(scene *scene, const paint_context *now);
    /* A painter may ask for a `cache`, which starts as this many zero bytes. */
    size_t cache_size;
    void (*free_cache)(void *cache);
} painter;

/* Returns the record about the same object, or NULL. `answers` may be NULL. */
const void *find_answer(const paint_context *now, const answer_set *answers, const void *like);

/* Tells whether `others` is given and lacks an identical record. */
bool is_disputed(const paint_context *now, const void *record, const answer_set *others);

static inline rect area_rect(bb_area area) {
    return (rect){area.x, area.y, area.w, area.h};
}

static inline rect cell_rect(int32_t x, int32_t y) {
    return (rect){x, y, 1, 1};
}

static inline point facing_direction(bb_facing facing) {
    return (point){bb_facing_dx(facing), bb_facing_dy(facing)};
}

static inline live_body body_now(const paint_context *now, size_t body) {
    return body_at(now->scenario, body, now->tick);
}

/* Returns the lowest number from `from` on that is in use, or else the scenario's number_count. */
size_t next_body(const paint_context *now, size_t from);

/* Returns a body's box, in the painter's unit, if its corner is at (x, y) in world units. */
rect body_rect(const paint_context *now, size_t body, int64_t x, int64_t y);

/* Returns the box at this tick of a body that moves freely. */
rect moving_body_rect(const paint_context *now, size_t body);

/* Returns a rectangle that holds the edges or, without any, all the moving bodies. */
rect moving_extent(const paint_context *now);

/* Calls `paint` for each of the scenario's tiles in the window. */
void paint_tiles(scene *scene, const scenario *scenario,
                 void (*paint)(struct scene *, const bb_tile *));

/* Paints a wall, or a belt as a plain tile with an arrow. */
void paint_plain_tile(scene *scene, const bb_tile *tile);

/* paint_bodies calls `paint` for up to `most` bodies whose `reach` meets the window. Those at fault
 * are always among them. */
typedef struct body_painter {
    size_t most;
    rect (*reach)(const paint_context *now, size_t body);
    void (*paint)(scene *scene, const paint_context *now, size_t body);
} body_painter;

void paint_bodies(scene *scene, const paint_context *now, const body_painter *bodies);

/* A body is drawn in detail if it is at fault or, without a fault, if there are few bodies. */
bool is_drawn_in_detail(const paint_context *now, size_t body);

/* Labels a body with its number, if it is at fault or there are few bodies. */
void number_body(scene *scene, const paint_context *now, size_t body, rect area);

/* Returns the smallest rectangle on whole numbers that holds the area. */
rect rounded_out(rect area);

/* Returns the whole world if it is small enough to make out, or else the part around the subject.
 * Its sides lie on whole numbers. */
rect choose_window(const world_bounds *bounds, medium medium, size_t panels);

#endif

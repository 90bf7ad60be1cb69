/* One painter a problem turns a world and an algorithm's answers into a scene. */
#ifndef BENCH_DRAW_PAINTER_H
#define BENCH_DRAW_PAINTER_H

#include "check/answer_set.h"
#include "draw/scene.h"
#include "draw/window.h"
#include "internal/geometry.h"

#include <beltbench/pairs.h>

/* All zeros without a fault. */
typedef struct fault_site {
    rect spot;    /* to put a ring round */
    rect context; /* to keep in view */
    uint32_t bodies[2];
    size_t body_count;
} fault_site;

typedef struct moment {
    const scenario *scenario;
    void *cache; /* what the painter keeps from one frame to the next */
    error *error;
    medium medium;
    uint32_t tick;
    double progress; /* through the tick, 0 to 1 */
    const answer_set *answers;
    const answer_set *expected; /* NULL if there is nothing to compare with */
    const fault_site *fault;
} moment;

typedef struct painter {
    bool tiled;       /* it measures in tiles, and not in pixels */
    bool reads_areas; /* it is given only the answers near the window, and none for `survey` */
    survey (*survey)(const moment *now);
    /* One of the two records may be NULL. */
    fault_site (*locate)(const moment *now, const void *expected, const void *got);
    void (*paint)(scene *scene, const moment *now);
    /* Optional. A moment's `cache` starts as this many zero bytes. */
    size_t cache_size;
    void (*free_cache)(void *cache);
} painter;

/* The record about the same object, or NULL. `answers` may be NULL. */
const void *find_answer(const moment *now, const answer_set *answers, const void *like);

/* Whether `others` lacks this very record. Never, if `others` is NULL. */
bool is_disputed(const moment *now, const void *record, const answer_set *others);

static inline rect area_rect(bb_area area) {
    return (rect){area.x, area.y, area.w, area.h};
}

static inline rect cell_rect(int32_t x, int32_t y) {
    return (rect){x, y, 1, 1};
}

static inline point facing_direction(bb_facing facing) {
    return (point){bb_facing_dx(facing), bb_facing_dy(facing)};
}

/* A body with its corner at (x, y) units, in the painter's unit. */
rect body_rect(const moment *now, size_t body, int64_t x, int64_t y);

/* Where a body of pairs or shapes is now. */
rect moving_body_rect(const moment *now, bb_edges edges, size_t body);

/* Holds the edges or, without any, all the moving bodies. */
rect moving_extent(const moment *now, bb_edges edges);

/* The whole tiles of a window, and those from which an underground could reach into it. */
bb_area tiles_to_read(rect window);

/* Calls `paint` for each of the scenario's tiles in the window. */
void paint_tiles(scene *scene, const scenario *scenario,
                 void (*paint)(struct scene *, const bb_tile *));

/* Walls, and belts as plain tiles. */
void paint_plain_tile(scene *scene, const bb_tile *tile);

/* Calls `paint` for the bodies whose `reach` meets the window: always those of the fault, and
 * `most` in all. */
typedef struct body_brush {
    size_t most;
    rect (*reach)(const moment *now, size_t body);
    void (*paint)(scene *scene, const moment *now, size_t body);
} body_brush;

void paint_bodies(scene *scene, const moment *now, const body_brush *brush);

/* Whether a body is drawn in detail: if it is at fault or, without a fault, there are few. */
bool is_told_of(const moment *now, size_t body);

/* Writes its number on a body that is at fault, or one of few. */
void number_body(scene *scene, const moment *now, size_t body, rect area);

#endif

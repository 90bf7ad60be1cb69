/* What the lookup algorithms share: the bodies' positions, the move, and reading answers back. An
 * algorithm adds its index and the function that finds one body's belt. */
#ifndef BB_LOOKUP_RIDERS_H
#define BB_LOOKUP_RIDERS_H

#include "base/cpu.h"
#include "internal/cell_size.h"

#include <beltbench/algorithm.h>
#include <beltbench/lookup.h>

/* A belt's move in 1/256 tile a tick: x in the low byte and y in the high, both signed. No belt
 * stands still, so 0 means that there is none. */
typedef uint16_t bb_drift;

static inline bb_drift bb_drift_of(const bb_tile *belt) {
    const uint8_t x = (uint8_t)(bb_facing_dx(belt->facing) * belt->speed);
    const uint8_t y = (uint8_t)(bb_facing_dy(belt->facing) * belt->speed);
    return (bb_drift)(y << 8 | x);
}

static inline int32_t bb_drift_x(bb_drift drift) {
    return (int8_t)(drift & 0xFF);
}

static inline int32_t bb_drift_y(bb_drift drift) {
    return (int8_t)(drift >> 8);
}

/* The belt that a body is on. The cell means nothing when `drift` is 0. */
typedef struct bb_belt {
    int32_t x, y;
    bb_drift drift;
} bb_belt;

static inline bb_belt bb_belt_of(const bb_tile *tile) {
    return tile != NULL ? (bb_belt){tile->x, tile->y, bb_drift_of(tile)} : (bb_belt){0};
}

typedef struct bb_rider {
    int64_t x, y;
    int32_t w, h;
    bb_belt belt; /* on the last tick */
} bb_rider;

/* The first member of an algorithm's state. */
typedef struct bb_riders {
    bb_allocator allocator;
    const bb_world *world;
    bb_cell_size tile;
    bb_rider *all;
    uint64_t checks;
} bb_riders;

/* A zeroed state of `size` bytes that begins with its bb_riders, or NULL. */
void *bb_riders_allocate(const bb_world *world, const bb_options *options, size_t size);

/* These fill a bb_algorithm. `create` and `destroy` are for one that has no index. */
bb_status bb_riders_create(const bb_world *world, const bb_options *options, void **state);
bb_status bb_riders_read(const void *state, const bb_area *area, bb_answers *answers);
void bb_riders_counters(const void *state, bb_counters *counters);
void bb_riders_destroy(void *state);

void bb_add_rider_answer(bb_answers *answers, size_t body, const bb_rider *rider);

static inline bb_rider bb_rider_at_start(const bb_body *body) {
    return (bb_rider){.x = body->x, .y = body->y, .w = body->w, .h = body->h};
}

static inline bb_box bb_rider_box(const bb_rider *rider) {
    return (bb_box){rider->x, rider->y, rider->w, rider->h};
}

/* 1/256 of a tile is as many units as the tile has pixels. */
static inline void bb_carry(bb_rider *rider, bb_belt belt, int64_t tile_pixels) {
    rider->x += bb_drift_x(belt.drift) * tile_pixels;
    rider->y += bb_drift_y(belt.drift) * tile_pixels;
    rider->belt = belt;
}

/* Adds the candidates that it examines to `*checks`. */
typedef bb_belt (*bb_find_belt)(const bb_riders *riders, bb_box body, uint64_t *checks);

BB_INLINE bb_status bb_ride(bb_riders *riders, uint32_t ticks, bb_find_belt find) {
    const size_t count = riders->world->body_count;
    const int64_t tile_pixels = riders->world->tile_pixels;
    bb_rider *restrict all = riders->all;
    uint64_t checks = 0;
    for (uint32_t tick = 0; tick < ticks; tick++) {
        for (size_t i = 0; i < count; i++) {
            bb_carry(&all[i], find(riders, bb_rider_box(&all[i]), &checks), tile_pixels);
        }
    }
    riders->checks += checks;
    return BB_OK;
}

#endif

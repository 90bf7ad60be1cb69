/* What the lookup algorithms share: the bodies' positions, the move, and reading answers back. An
 * algorithm adds its index and the function that finds one body's belt. */
#ifndef BB_LOOKUP_STATE_H
#define BB_LOOKUP_STATE_H

#include "base/cpu.h"
#include "internal/cell_size.h"

#include <beltbench/algorithm.h>
#include <beltbench/lookup.h>

/* A belt's move in 1/256 tile a tick: x in the low byte and y in the high, both signed. No belt
 * stands still, so 0 means that there is none. */
typedef uint16_t bb_velocity;

static inline bb_velocity bb_velocity_of(const bb_tile *belt) {
    const uint8_t x = (uint8_t)(bb_facing_dx(belt->facing) * belt->speed);
    const uint8_t y = (uint8_t)(bb_facing_dy(belt->facing) * belt->speed);
    return (bb_velocity)(y << 8 | x);
}

static inline int32_t bb_velocity_x(bb_velocity velocity) {
    return (int8_t)(velocity & 0xFF);
}

static inline int32_t bb_velocity_y(bb_velocity velocity) {
    return (int8_t)(velocity >> 8);
}

/* The belt that a body is on. The cell means nothing when `velocity` is 0. */
typedef struct bb_belt {
    int32_t x, y;
    bb_velocity velocity;
} bb_belt;

static inline bb_belt bb_belt_of(const bb_tile *tile) {
    return tile != NULL ? (bb_belt){tile->x, tile->y, bb_velocity_of(tile)} : (bb_belt){0};
}

typedef struct bb_lookup_body {
    int64_t x, y;
    int32_t w, h;
    bb_belt belt; /* the belt that moved it on the last tick */
} bb_lookup_body;

/* Every algorithm's state begins with this struct. */
typedef struct bb_lookup_state {
    bb_allocator allocator;
    const bb_world *world;
    bb_cell_size tile;
    bb_lookup_body *bodies;
    uint64_t checks;
} bb_lookup_state;

/* Returns a zeroed state of `size` bytes that begins with this struct, or NULL if memory ran out.
 */
void *bb_lookup_state_allocate(const bb_world *world, const bb_options *options, size_t size);

/* These go in a bb_algorithm. `create` and `destroy` suit only an algorithm that has no index. */
bb_status bb_lookup_state_create(const bb_world *world, const bb_options *options, void **state);
bb_status bb_lookup_state_read(const void *state, const bb_area *area, bb_answers *answers);
void bb_lookup_state_counters(const void *state, bb_counters *counters);
void bb_lookup_state_destroy(void *state);

void bb_add_lookup_answer(bb_answers *answers, size_t body, const bb_lookup_body *current);

static inline bb_lookup_body bb_lookup_body_of(const bb_body *body) {
    return (bb_lookup_body){.x = body->x, .y = body->y, .w = body->w, .h = body->h};
}

static inline bb_box bb_lookup_body_box(const bb_lookup_body *current) {
    return (bb_box){current->x, current->y, current->w, current->h};
}

/* Moves a body for one tick. 1/256 of a tile is as many units as the tile has pixels. */
static inline void bb_move_with_belt(bb_lookup_body *current, bb_belt belt, int64_t tile_pixels) {
    current->x += bb_velocity_x(belt.velocity) * tile_pixels;
    current->y += bb_velocity_y(belt.velocity) * tile_pixels;
    current->belt = belt;
}

/* Finds a body's belt, and adds the number of belts or cells that it examines to `*checks`. */
typedef bb_belt (*bb_find_belt)(const bb_lookup_state *base, bb_box body, uint64_t *checks);

BB_INLINE bb_status bb_run_lookups(bb_lookup_state *base, uint32_t ticks, bb_find_belt find) {
    const size_t count = base->world->body_count;
    const int64_t tile_pixels = base->world->tile_pixels;
    bb_lookup_body *restrict bodies = base->bodies;
    uint64_t checks = 0;
    for (uint32_t tick = 0; tick < ticks; tick++) {
        for (size_t i = 0; i < count; i++) {
            bb_move_with_belt(&bodies[i], find(base, bb_lookup_body_box(&bodies[i]), &checks),
                              tile_pixels);
        }
    }
    base->checks += checks;
    return BB_OK;
}

#endif

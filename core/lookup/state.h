/* What the lookup algorithms share: the bodies, changes to them, the move, and reading answers
 * back. An algorithm adds its index and the function that finds one body's belt. */
#ifndef BB_LOOKUP_STATE_H
#define BB_LOOKUP_STATE_H

#include "base/cpu.h"
#include "internal/cell_size.h"

#include <beltbench/bodies.h>
#include <beltbench/lookup.h>

/* A belt's move in 1/256 tile a tick: x in the low byte and y in the high, both signed. No belt
 * stands still, so 0 means that there is none. */
typedef uint16_t bb_velocity;

/* Returns 0 for the empty tile of an edit. */
static inline bb_velocity bb_velocity_of(const bb_tile *belt) {
    if (belt->type == BB_TILE_EMPTY) {
        return 0;
    }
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

/* Where each body is kept, by its number. An entry that was never set is BB_NO_INDEX. */
typedef struct bb_body_places {
    uint32_t *of;
    size_t count, capacity;
} bb_body_places;

/* Returns false if memory ran out. */
bool bb_reserve_places(bb_body_places *places, const bb_allocator *allocator, size_t count);

typedef struct bb_lookup_size {
    int32_t w, h;
} bb_lookup_size;

/* Every algorithm's state begins with this struct. A body is kept as its answer record, so that a
 * read is one copy. The last body fills the place of one that is removed. */
typedef struct bb_lookup_state {
    bb_allocator allocator;
    bb_cell_size tile;
    int32_t tile_pixels;
    bb_lookup_answer *bodies;
    bb_lookup_size *sizes;
    size_t count, body_capacity, size_capacity;
    bb_body_places places;
    uint64_t checks;
} bb_lookup_state;

/* Returns a zeroed state of `size` bytes that begins with this struct and has the world's bodies,
 * or NULL if memory ran out. */
void *bb_lookup_state_allocate(const bb_world *world, const bb_options *options, size_t size);
void bb_lookup_state_destroy(void *state);

/* These go in a bb_algorithm. */
bb_status bb_lookup_state_read(const void *state, const bb_area *area, bb_answers *answers);
void bb_lookup_state_counters(const void *state, bb_counters *counters);
bb_status bb_lookup_state_change(void *state, const bb_body_change *changes, size_t count);
bb_status bb_lookup_state_set_positions(void *state, const bb_body_vector *positions, size_t count);
void bb_lookup_state_get(const void *state, uint32_t number, bb_body_state *body);

/* Adding returns false if memory ran out. */
bool bb_add_lookup_body(bb_lookup_state *base, uint32_t number, bb_box box);
void bb_remove_lookup_body(bb_lookup_state *base, uint32_t number);

/* Returns `box` with the fields that a BB_SET_BODY change names. */
bb_box bb_changed_box(bb_box box, const bb_body_change *change);

static inline bb_body_state bb_state_of_box(bb_box box) {
    return (bb_body_state){.x = box.x, .y = box.y, .w = (int32_t)box.w, .h = (int32_t)box.h};
}

static inline bb_box bb_lookup_box(const bb_lookup_state *base, size_t place) {
    return (bb_box){base->bodies[place].x, base->bodies[place].y, base->sizes[place].w,
                    base->sizes[place].h};
}

/* Moves a body for one tick. 1/256 of a tile is as many units as the tile has pixels. */
static inline void bb_move_with_belt(bb_lookup_answer *body, bb_belt belt, int64_t tile_pixels) {
    const int32_t on_belt = belt.velocity != 0;
    body->x += bb_velocity_x(belt.velocity) * tile_pixels;
    body->y += bb_velocity_y(belt.velocity) * tile_pixels;
    body->on_belt = (uint32_t)on_belt;
    body->belt_x = belt.x & -on_belt;
    body->belt_y = belt.y & -on_belt;
}

/* Finds a body's belt, and adds the number of belts or cells that it examines to `*checks`. */
typedef bb_belt (*bb_find_belt)(const bb_lookup_state *base, bb_box body, uint64_t *checks);

/* Runs one tick for the bodies from `first` up to `end`, and returns the checks made. */
BB_INLINE uint64_t bb_look_up_bodies(const bb_lookup_state *base, size_t first, size_t end,
                                     bb_find_belt find) {
    const int64_t tile_pixels = base->tile_pixels;
    bb_lookup_answer *restrict bodies = base->bodies;
    const bb_lookup_size *sizes = base->sizes;
    uint64_t checks = 0;
    for (size_t i = first; i < end; i++) {
        const bb_box box = {bodies[i].x, bodies[i].y, sizes[i].w, sizes[i].h};
        bb_move_with_belt(&bodies[i], find(base, box, &checks), tile_pixels);
    }
    return checks;
}

BB_INLINE bb_status bb_run_lookups(bb_lookup_state *base, uint32_t ticks, bb_find_belt find) {
    for (uint32_t tick = 0; tick < ticks; tick++) {
        base->checks += bb_look_up_bodies(base, 0, base->count, find);
    }
    return BB_OK;
}

#endif

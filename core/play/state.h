/* The state that the play algorithms share: the bodies and their answers. Each keeps a
 * bb_play_state as its first member, and adds its own index of the level. */
#ifndef BB_PLAY_STATE_H
#define BB_PLAY_STATE_H

#include "base/cpu.h"
#include "internal/geometry.h"
#include "internal/memory.h"

#include <beltbench/bodies.h>
#include <beltbench/play.h>

/* The fields of a bb_algorithm that are the same for every built-in. */
#define BB_PLAY_ALGORITHM                                                                          \
    .struct_size = sizeof(bb_algorithm), .problem = BB_PLAY,                                       \
    .features = BB_FEATURE_NEGATIVE_COORDINATES | BB_FEATURE_ANY_BODY_SIZE |                       \
                BB_FEATURE_BODY_CHANGES | BB_FEATURE_SLOPES | BB_FEATURE_LEDGES

/* The same, for one that leaves its bodies to the bb_play_state. */
#define BB_PLAIN_PLAY_ALGORITHM                                                                    \
    BB_PLAY_ALGORITHM, .read = bb_play_state_read, .counters = bb_play_state_counters,             \
                       .change_bodies = bb_play_state_change, .get_body = bb_play_state_get

typedef struct bb_play_state {
    bb_allocator allocator;
    const bb_world *world;
    bb_play_input input;
    uint8_t *solid_tile;  /* the pixels of every tile, in a world without shapes */
    bb_character *bodies; /* by number; a free number has no width */
    bb_play_answer *answers;
    size_t count, answer_count; /* no number from `count` on is in use */
    size_t body_capacity, answer_capacity;
    uint64_t objects, moved, checks;
} bb_play_state;

/* Allocates a zeroed state of `state_size` bytes and fills in the bb_play_state at its start.
 * Returns NULL if memory ran out. */
void *bb_play_state_create(const bb_world *world, const bb_options *options, size_t state_size);

/* Raises `count` to at least this, with free numbers. Returns false if memory ran out. */
bool bb_play_state_extend(bb_play_state *common, size_t count);

/* These can go straight into a bb_algorithm. */
bb_status bb_play_state_read(const void *state, const bb_area *area, bb_answers *answers);
void bb_play_state_counters(const void *state, bb_counters *counters);
bb_status bb_play_state_change(void *state, const bb_body_change *changes, size_t count);
void bb_play_state_get(const void *state, uint32_t number, bb_body_state *body);
void bb_play_state_destroy(void *state);

/* Returns the pixels of the world's tile with this index. */
static inline const uint8_t *bb_tile_pixels(const bb_play_state *common, size_t tile) {
    const bb_play_input *input = &common->input;
    return input->tile_shapes != NULL ? input->shapes[input->tile_shapes[tile]].pixels
                                      : common->solid_tile;
}

/* Runs one tick for one body, and returns all of its answer but the number. */
typedef bb_play_answer (*bb_play_mover)(void *state, bb_character *body);

BB_INLINE bb_status bb_play_state_step(void *state, uint32_t ticks, bb_play_mover move) {
    bb_play_state *common = state;
    for (uint32_t tick = 0; tick < ticks; tick++) {
        bb_play_answer *answer = common->answers;
        uint64_t moved = 0;
        for (uint32_t number = 0; number < common->count; number++) {
            bb_character *body = &common->bodies[number];
            if (body->w != 0) {
                const bb_position before = {body->x, body->y};
                *answer = move(state, body);
                answer++->body = number;
                moved += body->x != before.x || body->y != before.y;
            }
        }
        common->answer_count = common->objects;
        common->moved = moved;
    }
    return BB_OK;
}

#endif

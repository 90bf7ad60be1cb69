/* What the tunnel algorithms share: a place for each body's outcome, and reading them back. An
 * algorithm adds its index and the function that moves one body. */
#ifndef BB_TUNNEL_MOVES_H
#define BB_TUNNEL_MOVES_H

#include "base/cell_size.h"
#include "base/cpu.h"

#include <beltbench/algorithm.h>
#include <beltbench/tunnel.h>

/* An answer before its time is put in lowest terms, which only comparing and printing need. The
 * vector walk stores the first four fields as one. */
typedef struct bb_outcome {
    int32_t x, y;
    int32_t t_numerator, t_denominator; /* unused without a hit */
    bb_face face;
} bb_outcome;

bb_tunnel_answer bb_answer_of(const bb_outcome *outcome, size_t body);

static inline bb_outcome bb_free_move(const bb_body *body) {
    return (bb_outcome){.x = body->x + body->dx, .y = body->y + body->dy};
}

/* The first member of an algorithm's state. */
typedef struct bb_moves {
    bb_allocator allocator;
    const bb_world *world;
    bb_cell_size tile;
    uint32_t parameter;
    bb_outcome *outcomes;
    uint64_t checks;
} bb_moves;

/* A zeroed state of `size` bytes that begins with its bb_moves, or NULL. */
void *bb_moves_allocate(const bb_world *world, const bb_options *options, size_t size);

/* These fill a bb_algorithm. `create` and `destroy` are for one that has no index. */
bb_status bb_moves_create(const bb_world *world, const bb_options *options, void **state);
bb_status bb_moves_read(const void *state, const bb_area *area, bb_answers *answers);
void bb_moves_counters(const void *state, bb_counters *counters);
void bb_moves_destroy(void *state);

/* Adds the candidates that it examines to `*checks`. */
typedef bb_outcome (*bb_move_body)(const bb_moves *moves, const bb_body *body, uint64_t *checks);

BB_INLINE bb_status bb_run_moves(bb_moves *moves, uint32_t ticks, bb_move_body move) {
    const bb_world *world = moves->world;
    uint64_t checks = 0;
    for (uint32_t tick = 0; tick < ticks; tick++) {
        for (size_t i = 0; i < world->body_count; i++) {
            moves->outcomes[i] = move(moves, &world->bodies[i], &checks);
        }
    }
    moves->checks += checks;
    return BB_OK;
}

#endif

/* What the tunnel algorithms and the program's peer share: the tick loop, a place for each body's
 * outcome, and reading those back. An algorithm adds its index and the function that moves one
 * body. */
#ifndef BB_INTERNAL_TUNNEL_MOVES_H
#define BB_INTERNAL_TUNNEL_MOVES_H

#include "internal/cell_size.h"
#include "internal/inline.h"
#include "internal/tunnel_sweep.h"

#include <beltbench/algorithm.h>

/* The fields that are the same in every tunnel algorithm. */
#define BB_TUNNEL_ALGORITHM                                                                        \
    .struct_size = sizeof(bb_algorithm), .problem = BB_TUNNEL,                                     \
    .features = BB_ALL_FEATURES | BB_FEATURE_TILE_CHANGES, .read = bb_moves_read,                  \
    .counters = bb_moves_counters

/* Every algorithm's state begins with this struct. */
typedef struct bb_moves {
    bb_allocator allocator;
    const bb_world *world; /* for its bodies; edits leave its tiles out of date */
    bb_cell_size tile;
    uint32_t parameter;
    bb_move_result *outcomes;
    uint64_t checks;
} bb_moves;

/* Returns a zeroed state of `size` bytes that begins with its bb_moves, or NULL if memory ran out.
 */
void *bb_moves_allocate(const bb_world *world, const bb_options *options, size_t size);
void bb_moves_destroy(void *state);

/* These go in a bb_algorithm. The read is in tunnel/answers.c. */
bb_status bb_moves_read(const void *state, const bb_area *area, bb_answers *answers);
void bb_moves_counters(const void *state, bb_counters *counters);

/* Moves one body, and adds the number of walls or cells that it examines to `*checks`. */
typedef bb_move_result (*bb_move_body)(const bb_moves *moves, const bb_body *body,
                                       uint64_t *checks);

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

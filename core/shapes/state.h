/* The state that the shapes algorithms share: the moving bodies, the strokes and the answers. Each
 * keeps a bb_shapes_state as its first member, and adds its own terrain. */
#ifndef BB_SHAPES_STATE_H
#define BB_SHAPES_STATE_H

#include "internal/memory.h"
#include "internal/movers.h"

#include <beltbench/shapes.h>

#define BB_SHAPES_FEATURES                                                                         \
    (BB_FEATURE_NEGATIVE_COORDINATES | BB_FEATURE_ANY_BODY_SIZE | BB_FEATURE_BOUNCE |              \
     BB_FEATURE_EDITS | BB_FEATURE_BODY_CHANGES)

typedef struct bb_shapes_state {
    bb_movers movers;
    void (*move)(bb_movers *movers); /* bb_movers_move, except in the oracle */
    const bb_shapes_input *input;
    bb_shapes_answer *answers;
    size_t answer_count, answer_capacity;
    size_t strokes_done;
    uint64_t found, checks;
} bb_shapes_state;

/* A sprite laid on the terrain, in pixels from the terrain's top-left corner. */
typedef struct bb_stamp {
    uint32_t sprite;
    int64_t x, y;
} bb_stamp;

typedef struct bb_terrain_calls {
    void (*paint)(void *state, bb_stamp brush, bool erase);
    /* Fills in `pixels` and, if that is not 0, `x` and `y`, from the terrain's corner. */
    bb_shapes_answer (*touch)(void *state, bb_stamp body);
} bb_terrain_calls;

/* Allocates a zeroed state of `state_size` bytes and fills in the bb_shapes_state at its start.
 * Returns NULL if memory ran out. */
void *bb_shapes_state_create(const bb_world *world, const bb_options *options, size_t state_size);

bb_status bb_shapes_state_step(void *state, uint32_t ticks, bb_terrain_calls terrain);

/* These three can go straight into a bb_algorithm. */
bb_status bb_shapes_state_read(const void *state, const bb_area *area, bb_answers *answers);
void bb_shapes_state_counters(const void *state, bb_counters *counters);
void bb_shapes_state_destroy(void *state);

/* Returns the terrain's pixels under a stamp's box. If none are, a minimum exceeds its maximum. */
static inline bb_cell_range bb_stamp_range(const bb_shapes_state *common, bb_stamp stamp) {
    const bb_bitmap *sprite = &common->input->sprites[stamp.sprite];
    return (bb_cell_range){bb_max(stamp.x, 0), bb_max(stamp.y, 0),
                           bb_min(stamp.x + sprite->w, common->input->terrain.w) - 1,
                           bb_min(stamp.y + sprite->h, common->input->terrain.h) - 1};
}

#endif

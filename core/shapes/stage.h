/* What the shapes algorithms share: the order of a tick, the moving bodies and the answers. Each
 * keeps a bb_stage as the first member of its state, and adds its own terrain. */
#ifndef BB_SHAPES_STAGE_H
#define BB_SHAPES_STAGE_H

#include "internal/memory.h"
#include "pairs/motion.h"

#include <beltbench/shapes.h>

#define BB_SHAPES_FEATURES                                                                         \
    (BB_FEATURE_NEGATIVE_COORDINATES | BB_FEATURE_ANY_BODY_SIZE | BB_FEATURE_BOUNCE |              \
     BB_FEATURE_EDITS)

typedef struct bb_stage {
    bb_allocator allocator;
    const bb_world *world;
    const bb_shapes_input *input;
    bb_mover *bodies;
    bb_shapes_answer *answers;
    size_t answer_count;
    size_t strokes_done;
    uint64_t tick, found, checks;
} bb_stage;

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

/* A zeroed state of `state_size` bytes that starts with a filled-in stage, or NULL. */
void *bb_stage_create(const bb_world *world, const bb_options *options, size_t state_size);

void bb_stage_step(void *state, uint32_t ticks, bb_terrain_calls terrain);

/* These three fit bb_algorithm. */
bb_status bb_stage_read(const void *state, const bb_area *area, bb_answers *answers);
void bb_stage_counters(const void *state, bb_counters *counters);
void bb_stage_destroy(void *state);

/* The terrain's pixels that a stamp's box covers. Empty if a minimum is past its maximum. */
static inline bb_cell_range bb_stamp_range(const bb_stage *stage, bb_stamp stamp) {
    const bb_bitmap *sprite = &stage->input->sprites[stamp.sprite];
    return (bb_cell_range){bb_max(stamp.x, 0), bb_max(stamp.y, 0),
                           bb_min(stamp.x + sprite->w, stage->input->terrain.w) - 1,
                           bb_min(stamp.y + sprite->h, stage->input->terrain.h) - 1};
}

#endif

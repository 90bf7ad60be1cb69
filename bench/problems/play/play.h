/* The parts of the play descriptor. A scenario's `details` is its play_level. */
#ifndef BENCH_PROBLEMS_PLAY_PLAY_H
#define BENCH_PROBLEMS_PLAY_PLAY_H

#include "check/move_laws.h"
#include "internal/geometry.h"
#include "scenario/problem.h"

#include <beltbench/play.h>

/* The first shapes of every scenario, in the order of BUILT_IN_SHAPE_CHARACTERS. */
typedef enum built_in_shape {
    WHOLE_TILE,
    RISING_SLOPE,
    FALLING_SLOPE,
    LEDGE_TILE,
} built_in_shape;

#define BUILT_IN_SHAPE_CHARACTERS "#/\\="

typedef struct play_level {
    bb_play_input input;
    uint32_t steer;    /* the value of that key */
    bb_bitmap *shapes; /* the input's */
    uint64_t *digests; /* of each shape's pixels */
    size_t shape_capacity, digest_capacity;
    uint8_t *canvas;       /* the shape that is being drawn */
    uint64_t pixels_drawn; /* repeated shapes too */
} play_level;

/* tile_shapes.c */
extern const struct wall_shapes play_wall_shapes;
void add_built_in_shapes(scenario *scenario);
/* Returns the number of a floor that is `left` pixels high at one side and `right` at the other. */
uint16_t sloping_floor(scenario *scenario, int64_t left, int64_t right, place place, error *error);

/* load.c */
void play_prepare(scenario *scenario, error *error);
void play_load(scenario *scenario, error *error);

/* steer.c */
extern const struct change_rules play_changes;

/* generate.c */
extern const generator play_generators[];

/* random.c */
void play_random_world(bb_random *random, uint32_t features, text *yaml);

/* terrain.c */
terrain play_terrain(const scenario *scenario);

/* laws.c */
enum {
    LAW_SPEED = LAW_SHORT + 1,
    LAW_GROUND,
};
/* Makes the tick's changes. Ticks must come in order, from the first. */
void start_tick_of_laws(const struct tick_comparison *comparison);
/* Does what an answer_check does, for a body that exists. */
const char *apply_play_laws(const struct tick_comparison *comparison, const bb_play_answer *got);

/* tolerance.c */
void compare_characters_loosely(const struct tick_comparison *comparison);

#endif

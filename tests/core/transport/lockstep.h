/* Plays one world on all exact algorithms at once, with a game's calls made at random between the
 * steps and a save midway, and fails the test at the first difference. */
#ifndef TESTS_CORE_TRANSPORT_LOCKSTEP_H
#define TESTS_CORE_TRANSPORT_LOCKSTEP_H

#include "core/transport/belt_scene.h"

#include <beltbench/algorithm.h>

typedef struct lockstep_plan {
    uint64_t seed;
    const char *first; /* the algorithm that the later ones are held to */
    uint32_t ticks;
    int32_t longest_step;
    uint32_t threads;
} lockstep_plan;

void play_in_lockstep(const belt_scene *scene, lockstep_plan plan);

void assert_same_items(const bb_answers *expected, const bb_simulation *simulation,
                       const bb_area *area, const char *name, uint64_t seed);

#endif

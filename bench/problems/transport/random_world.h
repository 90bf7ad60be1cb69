/* A random world while it is being made: first its belts, then what is on and around them. */
#ifndef BENCH_PROBLEMS_TRANSPORT_RANDOM_WORLD_H
#define BENCH_PROBLEMS_TRANSPORT_RANDOM_WORLD_H

#include "internal/random.h"
#include "problems/transport/world_builder.h"

typedef struct dice {
    bb_random *random;
    draft draft;
    bb_area area;      /* cramped, so that belts run into each other */
    uint8_t speeds[2]; /* the usual one, and the other */
    bool undergrounds, splitters;
} dice;

static inline int32_t roll(const dice *dice, int32_t low, int32_t high) {
    return bb_random_between(dice->random, low, high);
}

static inline bool chance(const dice *dice, uint32_t percent) {
    return bb_random_percent(dice->random, percent);
}

/* Of any type that the world may have, anywhere in its area. */
bb_tile random_tile(const dice *dice);

/* One of those that have been laid; there must be some. */
bb_tile random_laid_tile(const dice *dice);

/* Lays belts from a cell until they run into something. */
void lay_random_path(dice *dice, int32_t x, int32_t y, bb_facing facing);

/* Lays at least one. */
void lay_random_belts(dice *dice);

/* In place of that: a few tiles that mostly stand alone, and so make the shortest chains. */
void lay_random_stubs(dice *dice);

#endif

/* The laws that any sound way of moving a box keeps, as docs/move-laws.md states them. They need
 * only the move's start, its wanted move and its end. */
#ifndef BENCH_CHECK_MOVE_LAWS_H
#define BENCH_CHECK_MOVE_LAWS_H

#include "scenario/findings.h"
#include "scenario/terrain.h"

typedef enum move_law {
    LAW_THROUGH,
    LAW_INSIDE,
    LAW_THROWN,
    LAW_SHORT,
} move_law;

/* A problem with moves starts its `laws` with these. */
#define MOVE_LAW_NAMES "through", "inside", "thrown", "short"

/* It starts as all zeros, apart from the first five fields. */
typedef struct move_judge {
    const scenario *scenario;
    terrain terrain;
    tolerance tolerance;
    findings *findings;
    /* True if each start is where the judged code left the body. Such a start may overlap a wall by
     * the tolerance, as an end may. */
    bool starts_are_its_own;
    barrier_list nearby;
    uint64_t near_barriers; /* how many judged moves had a barrier within reach */
} move_judge;

/* Says which move is being judged. */
typedef struct move_origin {
    uint32_t tick;
    const void *answer; /* the candidate's record, or NULL for a row of a log */
    uint64_t row, line; /* of the log */
} move_origin;

/* Adds at most one fault. Returns false, and counts the move as unjudged, if it starts inside a
 * wall. The end must pass is_sane_position. */
bool judge_move(move_judge *judge, const move *move, move_origin origin);

/* Adds a breach of one of the problem's own laws. Returns false if that law is waived. */
bool add_move_breach(move_judge *judge, const move *move, move_origin origin, uint32_t law,
                     const char *how);

/* Returns whether the move that was judged last passed anything that a body could walk up. */
bool has_rise_on_the_way(const move_judge *judge, const move *move, int64_t tolerance);

void move_judge_free(move_judge *judge);

#endif

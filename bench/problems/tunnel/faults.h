/* What kind of fault a wrong tunnel answer is. docs/problems/tunnel.md defines each kind. */
#ifndef BENCH_PROBLEMS_TUNNEL_FAULTS_H
#define BENCH_PROBLEMS_TUNNEL_FAULTS_H

#include <beltbench/tunnel.h>

typedef enum tunnel_fault {
    TUNNEL_NO_FAULT,
    TUNNEL_MISSED_THROUGH, /* a hit not seen: the body passed clean through a wall */
    TUNNEL_MISSED_CORNER,  /* a hit not seen: it only clipped a corner */
    TUNNEL_LATE_HIT,       /* seen only after passing the first wall */
    TUNNEL_FALSE_HIT,      /* a hit where there is none */
    TUNNEL_IMPRECISE,      /* right about whether it hits, wrong about the time, face or end */
    TUNNEL_FAULT_KINDS,
} tunnel_fault;

static inline bool is_missed(tunnel_fault fault) {
    return fault == TUNNEL_MISSED_THROUGH || fault == TUNNEL_MISSED_CORNER;
}

/* `exact` is the right answer for a body of `world`, and `got` may hold anything. This needs no
 * index, and costs a search of the tile array for each row of the move. */
tunnel_fault classify_tunnel_fault(const bb_world *world, const bb_tunnel_answer *exact,
                                   const bb_tunnel_answer *got);

#endif

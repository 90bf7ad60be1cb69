/* What kind of fault a wrong tunnel answer is. docs/rules/tunnel.md defines each kind. */
#ifndef BENCH_PROBLEMS_TUNNEL_FAULTS_H
#define BENCH_PROBLEMS_TUNNEL_FAULTS_H

#include <beltbench/tunnel.h>

typedef enum bb_tunnel_fault {
    BB_TUNNEL_NO_FAULT,
    BB_TUNNEL_MISSED_THROUGH, /* a hit not seen: the body passed clean through a wall */
    BB_TUNNEL_MISSED_CORNER,  /* a hit not seen: it only clipped a corner */
    BB_TUNNEL_LATE_HIT,       /* seen only after passing the first wall */
    BB_TUNNEL_FALSE_HIT,      /* a hit where there is none */
    BB_TUNNEL_IMPRECISE,      /* right about whether it hits, wrong about the time, face or end */
} bb_tunnel_fault;

#define BB_TUNNEL_FAULT_KINDS 6

static inline bool bb_is_missed(bb_tunnel_fault fault) {
    return fault == BB_TUNNEL_MISSED_THROUGH || fault == BB_TUNNEL_MISSED_CORNER;
}

/* `exact` is the right answer for a body of `world`, and `got` may hold anything. This needs no
 * index, and costs a search of the tile array for each row of the move. */
bb_tunnel_fault bb_classify_tunnel_fault(const bb_world *world, const bb_tunnel_answer *exact,
                                         const bb_tunnel_answer *got);

/* Returns a few words, such as "passed clean through a wall". */
const char *bb_tunnel_fault_text(bb_tunnel_fault fault);

#endif

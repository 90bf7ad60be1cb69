/* Which groups sorted-grid must search on a tick, and from which side. */
#ifndef BB_PAIRS_SORTED_PLAN_H
#define BB_PAIRS_SORTED_PLAN_H

#include "pairs/sorted/groups.h"

/* The boxes of `from` are looked up in the strips of `in`, which may be the same group. */
typedef struct bb_lookup_job {
    const bb_group *from, *in;
    bool test_layers;
} bb_lookup_job;

/* Starts as all zeros. */
typedef struct bb_plan {
    bb_lookup_job *jobs;
    size_t count, capacity;
    size_t box_count; /* summed over each job's `from` */
} bb_plan;

/* Lists the jobs, and sorts the strips that they need. Jobs among still groups are left out unless
 * those have changed. Returns false if memory runs out. */
bool bb_make_plan(bb_plan *plan, bb_groups *groups);

#endif

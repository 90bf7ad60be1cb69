/* Algorithms that ran out of time within one sweep, and so are not tried at that size or above. */
#ifndef BENCH_CHECK_SLOW_LIST_H
#define BENCH_CHECK_SLOW_LIST_H

#include "load/sweep.h"
#include "scenario/candidate.h"

typedef struct sweep_position {
    size_t series; /* the same for sets that differ only in size */
    double size;   /* not-a-number if the size is not one */
    size_t set;
} sweep_position;

/* It starts as all zeros. */
typedef struct slow_list {
    sweep_position here;
    struct slow_entry *entries;
    size_t count, capacity;
} slow_list;

void slow_list_move_to(slow_list *list, const sweep *sweep, size_t set);

/* These accept a NULL list, which remembers nothing. */
void slow_list_add(slow_list *list, const candidate *candidate);
bool slow_list_has(const slow_list *list, const candidate *candidate);

void slow_list_free(slow_list *list);

#endif

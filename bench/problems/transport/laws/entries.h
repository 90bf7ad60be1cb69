/* Lists the places where items may come onto each chain. */
#ifndef BENCH_PROBLEMS_TRANSPORT_LAWS_ENTRIES_H
#define BENCH_PROBLEMS_TRANSPORT_LAWS_ENTRIES_H

#include "problems/transport/chain_table.h"

typedef struct entry {
    bb_place place;
    bool supplies; /* a source or a building, and not another chain */
    bool mid_belt; /* a side-load, or a source with an offset */
} entry;

/* Starts as all zeros. */
typedef struct entry_list {
    entry *entries;
    size_t count, capacity;
} entry_list;

/* Replaces what the list held, in order of chain. free() releases `entries`. */
void list_entries(entry_list *list, const bb_transport_input *input, const bb_layout *layout,
                  const chain_table *table);

/* Returns the part of the list that is on one chain. */
entry_list entries_on(const entry_list *list, uint32_t chain);

#endif

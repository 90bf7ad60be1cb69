/* Items spread over every chain. They are made afresh each time that they are asked for, so a
 * scenario's size in memory does not depend on how many it has. */
#ifndef BENCH_PROBLEMS_TRANSPORT_KEYS_SPREAD_H
#define BENCH_PROBLEMS_TRANSPORT_KEYS_SPREAD_H

#include "problems/transport/chain_table.h"

typedef struct chain_load {
    const chain_path *chain;
    uint64_t items;
    int32_t kind; /* of all its items; negative if they are drawn from the spread's */
    bool stays_full;
} chain_load;

typedef struct spread {
    chain_load *loads;
    size_t load_count;
    int32_t spacing;
    const uint16_t *kinds; /* each item's is drawn from these */
    size_t kind_count;
    bool irregular_gaps, random_phase;
    uint64_t seed;
} spread;

/* This is a bb_item_stream whose context is a spread. */
bool stream_spread(const void *context, bb_item_visitor visit, void *visit_context);

#endif

/* One entry of a transport scenario's `expect`. docs/problems/transport.md has the forms. */
#ifndef BENCH_PROBLEMS_TRANSPORT_EXPECT_FACT_H
#define BENCH_PROBLEMS_TRANSPORT_EXPECT_FACT_H

#include "problems/transport/rate_counter.h"
#include "problems/transport/transport.h"
#include "yaml/fields.h"

#define COUNT_WORDS "items made consumed returned in_buildings moved"

/* These are in the order of COUNT_WORDS. */
typedef enum counted {
    COUNTED_ITEMS,
    COUNTED_MADE,
    COUNTED_CONSUMED,
    COUNTED_RETURNED,
    COUNTED_IN_BUILDINGS,
    COUNTED_MOVED,
    COUNTED_LIMIT,
} counted;

enum {
    UNSTATED = -1,
    UNKNOWN_KIND = UINT16_MAX, /* a counted item of this kind suits every fact */
};

/* Which items a fact is about. */
typedef struct item_filter {
    bool has_tile;
    point tile;
    uint8_t lane;         /* BB_CENTER for any */
    int32_t kind, offset; /* UNSTATED for any */
} item_filter;

typedef enum fact_form {
    FACT_STATE,  /* counts as they stand after `tick` */
    FACT_PASSED, /* what passed a source, sink or arm after tick `after`, up to `tick` */
    FACT_STEADY, /* the rate there, once it has settled */
} fact_form;

typedef struct fact {
    place place;
    fact_form form;
    bb_handover_type role;
    item_filter filter;
    uint32_t after, tick;
    int64_t counts[COUNTED_LIMIT]; /* each may be UNSTATED */
    double rate, within;           /* items a second; negative if unstated */
} fact;

fact read_fact(const scenario *scenario, const node *entry, error *error);

/* Returns how many of the counted items the fact is about. */
int64_t items_passed(const rate_counter *counter, const fact *fact);

#endif

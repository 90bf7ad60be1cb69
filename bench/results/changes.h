/* Two sets of timings, matched row by row, and what `compare` writes about them. */
#ifndef BENCH_RESULTS_CHANGES_H
#define BENCH_RESULTS_CHANGES_H

#include "results/timing_groups.h"
#include "util/statistics.h"

/* Reruns of one build differ by more than their samples show. docs/comparing.md has the method. */
#define DEFAULT_LEAST_PERCENT 10

typedef enum change_kind {
    CHANGE_SAME,
    CHANGE_SLOWER,
    CHANGE_FASTER,
    CHANGE_ADDED,
    CHANGE_REMOVED,
    CHANGE_UNMEASURED, /* a side has no figure */
    CHANGE_KINDS,
} change_kind;

const char *change_name(change_kind kind);

/* What is compared. The words of METRIC_WORDS are in this order. */
typedef enum metric_id {
    METRIC_TIME,
    METRIC_FRAME,
    METRIC_CHECKS,
    METRIC_INSTRUCTIONS,
} metric_id;

#define METRIC_WORDS "time frame checks instructions"

typedef struct metric {
    const char *name, *column;
    bool is_count; /* otherwise it is a time, with samples */
    size_t offset; /* of the count or the measured_time in a timing_row */
    double least_effect;
    const char *worse; /* as in "5% slower" */
} metric;

extern const metric metrics[];

typedef struct change_rules {
    const metric *metric;
    double least_effect; /* a share of 1, as is `fail_above` */
    double fail_above;   /* not-a-number for no limit */
} change_rules;

typedef struct change {
    const timing_row *old, *new; /* one may be NULL */
    const char *label;
    estimate ratio; /* new over old; not-a-number without both */
    change_kind kind;
    bool checksum_changed;
    const char *failure; /* why this row fails the comparison, or NULL */
    const char *note;    /* what else differs between the rows, or "" */
} change;

/* This starts as all zeros. */
typedef struct changes {
    arena arena;
    change *list; /* in the order of the new rows, and then those that were removed */
    size_t count;
    size_t by_kind[CHANGE_KINDS], failures;
    double geometric_mean; /* of the ratios; not-a-number if there is none */
} changes;

/* The changes point into both `old` and `new`, which must outlive them. */
changes find_changes(const timing_groups *old, const timing_groups *new, const change_rules *rules);

/* Returns the time or the count, or not-a-number if the row is NULL or has none. */
double metric_of(const timing_row *row, const change_rules *rules);

static inline bool both_have_checksums(const change *change) {
    return change->old != NULL && change->old->checksum[0] != '\0' && change->new != NULL &&
           change->new->checksum[0] != '\0';
}

static inline const timing_row *named_row(const change *change) {
    return change->new != NULL ? change->new : change->old;
}

/* Returns a table with every column, for CSV and JSON. */
table changes_table(const changes *changes, const change_rules *rules);

/* Writes a table for people for each scenario and parameter set. */
void write_changes(const changes *changes, const change_rules *rules, FILE *stream);

/* Writes the counts and the geometric mean, and then each failure. */
void write_change_totals(const changes *changes, const change_rules *rules, FILE *stream);

#endif

/* Timing rows, read back from CSVs and grouped as charts and findings need them. */
#ifndef BENCH_RESULTS_TIMING_GROUPS_H
#define BENCH_RESULTS_TIMING_GROUPS_H

#include "timing/timings.h"

enum {
    MOST_SERIES = 200 /* in one trend */
};

/* The rows of one scenario and parameter set. */
typedef struct row_set {
    const timing_row *rows;
    size_t count;
    double size; /* meaningful in a sweep */
} row_set;

/* A series is one algorithm at one count of threads, timed by one method. */
typedef struct series {
    const char *label; /* "event, 2 threads" */
    const timing_row *first;
} series;

/* A trend is the row sets that differ in size alone, from small to large. The size is the first
 * parameter that takes several values. If that is not a number, each set is a trend of its own. */
typedef struct trend {
    const char *scenario;
    const char *size_key; /* NULL if there is only one set */
    const char *fixed;    /* the parameters that all its sets share */
    const char *title;    /* the scenario and those parameters */
    const row_set *sets;
    size_t set_count;
    const timing_row *rows; /* the rows of all its sets */
    size_t row_count;
    const series *all_series;
    size_t series_count;
} trend;

typedef struct timing_groups {
    arena arena;
    timings source; /* the rows as they were read, if they came from files */
    trend *trends;  /* scenarios keep their order */
    size_t count;
    size_t repeated_rows; /* left out for a later row of the same name */
} timing_groups;

/* The groups copy the rows, but not what they point to. Fails if the rows of one set did different
 * work. Call timing_groups_free either way. */
bool group_timings(timing_groups *groups, const timing_row *rows, size_t count, error *error);
void timing_groups_free(timing_groups *groups);

/* Reads the files and groups their rows, and prints a note if some rows were repeated. `baseline`
 * is NULL, or the name of an algorithm that some row must have. */
bool read_timing_groups(timing_groups *groups, const char *const *paths, size_t count,
                        const char *baseline, error *error);

static inline bool is_sweep(const trend *trend) {
    return trend->set_count > 1;
}

static inline const row_set *largest_set(const trend *trend) {
    return &trend->sets[trend->set_count - 1];
}

/* Returns NULL if the series has no row in that set. */
const timing_row *row_of(const row_set *set, const series *series);
const char *label_of(const trend *trend, const timing_row *row);

/* Adds the rows of every file, and of the .csv files in every directory. The paths must outlive
 * them. Fails if there is no row at all. */
bool read_timings(const char *const *paths, size_t count, timings *timings, error *error);

#endif

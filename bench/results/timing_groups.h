/* Timing rows, grouped as charts and findings need them. */
#ifndef BENCH_RESULTS_TIMING_GROUPS_H
#define BENCH_RESULTS_TIMING_GROUPS_H

#include "timing/timings.h"

enum {
    MOST_RIVALS = 200 /* in one trend */
};

/* The rows of one scenario and parameter set. */
typedef struct contest {
    const timing_row *rows;
    size_t count;
    double size; /* meaningful in a sweep */
} contest;

/* An algorithm at one count of threads, timed by one method. */
typedef struct rival {
    const char *label; /* "event, 2 threads" */
    const timing_row *first;
} rival;

/* Contests that differ in size alone, from small to large. The size is the first parameter that
 * takes more than one value. Where that is no number, each contest is a trend of its own. */
typedef struct trend {
    const char *scenario;
    const char *size_key; /* NULL if there is one contest */
    const char *fixed;    /* the parameters that all its contests share */
    const char *title;    /* the scenario and those parameters */
    const contest *contests;
    size_t contest_count;
    const timing_row *rows; /* of all its contests */
    size_t row_count;
    const rival *rivals;
    size_t rival_count;
} trend;

typedef struct study {
    arena arena;
    trend *trends; /* scenarios keep their order */
    size_t count;
    size_t repeated_rows; /* left out for a later row of the same name */
} study;

/* The study copies the rows, but not what they point to. Fails if rows of one contest did different
 * work. study_close releases it either way. */
bool study_open(study *study, const timing_row *rows, size_t count, error *error);
void study_close(study *study);

/* Reads the files into `timings` and groups their rows. Says so if some were repeated. */
bool study_read(study *study, timings *timings, const char *const *paths, size_t count,
                error *error);

static inline bool is_sweep(const trend *trend) {
    return trend->contest_count > 1;
}

static inline const contest *largest_contest(const trend *trend) {
    return &trend->contests[trend->contest_count - 1];
}

/* NULL if the rival has no row there. */
const timing_row *row_of(const contest *contest, const rival *rival);
const char *label_of(const trend *trend, const timing_row *row);

#endif

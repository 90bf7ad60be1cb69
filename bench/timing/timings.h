/* The rows of a timings CSV. */
#ifndef BENCH_TIMING_TIMINGS_H
#define BENCH_TIMING_TIMINGS_H

#include "scenario/findings.h"
#include "scenario/scenario.h"
#include "util/error.h"
#include "util/table.h"

/* Nanoseconds for a tick or for a frame: the median of the samples, and its interval. */
typedef struct measured_time {
    double ns, low, high;
    const double *samples;
    size_t sample_count;
} measured_time;

/* Text is never NULL, and an empty number is not-a-number. docs/measuring.md explains each. */
typedef struct timing_row {
    const char *scenario, *problem, *params, *algorithm, *promise;
    double n, m, ticks, threads;
    const char *method;
    measured_time tick, frame;
    double ns_per_object;
    double setup_ns, peak_bytes, checks_per_tick, active_share;
    const char *verdict;
    double faults;
    const char *checked_against;
    double checked_ticks;
    const char *checksum;
    double handovers_per_tick, read_screen_ns, read_all_ns, edit_ns;
    double fault_kinds[FAULT_KIND_COUNT];
    double hits, checked, watched_ticks;
    const char *note;
    bool ran_out; /* as in a check_result; it has no column */
    double worst_frame_ns, instructions_per_frame, tick_rate, waiting_share;
    place place;      /* where it was read, if it was */
    bool by_frame;    /* see choose_time */
    bool is_baseline; /* see mark_baseline */
} timing_row;

/* This starts as all zeros. The arena holds what the rows point to. */
typedef struct timings {
    arena arena;
    timing_row *rows;
    size_t count, capacity;
} timings;

typedef enum timing_type {
    TIMING_TEXT,
    TIMING_NUMBER,
    TIMING_SAMPLES, /* the field is a measured_time */
} timing_type;

typedef struct timing_column {
    const char *name;
    timing_type type;
    size_t offset; /* in a timing_row */
} timing_column;

/* The columns are in the order of the file, and the last has no name. New ones go at the end. */
extern const timing_column timing_columns[];

/* Adds a row with every cell empty. The pointer is valid until the next row is added. */
timing_row *add_timing_row(timings *timings);
void timings_free(timings *timings);

/* Returns a table with every column, for CSV and JSON. */
table timings_table(const timings *timings);

/* These order rows as strcmp does. The first compares scenario and parameters, the second adds the
 * algorithm, and the third adds threads and method. */
int compare_row_sets(const timing_row *a, const timing_row *b);
int compare_row_subjects(const timing_row *a, const timing_row *b);
int compare_row_names(const timing_row *a, const timing_row *b);

/* Adds the scenario and parameters, as in "lookup/scaling, generate.belts=64". */
void add_set_title(text *line, const timing_row *row);

/* Names the algorithm, with its threads if it has several and its method if that is unusual. A
 * program's own clock never is. */
const char *row_label(arena *arena, const timing_row *row, const char *usual_method);

/* Makes rows that are shown together go by their frames. If any has only a tick, as in a file from
 * before frames were timed, all go by their ticks, so that no ratio mixes the two. */
void choose_time(timing_row *rows, size_t count);

/* Makes speed-ups go by the algorithm of this name, which may be NULL, wherever it has a time.
 * Returns whether any row is of that algorithm. */
bool mark_baseline(timing_row *rows, size_t count, const char *name);

static inline const measured_time *time_of(const timing_row *row) {
    return row->by_frame ? &row->frame : &row->tick;
}

static inline bool has_time(const timing_row *row) {
    return time_of(row)->ns > 0;
}

static inline double tick_rate_of(const timing_row *row) {
    return row->tick_rate > 0 ? row->tick_rate : DEFAULT_TICK_RATE;
}

/* Returns whether its samples had to share their CPU with other work. */
static inline bool was_busy(const timing_row *row) {
    return row->waiting_share > 0.1;
}

/* Divides missed, late and false hits by true ones. It is NaN where hits are not counted. */
double wrong_hit_share(const timing_row *row);

#endif

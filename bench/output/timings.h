/* The rows of a timings CSV. */
#ifndef BENCH_OUTPUT_TIMINGS_H
#define BENCH_OUTPUT_TIMINGS_H

#include "judge/findings.h"
#include "output/table.h"

/* Text is never NULL, and an empty number is not-a-number. docs/measuring.md explains each. */
typedef struct timing_row {
    const char *scenario, *problem, *params, *algorithm, *promise;
    double n, m, ticks, threads;
    const char *method;
    double ns_per_tick, ns_low, ns_high, ns_per_object;
    double setup_ns, peak_bytes, checks_per_tick, active_share;
    const char *verdict;
    double faults;
    const char *checked_against;
    double checked_ticks;
    const char *checksum;
    const double *samples;
    size_t sample_count;
    double handovers_per_tick, read_screen_ns, read_all_ns, edit_ns;
    double fault_kinds[FAULT_KIND_COUNT];
    double hits, checked, watched_ticks;
    const char *note;
} timing_row;

/* Starts as all zeros. The arena holds what the rows point to. */
typedef struct timings {
    arena arena;
    timing_row *rows;
    size_t count, capacity;
} timings;

typedef enum timing_type {
    TIMING_TEXT,
    TIMING_NUMBER,
    TIMING_SAMPLES,
} timing_type;

typedef struct timing_column {
    const char *name;
    timing_type type;
    size_t offset; /* in a timing_row */
} timing_column;

/* In the order of the file, ending in one without a name. New ones go at the end. */
extern const timing_column timing_columns[];

/* A row with every cell empty. It moves when the next is added. */
timing_row *add_timing_row(timings *timings);
void timings_free(timings *timings);

/* With every column, for CSV and JSON. */
table timings_table(const timings *timings);

/* For people: rows of one scenario and parameter set, side by side. */
void write_comparison(const timing_row *rows, size_t count, FILE *stream);

#endif

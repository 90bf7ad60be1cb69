/* What was wrong with some answers. */
#ifndef BENCH_SCENARIO_FINDINGS_H
#define BENCH_SCENARIO_FINDINGS_H

#include "internal/geometry.h"
#include "scenario/candidate.h"
#include "util/number.h"

/* The columns of the result files that count faults by kind. They are released, so they keep their
 * order. A problem's `fault_kinds` says which of them it fills. */
typedef enum fault_kind {
    FAULT_MISSED,         /* a hit not seen; the last two kinds divide these */
    FAULT_LATE_HIT,       /* seen only after passing the first wall */
    FAULT_FALSE_HIT,      /* a hit where there is none */
    FAULT_PASSED_THROUGH, /* missed, and clean through a wall */
    FAULT_CLIPPED_CORNER, /* missed, but only across a corner */
} fault_kind;

enum {
    FAULT_KIND_COUNT = 5,
    MAX_LAWS = 16, /* of one problem */
    NOTE_BYTES = 400,
};

/* The same columns as a table header. */
#define FAULT_KIND_COLUMNS "#missed,#late_hits,#false_hits,#passed_through,#clipped_corner"

/* It starts as all zeros. It holds no pointer, so that it can come back from a child process. */
typedef struct findings {
    uint64_t checked; /* answers or facts looked at */
    uint64_t faults;
    uint64_t kinds[FAULT_KIND_COUNT];
    uint64_t by_law[MAX_LAWS]; /* the faults under each of the problem's `laws` */
    uint64_t waived;           /* breaches that --allow kept from being faults */
    uint32_t first_tick;
    char first[NOTE_BYTES];
} findings;

/* Counts a fault, and keeps its tick and description if it is the first. */
__attribute__((format(printf, 3, 4))) void add_fault(findings *findings, uint32_t tick,
                                                     const char *format, ...);

/* One breach of a law. */
typedef struct breach {
    uint32_t law; /* an index into the problem's `laws` */
    uint32_t tick;
    bb_box where; /* in units, such as bb_cell_box gives for a tile; all zeros if it has no place */
} breach;

/* Does as add_fault does, and counts the fault under its law, unless --allow waives that law. The
 * description is put after the law's name, as in "breaks `idle`: ". Returns false if waived. */
__attribute__((format(printf, 5, 6))) bool add_breach(findings *findings, const scenario *scenario,
                                                      tolerance tolerance, breach breach,
                                                      const char *format, ...);

/* Adds the faults of `more`. The first fault stays the first, if there is one. */
void merge_faults(findings *into, const findings *more);

/* Returns the start of a broken fact's description, such as "`expect` on line 3". */
numeral fact_label(place place);

#endif

/* What was wrong with some answers. */
#ifndef BENCH_SCENARIO_FINDINGS_H
#define BENCH_SCENARIO_FINDINGS_H

#include "scenario/candidate.h"
#include "scenario/terrain.h"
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
    uint64_t by_law[MAX_LAWS];  /* the faults under each of the problem's `laws` */
    uint64_t waived;            /* breaches that --allow kept from being faults */
    uint64_t unjudged;          /* moves that start inside a wall, which no law covers */
    uint64_t moves, seam_moves; /* those judged by the move laws, and those that could snag */
    uint64_t facts_held;        /* facts of `expect` that the laws held against these answers */
    uint32_t first_tick;
    char first[NOTE_BYTES];
    uint64_t given; /* answers that the candidate gave on the ticks compared */
} findings;

/* Counts a fault, and keeps its tick and description if it is the first. */
__attribute__((format(printf, 3, 4))) void add_fault(findings *findings, uint32_t tick,
                                                     const char *format, ...);

/* One breach of a law. */
typedef struct breach {
    uint32_t law; /* an index into the problem's `laws` */
    uint32_t tick;
    bb_box where; /* in units, such as bb_cell_box gives for a tile; all zeros if it has no place */
    const void *answer; /* optional: the candidate's record that breaks it */
    const move *move;   /* optional */
    uint64_t row;       /* of a log, or 0 */
} breach;

/* Does as add_fault does, and counts the fault under its law, unless --allow waives that law. The
 * description is put after the law's name, as in "breaks `idle`: ". Returns false if waived. */
__attribute__((format(printf, 5, 6))) bool add_breach(findings *findings, const scenario *scenario,
                                                      tolerance tolerance, breach breach,
                                                      const char *format, ...);

/* The lower a fault's rank, the worse it is. The laws come first, then the kinds of fault, and then
 * every other wrong answer. */
enum {
    RANK_OTHER = MAX_LAWS + FAULT_KIND_COUNT,
    RANK_COUNT,
};

/* Returns the name of a rank's law or kind of fault. */
const char *rank_name(const struct problem *problem, uint32_t rank);

/* All that is known of one fault. Any pointer but the description may be NULL. */
typedef struct fault {
    uint32_t rank, tick;
    bb_box where; /* as in a breach */
    const void *expected, *got;
    const move *move;
    const char *description;
    uint64_t row;
} fault;

/* Does as add_fault does for two answers that differ, and counts the fault by its kind. */
void add_differing_answers(findings *findings, const scenario *scenario, fault fault);

/* Findings keep only the first fault. To see them all, a child process sets a listener, and then
 * judges again. The fault's pointers are valid only during the call. */
typedef void (*fault_listener)(void *context, const fault *fault);
void listen_for_faults(fault_listener hear, void *context);

/* Returns false if nobody would read the next fault's description, so that it may be left empty. */
bool needs_description(const findings *findings);

/* Adds the faults of `more`. The first fault stays the first, if there is one. */
void merge_faults(findings *into, const findings *more);

/* Returns the start of a broken fact's description, such as "`expect` on line 3". */
numeral fact_label(place place);

#endif

/* Judges a belt balancer by feeding some of its inputs and draining some of its outputs. */
#ifndef BENCH_PROBLEMS_TRANSPORT_BALANCE_BALANCE_H
#define BENCH_PROBLEMS_TRANSPORT_BALANCE_BALANCE_H

#include "load/sweep.h"
#include "scenario/scenario.h"
#include "util/table.h"

#include <beltbench/transport.h>

enum {
    MAX_TERMINALS = 256 /* on each side */
};

typedef enum balancer_side {
    INPUTS,
    OUTPUTS,
} balancer_side;

typedef struct terminal {
    bb_source at;    /* for an output, only the tile and lane count */
    double capacity; /* items a second */
} terminal;

typedef struct terminal_list {
    terminal terminals[MAX_TERMINALS];
    size_t count;
} terminal_list;

typedef struct balancer {
    const scenario *scenario;
    terminal_list sides[2];
    double load;  /* the share of its full rate at which an input is fed */
    size_t stubs; /* unfed belts that were not taken as inputs */
} balancer;

/* Takes the scenario's sources as inputs or, if it has none, its unfed belts, and likewise for
 * outputs. With `by_lane`, each lane is a terminal. Fails if a side has none, or too many. */
bool find_terminals(balancer *balancer, const scenario *scenario, bool by_lane, double load,
                    error *error);

/* One run of a balancer, with some inputs fed and some outputs drained. */
typedef struct trial {
    bool open[2][MAX_TERMINALS]; /* by side: fed, or drained */
    bool starts_full;
    double rates[2][MAX_TERMINALS]; /* steady items a second */
    double resolution;              /* the error in a rate from counting whole items */
} trial;

/* Fills in the rates. */
void run_trial(const balancer *balancer, trial *trial);

/* The choices of k inputs and k outputs: all of them, or a seeded sample if they are too many. */
typedef struct subsets {
    size_t counts[2]; /* of terminals, by side */
    double total;     /* the number of possible choices */
    uint64_t most;    /* the limit on `given` */
    uint64_t given;
    size_t size;        /* k */
    uint64_t remaining; /* of this size */
    bool samples_size;
    uint16_t members[2][MAX_TERMINALS]; /* the first `size` of each side are chosen */
    bb_random random;
} subsets;

subsets list_subsets(const balancer *balancer, uint64_t most);

/* Opens the terminals of the next choice, smallest first. Returns false after the last choice. */
bool next_subset(subsets *subsets, trial *trial);

/* The four questions that are asked of a balancer. docs/flow.md defines them. */
typedef enum quality {
    OUTPUT_BALANCED,
    INPUT_BALANCED,
    FULL_THROUGHPUT,
    THROUGHPUT_UNLIMITED,
    QUALITY_COUNT,
} quality;

typedef struct balance_verdicts {
    text evidence[QUALITY_COUNT]; /* empty for a yes; for a no, the trial that shows it */
    uint64_t subsets_tried;
    double subsets; /* the number of possible choices */
    bool sampled;   /* only some were tried, and all of those passed */
} balance_verdicts;

/* The caller frees the evidence. */
balance_verdicts judge_balancer(const balancer *balancer, uint64_t most_subsets);

typedef struct balance_run {
    bool by_lane;
    double load;
    uint64_t most_subsets;
    size_t shard_index, shard_count; /* the layouts are dealt to the shards in turn */
    size_t layouts_dealt;
    size_t all_yes; /* how many of `rows` have four yeses */
    double seconds; /* the time limit of one balancer, or INFINITY */
    FILE *stream;   /* for the verdicts as text, or NULL */
    table rows;     /* a balance_table */
    bool any_no, any_unfinished;
} balance_run;

table balance_table(void);
/* Judges each parameter set of the sweep, and each blueprint if it imports a book. */
void judge_balancers(balance_run *self, sweep *sweep, error *error);

#endif

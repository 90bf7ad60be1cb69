/* The inputs and outputs of a balancer. */
#ifndef BENCH_PROBLEMS_TRANSPORT_BALANCE_TERMINALS_H
#define BENCH_PROBLEMS_TRANSPORT_BALANCE_TERMINALS_H

#include "scenario/scenario.h"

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
    size_t stubs; /* unfed belts that were not taken as inputs */
} balancer;

/* The inputs are the scenario's sources or, if it has none, its open starts; likewise outputs. With
 * `by_lane`, each lane is a terminal of its own. Fails if a side has none, or too many. */
bool find_terminals(balancer *balancer, const scenario *scenario, bool by_lane, error *error);

#endif

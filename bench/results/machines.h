/* The machine files that lie beside timings CSVs. */
#ifndef BENCH_RESULTS_MACHINES_H
#define BENCH_RESULTS_MACHINES_H

#include "timing/timings.h"

typedef struct machine_fact {
    const char *key, *title;
    bool affects_times;
} machine_fact;

enum {
    MACHINE_FACTS = 10
};

extern const machine_fact machine_facts[MACHINE_FACTS];

typedef struct machine {
    const char *csv;                   /* the file that it describes */
    bool known;                        /* its machine file could be read */
    const char *values[MACHINE_FACTS]; /* for people; "" for what is not known */
} machine;

typedef struct machines {
    machine *list;
    size_t count;
} machines;

/* Reads a machine for each file that the rows came from. They last as long as the timings. */
machines read_machines(timings *timings);

/* Adds "CPU (A against B)" and the like, for each fact that affects times and is known of both. */
void add_machine_differences(text *words, const machine *a, const machine *b);

#endif

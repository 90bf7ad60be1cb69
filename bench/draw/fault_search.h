/* Goes through the faults of a picture's second algorithm, or of its log, in the order in which
 * `validate --faults` numbers them. It keeps the one to draw and, for a map, the places of all. */
#ifndef BENCH_DRAW_FAULT_SEARCH_H
#define BENCH_DRAW_FAULT_SEARCH_H

#include "draw/drawing.h"
#include "draw/fault_locator.h"
#include "draw/fault_map.h"

typedef struct chosen_fault {
    uint64_t number; /* from 1; 0 if there is none */
    uint32_t rank, tick;
    fault_site site;
    move move; /* all zeros unless it breaks a move law */
    char description[NOTE_BYTES];
} chosen_fault;

typedef struct fault_search {
    uint64_t faults; /* found so far */
    chosen_fault chosen;
    fault_map map;
    uint32_t last_tick; /* that was compared */
    bool out_of_time;
} fault_search;

/* Looks at ticks 1 to `last`. Without a tolerance it stops after `seconds`. Fails if the request
 * names a fault that is not there. */
bool search_faults(fault_search *search, drawing *drawing, uint32_t last, double seconds);

/* Returns a caption that says what was found. */
const char *describe_search(const picture_request *request, const fault_search *search,
                            arena *arena);

#endif

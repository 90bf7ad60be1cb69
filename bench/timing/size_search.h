/* The search for the largest size whose cost is within a budget. */
#ifndef BENCH_TIMING_SIZE_SEARCH_H
#define BENCH_TIMING_SIZE_SEARCH_H

#include <stdbool.h>
#include <stdint.h>

#define LARGEST_SEARCHED_SIZE INT64_C(4000000000)

/* The caller measures `next_size`, reports its cost, and goes on until the search is done. Costs
 * are shares of the budget, so 1 just fits; not-a-number stands for a size that could not be
 * measured. */
typedef struct size_search {
    double tolerance;  /* it ends when the two bounds are this close, as a share; 0 for adjacent */
    int64_t next_size; /* 0 once it is done */
    int64_t fits;      /* the largest size seen to fit, or 0 */
    int64_t too_large; /* the smallest seen not to, or 0 */
    double fits_cost, too_large_cost;
    uint32_t probes;
} size_search;

size_search start_size_search(int64_t first_size, double tolerance);

/* Returns whether that size fitted. */
bool report_cost(size_search *search, double cost);

#endif

#ifndef BENCH_PROBLEMS_TRANSPORT_TOLERANCE_H
#define BENCH_PROBLEMS_TRANSPORT_TOLERANCE_H

struct tick_comparison;

void compare_items_loosely(const struct tick_comparison *comparison);

#endif

#ifndef BENCH_PROBLEMS_TRANSPORT_LEEWAY_H
#define BENCH_PROBLEMS_TRANSPORT_LEEWAY_H

struct hearing;

void compare_items_loosely(const struct hearing *hearing);

#endif

/* A process together with its threads and all that it has started. This needs Linux's /proc. */
#ifndef BENCH_UTIL_PROCESS_TREE_H
#define BENCH_UTIL_PROCESS_TREE_H

#include <stdbool.h>
#include <sys/types.h>

typedef struct tree_usage {
    bool known;         /* false where the system does not tell */
    bool runnable;      /* some thread is running, or is waiting only for a CPU */
    double cpu_seconds; /* with that of the processes that have ended and been waited for */
} tree_usage;

tree_usage read_tree_usage(pid_t process);

/* Kills the group that the process leads, and every group that a descendant leads. */
void kill_process_tree(pid_t process);

#endif

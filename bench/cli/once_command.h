/* The `once` command line that repeats one work item in another process. */
#ifndef BENCH_CLI_ONCE_COMMAND_H
#define BENCH_CLI_ONCE_COMMAND_H

#include "cli/workload.h"

/* Returns the command's words, ending in "--", the scenario and NULL. It names no algorithm. */
const char *const *once_command_for(const work_item *item, const arguments *arguments,
                                    arena *arena);

#endif

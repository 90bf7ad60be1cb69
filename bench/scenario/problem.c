#include "scenario/problem.h"

#include <strings.h>

const problem *find_problem(const problem_table *problems, const char *name) {
    for (bb_problem id = 0; id < BB_PROBLEM_COUNT; id++) {
        if (strcasecmp(bb_problem_name(id), name) == 0) {
            return problems->by_id[id];
        }
    }
    return NULL;
}

const char *problem_names(arena *arena) {
    const char *names = "";
    for (bb_problem id = 0; id < BB_PROBLEM_COUNT; id++) {
        names = arena_format(arena, "%s %s", names, bb_problem_name(id));
    }
    return names;
}

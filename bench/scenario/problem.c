#include "scenario/problem.h"

#include <strings.h>

/* problems.inc has a PROBLEM(name) for each folder here. */
#define PROBLEM(name) extern const problem name##_problem;
#include "problems.inc"
#undef PROBLEM

static const problem *const problems[] = {
#define PROBLEM(name) &name##_problem,
#include "problems.inc"
#undef PROBLEM
};

const problem *problem_at(size_t index) {
    for (size_t i = 0; i < COUNT_OF(problems); i++) {
        size_t earlier = 0;
        for (size_t j = 0; j < COUNT_OF(problems); j++) {
            earlier += problems[j]->id < problems[i]->id;
        }
        if (earlier == index) {
            return problems[i];
        }
    }
    return NULL;
}

const problem *find_problem(const char *name) {
    for (size_t i = 0; i < COUNT_OF(problems); i++) {
        if (strcasecmp(bb_problem_name(problems[i]->id), name) == 0) {
            return problems[i];
        }
    }
    return NULL;
}

const char *problem_names(arena *arena) {
    const char *names = "";
    for (size_t i = 0; problem_at(i) != NULL; i++) {
        names = arena_format(arena, "%s %s", names, bb_problem_name(problem_at(i)->id));
    }
    return names;
}

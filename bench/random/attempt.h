/* Runs one algorithm on one small world, and says how it went wrong if it did. */
#ifndef BENCH_RANDOM_ATTEMPT_H
#define BENCH_RANDOM_ATTEMPT_H

#include "check/judge.h"

typedef enum failure_kind {
    FAILURE_NONE,
    FAILURE_WRONG,   /* it ran to the end, with a wrong answer or a broken law */
    FAILURE_STOPPED, /* it crashed or gave up */
    FAILURE_HUNG,
} failure_kind;

/* It holds no pointer, so that it can come back from a child process. */
typedef struct failure {
    failure_kind kind;
    verdict verdict;
    findings findings; /* `first` says what happened, whatever the kind */
} failure;

/* Returns the rules for judging small worlds in a child process that the caller has started. */
judge_rules rules_for_small_worlds(double seconds);

/* Returns the seconds to give that child. It gets longer for a user's command, which it must time
 * out itself in order to end every process that the command started. */
double deadline_for(const candidate *candidate, double seconds);

failure failure_of_result(const check_result *result);

/* Describes a child that crashed or ran out of its `seconds`. */
failure failure_of_child(const child_result *child, double seconds);

/* Loads the world and judges the candidate on it, in a child whose messages are dropped. A world
 * that does not load, or that would check nothing, is no failure. */
failure attempt_world(const problem_table *problems, const node *world, const candidate *candidate,
                      double seconds);

#endif

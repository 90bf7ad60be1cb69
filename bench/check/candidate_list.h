/* Which algorithms there are, and which of them take part. */
#ifndef BENCH_CHECK_CANDIDATE_LIST_H
#define BENCH_CHECK_CANDIDATE_LIST_H

#include "scenario/problem.h"

enum {
    MAX_CANDIDATES = 128
};

typedef struct candidate_list {
    candidate items[MAX_CANDIDATES];
    size_t count;
} candidate_list;

/* Goes through the built-in, peer and external algorithms, exact ones first. Returns NULL past the
 * last. */
const bb_algorithm *known_algorithm_at(const problem *problem, size_t index);

/* Returns false if the problem has no algorithm that `name` selects. */
bool find_candidate(const problem *problem, const char *name, uint32_t threads, candidate *found);

/* Returns whether any problem has an algorithm that `name` selects. */
bool is_known_algorithm(const problem_table *problems, const char *name);

/* Fails, with a suggestion, unless one of the problems has each algorithm in `names`, a word list
 * that may be NULL. It also fails if there are external algorithms and none of them is for one of
 * these problems. */
bool check_algorithm_names(const problem *const *problems, size_t problem_count, const char *names,
                           error *error);

/* Chooses the problem's algorithms that are in the word list `names`. Without `names` it takes
 * `listed`, which is a scenario's `algorithms`, or else all of them, and adds the external ones.
 * Exact algorithms come first. */
bool choose_candidates(const problem *problem, const node *listed, const char *names,
                       uint32_t threads, candidate_list *candidates, error *error);

/* Leaves only the external algorithms, and returns true, if there are any. */
bool keep_only_externals(candidate_list *candidates);

#endif

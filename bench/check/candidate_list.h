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

/* Built-ins, peers and external algorithms, the exact ones first. NULL past the last. */
const bb_algorithm *known_algorithm_at(const problem *problem, size_t index);

/* False if the problem has no algorithm that `name` selects. */
bool find_candidate(const problem *problem, const char *name, uint32_t threads, candidate *found);

/* Fails, with the reason and a suggestion, unless one of the problems has the algorithm. */
bool check_algorithm_name(const problem *const *problems, size_t problem_count, const char *name,
                          place place, error *error);

/* The same for each name in a word list, which may be NULL. Also fails if there are external
 * algorithms, but none of these problems. */
bool check_algorithm_names(const problem *const *problems, size_t problem_count, const char *names,
                           error *error);

/* Chooses those in the word list `names` that the problem has. Without that, those in `listed`, a
 * scenario's `algorithms`, or else all; external algorithms join either. Exact ones come first. */
bool choose_candidates(const problem *problem, const node *listed, const char *names,
                       uint32_t threads, candidate_list *candidates, error *error);

/* Leaves only the external algorithms, and returns true, if there are any. */
bool keep_only_externals(candidate_list *candidates);

#endif

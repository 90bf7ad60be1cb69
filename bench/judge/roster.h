/* Which algorithms there are, and which of them take part. */
#ifndef BENCH_JUDGE_ROSTER_H
#define BENCH_JUDGE_ROSTER_H

#include "problems/problem.h"

enum {
    MAX_ENTRANTS = 128
};

typedef struct roster {
    entrant entrants[MAX_ENTRANTS];
    size_t count;
} roster;

/* Built-ins, peers and guests, the exact ones first. NULL past the last. */
const bb_algorithm *known_algorithm_at(const problem *problem, size_t index);

/* False if the problem has no algorithm that `name` selects. */
bool find_entrant(const problem *problem, const char *name, uint32_t threads, entrant *found);

/* Fails, with the reason and a suggestion, unless one of the problems has the algorithm. */
bool check_algorithm_name(const problem *const *problems, size_t problem_count, const char *name,
                          place place, error *error);

/* The same for each name in a word list, which may be NULL. Also fails if there are guests, but
 * none of these problems. */
bool check_algorithm_names(const problem *const *problems, size_t problem_count, const char *names,
                           error *error);

/* Chooses those in the word list `names` that the problem has. Without that, those in `listed`, a
 * scenario's `algorithms`, or else all; guests join either. Exact ones come first. */
bool choose_roster(const problem *problem, const node *listed, const char *names, uint32_t threads,
                   roster *roster, error *error);

/* Leaves only the guests, and returns true, if there are any. */
bool keep_only_guests(roster *roster);

#endif

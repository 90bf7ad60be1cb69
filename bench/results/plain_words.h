/* Problems and sizes, in words that a newcomer knows. The results live in the arena. */
#ifndef BENCH_RESULTS_PLAIN_WORDS_H
#define BENCH_RESULTS_PLAIN_WORDS_H

#include "results/timing_groups.h"

/* Returns the question that the trend's problem answers or, if that is not known, its scenario. */
const char *question_of(const trend *trend);

/* Returns what stands above a column of sizes: "belts" for `generate.belts`. A key that
 * plot/size_names.tsv does not have is its own name. */
const char *size_heading(arena *arena, const trend *trend);

/* Returns the number that goes under that heading. Outside a sweep it counts the objects, and is
 * empty if the rows do not. */
const char *size_number(arena *arena, const trend *trend, const row_set *set);

/* Returns both together, as in "1,024 belts", or an empty text. */
const char *size_phrase(arena *arena, const trend *trend, const row_set *set);

#endif

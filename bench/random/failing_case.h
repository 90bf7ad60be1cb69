/* A failure from a campaign, shrunk and kept as a scenario file. */
#ifndef BENCH_RANDOM_FAILING_CASE_H
#define BENCH_RANDOM_FAILING_CASE_H

#include "random/campaign.h"

/* Starts as all zeros. */
typedef struct specimen {
    failure failure; /* on the world as it is here */
    bool repeats;    /* false if the world failed only among others, and so was not shrunk */
    text yaml;
    text path; /* empty until it is saved */
} specimen;

void shrink_failure(const campaign *campaign, const standing *standing, specimen *specimen);

/* Saves it as DIRECTORY/PROBLEM-ALGORITHM.yaml, or with a number if another file has that name. */
bool save_specimen(specimen *specimen, const char *directory, const candidate *candidate,
                   error *error);

void specimen_free(specimen *specimen);

#endif

/* `expect` for problems that have an answer only where there is a contact. A fact counts
 * a tick's contacts, {tick: 1, pairs: 3}, or names one by its identifying columns and says whether
 * it is there, {a: 0, b: 1, hit: true}, and what its other columns hold. The tick defaults to the
 * last. Every column is an integer. */
#ifndef BENCH_CHECK_CONTACT_FACTS_H
#define BENCH_CHECK_CONTACT_FACTS_H

#include "scenario/problem.h"

/* Checks how the facts are written. A problem's `load` calls it once it has its bodies. */
void check_contact_facts_form(const scenario *scenario, error *error);

/* This serves as a problem's `check_expect`. */
void check_contact_facts(const scenario *scenario, const candidate *candidate, findings *findings);

/* These serve as a problem's `fault_kinds`, `is_hit` and `classify`. */
#define CONTACT_FAULT_KINDS                                                                        \
    { [FAULT_MISSED] = "missed", [FAULT_FALSE_HIT] = "false hits" }
bool every_contact_is_a_hit(const void *record);
void classify_contact(const scenario *scenario, const void *expected, const void *got,
                      uint64_t kinds[FAULT_KIND_COUNT]);

#endif

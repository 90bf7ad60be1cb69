/* `expect` for problems with one answer a body: {body: 0, tick: 3, x: 1.5}. A fact may name any
 * column of the trace; `null` stands for an empty cell, and the tick defaults to the last. */
#ifndef BENCH_CHECK_BODY_FACTS_H
#define BENCH_CHECK_BODY_FACTS_H

#include "scenario/problem.h"

/* Checks how the facts are written. A problem's `load` calls it once it has its bodies. */
void check_body_facts_form(const scenario *scenario, error *error);

/* This serves as a problem's `check_expect`. */
void check_body_facts(const scenario *scenario, const candidate *candidate, findings *findings);

#endif

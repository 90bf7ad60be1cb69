/* Verdicts on algorithms that never got to give all their answers. accept_run is defined here too.
 */
#ifndef BENCH_JUDGE_MISHAP_H
#define BENCH_JUDGE_MISHAP_H

#include "judge/judge.h"

/* Sets the verdict and the note, and returns false. */
__attribute__((format(printf, 3, 4))) bool rule(ruling *ruling, verdict verdict, const char *format,
                                                ...);

/* Gets a guest ready. If the entrant cannot be judged, the ruling says why. */
bool can_take_part(const judge *judge, ruling *ruling);

#endif

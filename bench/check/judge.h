/* Gives each algorithm a verdict on one scenario. Every run happens in a child process. */
#ifndef BENCH_CHECK_JUDGE_H
#define BENCH_CHECK_JUDGE_H

#include "check/recording.h"
#include "check/slow_list.h"
#include "check/timed_run.h"
#include "util/child.h"

typedef enum verdict {
    VERDICT_PASS,
    VERDICT_FAIL,
    VERDICT_FLAWED,
    VERDICT_SKIPPED,
} verdict;

/* Takes the seconds, as text. */
#define HANG_NOTE "hung: no answer in %s s (--timeout)"

const char *verdict_name(verdict verdict);

typedef struct judge_rules {
    double row_seconds;    /* for all that one algorithm does */
    double run_seconds;    /* for one run through the ticks; slower algorithms are skipped */
    uint64_t most_answers; /* to compare tick by tick; the last tick is always compared */
    bool check_laws;
    bool in_process; /* no child and no deadline: for a caller that is already within one */
    slow_list *slow; /* may be NULL */
} judge_rules;

/* For judging alone, and for leaving most of the time to timed samples. */
judge_rules rules_for_validating(double timeout, slow_list *slow);
judge_rules rules_for_timing(double timeout, slow_list *slow);

typedef struct judge {
    const scenario *scenario;
    judge_rules rules;
    recording *recording;     /* NULL if no exact algorithm was fast enough */
    candidate reference;      /* the oracle or, beyond it, the plainest exact algorithm that fits */
    double reference_seconds; /* to record the recording */
    candidate fastest_match;  /* the fastest built-in that has matched the recording */
    int64_t fastest_match_ns;
    bool reference_confirmed; /* it is the oracle, or another algorithm has matched it */
    findings broken_facts;    /* of `expect` */
    bool facts_checked;       /* false if there was no time for them */
} judge;

typedef struct check_result {
    candidate candidate;
    verdict verdict;
    findings findings;
    findings broken_laws;
    char note[NOTE_BYTES]; /* the first fault, or why it was skipped */
    bool ran;              /* to the end, so that `batch_run` and the findings hold */
    bool hung;
    timed_run batch_run;
    double seconds_spent;
} check_result;

/* Finds the reference, records its recording and checks `expect` against it. */
void judge_open(judge *judge, const scenario *scenario, judge_rules rules);
void judge_close(judge *judge);

/* Meaningless once was_interrupted(). */
check_result judge_candidate(judge *judge, const candidate *candidate);

/* Once all are judged: notes a pass that rests on nothing but the algorithm's own answers. */
void note_if_self_checked(const judge *judge, check_result *result);

/* For the columns `checked_against`, `checked_ticks` and `watched_ticks`. */
typedef struct judged_extent {
    const char *against;
    uint32_t ticks, watched_ticks;
} judged_extent;

/* Needs a recording. */
judged_extent extent_of_judging(const judge *judge, const candidate *candidate);

/* Turns a run that did not end well into the check result's verdict and note; true if it did end
 * well. */
bool accept_run(const judge *judge, check_result *result, const child_result *child,
                bb_status status);

#endif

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

/* This format takes the seconds as text. */
#define HANG_NOTE "hung: no answer in %s s (--timeout)"

#define NOTHING_JUDGED_NOTE "every move starts inside a wall, so none was judged"

const char *verdict_name(verdict verdict);

typedef struct judge_rules {
    double row_seconds;    /* for all that one algorithm does */
    double run_seconds;    /* for one run through the ticks; slower algorithms are skipped */
    uint64_t most_answers; /* to compare tick by tick; the last tick is always compared */
    bool check_laws, check_saves;
    bool in_process; /* no child and no deadline: for a caller that is already within one */
    slow_list *slow; /* may be NULL */
} judge_rules;

/* The first rules spend all the time on judging. The second leave most of it for timed samples. */
judge_rules rules_for_validating(double timeout, slow_list *slow);
judge_rules rules_for_timing(double timeout, slow_list *slow);

typedef struct judge {
    const scenario *scenario;
    judge_rules rules;
    recording *recording;    /* NULL if no exact algorithm was fast enough */
    candidate reference;     /* the oracle or, beyond it, the plainest exact algorithm that fits */
    candidate fastest_match; /* the fastest built-in that has matched the recording */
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
    bool ran;              /* it reached the end, so `batch_run` and the findings are valid */
    bool hung;
    bool ran_out; /* it was skipped for lack of time or memory */
    timed_run batch_run;
    double seconds_spent;
} check_result;

/* Chooses the reference, records its answers and checks `expect` against it. */
void judge_open(judge *judge, const scenario *scenario, judge_rules rules);
void judge_close(judge *judge);

/* The result means nothing if was_interrupted() is true afterwards. */
check_result judge_candidate(judge *judge, const candidate *candidate);

/* Opens a judge that works in this process, with no deadline, against an exact algorithm. Returns
 * false if that gave up; call judge_close either way. */
bool judge_open_against(judge *judge, const scenario *scenario, const candidate *reference);

/* Runs a prepared candidate's checks in this process, so that a fault listener hears them. */
void judge_again(const judge *judge, const candidate *candidate);

/* Call this after all are judged. It adds a note to a pass that rests only on the algorithm's own
 * answers. */
void note_if_self_checked(const judge *judge, check_result *result);

/* The values of the columns `checked_against`, `checked_ticks` and `watched_ticks`. */
typedef struct judged_extent {
    const char *against;
    uint32_t ticks, watched_ticks;
} judged_extent;

/* The judge must have a recording. */
judged_extent extent_of_judging(const judge *judge, const candidate *candidate);

/* Returns true if the run ended well. Otherwise it sets the result's verdict and note. */
bool accept_run(const judge *judge, check_result *result, const child_result *child,
                bb_status status);

/* Sets the verdict and the note, and returns false. */
__attribute__((format(printf, 3, 4))) bool set_verdict(check_result *result, verdict verdict,
                                                       const char *format, ...);

/* Gets an external algorithm ready. If the candidate cannot be judged, the check result says why.
 */
bool can_take_part(const judge *judge, check_result *result);

/* If a program has failed on a world with features that it may not know, adds how to skip those. */
void note_unclaimed_features(const judge *judge, check_result *result);

#endif

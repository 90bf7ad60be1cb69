#include "check/judge.h"

#include "check/external_algorithm.h"
#include "check/save_check.h"
#include "check/tolerance.h"
#include "internal/geometry.h"
#include "scenario/schedule.h"
#include "util/words.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    /* Laws need every answer sorted, which costs far more than a snapshot. */
    LAW_SHARE_OF_WATCHED_TICKS = 8,
    FEWEST_LAW_TICKS = 2,
    MOST_OBJECTS_FOR_ANY_REFERENCE = 10000000,
};

typedef struct job {
    const judge *judge;
    const candidate *candidate;
    bool watching;
} job;

typedef struct job_findings {
    bb_status status;
    findings findings;
} job_findings;

const char *verdict_name(verdict verdict) {
    static const char *const names[] = {"pass", "fail", "flawed", "skipped"};
    return names[verdict];
}

judge_rules rules_for_validating(double timeout, slow_list *slow) {
    return (judge_rules){
        timeout, timeout / 3, 16000000, .check_laws = true, .check_saves = true, .slow = slow};
}

/* A timed row needs two runs for judging, and at least six more as samples. */
judge_rules rules_for_timing(double timeout, slow_list *slow) {
    return (judge_rules){timeout, timeout / 8, 1000000, .slow = slow};
}

static void record_job(const void *context, void *result) {
    const job *job = context;
    record_reference(result, job->judge->scenario, job->candidate);
}

static void facts_job(const void *context, void *result) {
    const job *job = context;
    job->judge->scenario->problem->check_expect(job->judge->scenario, job->candidate, result);
}

static void batch_job(const void *context, void *result) {
    const job *job = context;
    *(timed_run *)result = time_run(job->judge->scenario, job->candidate, RUN_COUNT_MEMORY);
}

static void compare_job(const void *context, void *result) {
    const job *job = context;
    const judge *judge = job->judge;
    job_findings *out = result;
    if (has_tolerance(job->candidate->tolerance) &&
        judge->scenario->problem->compare_loosely != NULL) {
        out->status = compare_loosely(judge, job->candidate, job->watching, &out->findings);
        return;
    }
    out->status = compare_with_recording(judge->recording, judge->scenario, job->candidate,
                                         &judge->fastest_match, job->watching, &out->findings);
}

static uint32_t watched_ticks(const judge *judge, const candidate *candidate) {
    return is_trace(candidate->algorithm) ? judge->recording->last : judge->recording->watched;
}

static uint32_t law_ticks(const judge *judge, const candidate *candidate) {
    if (is_trace(candidate->algorithm)) {
        return judge->recording->last;
    }
    recording *extent =
        recording_create(judge->scenario, judge->rules.most_answers / LAW_SHARE_OF_WATCHED_TICKS);
    const int64_t ticks = bb_min(extent->last, bb_max(extent->watched, FEWEST_LAW_TICKS));
    free(extent);
    return (uint32_t)ticks;
}

judged_extent extent_of_judging(const judge *judge, const candidate *candidate) {
    if (!candidate->tolerance.laws || judge->scenario->ticks_alike) {
        return (judged_extent){candidate->tolerance.laws ? "laws" : judge->reference.name,
                               total_ticks(judge->scenario), watched_ticks(judge, candidate)};
    }
    const uint32_t ticks = judge->scenario->problem->check_laws != NULL
                               ? law_ticks(judge, candidate)
                               : watched_ticks(judge, candidate);
    return (judged_extent){"laws", ticks, ticks};
}

static void laws_job(const void *context, void *result) {
    const job *job = context;
    const scenario *scenario = job->judge->scenario;
    scenario->problem->check_laws(scenario, job->candidate, law_ticks(job->judge, job->candidate),
                                  result);
}

static child_result run_job(child_job work, job job, void *result, size_t size, double seconds) {
    if (job.judge->rules.in_process) {
        work(&job, result);
        return (child_result){.end = CHILD_FINISHED};
    }
    /* A verdict on the user's code rests on which runs finish, so load must not decide that. */
    const time_limit limit = {.seconds = seconds, .own_time = external_at(0) != NULL};
    return run_in_child_within(work, &job, result, size, limit);
}

static bool try_reference(judge *judge, const candidate *candidate) {
    if (slow_list_has(judge->rules.slow, candidate)) {
        return false;
    }
    judge->recording->save_tick = choose_save_tick(judge->scenario, judge->rules);
    const child_result child = run_job(record_job, (job){judge, candidate, true}, judge->recording,
                                       recording_bytes(judge->recording), judge->rules.run_seconds);
    if (child.end == CHILD_TIMED_OUT) {
        slow_list_add(judge->rules.slow, candidate);
    }
    return child.end == CHILD_FINISHED && judge->recording->status == BB_OK;
}

static void check_facts(judge *judge) {
    judge->facts_checked = judge->scenario->expect->count == 0;
    if (!judge->facts_checked) {
        const child_result child =
            run_job(facts_job, (job){judge, &judge->reference, true}, &judge->broken_facts,
                    sizeof judge->broken_facts, judge->rules.row_seconds);
        if (child.end == CHILD_FAILED) {
            add_fault(&judge->broken_facts, 0, "checking `expect` %s", child.reason);
        }
        judge->facts_checked = child.end == CHILD_FINISHED || child.end == CHILD_FAILED;
    }
}

/* In a vast world the plainer algorithms would fill memory before their time ran out, so the search
 * starts at the plainest that the scenario lists. */
static size_t first_reference(const scenario *scenario) {
    const node *listed = child(scenario->root, "algorithms");
    if (listed == NULL || scenario->object_count <= MOST_OBJECTS_FOR_ANY_REFERENCE) {
        return 0;
    }
    const bb_algorithm *algorithm = NULL;
    for (size_t i = 0; (algorithm = bb_algorithm_at(scenario->problem->id, i)) != NULL; i++) {
        for (size_t j = 0; j < listed->count && algorithm->promise == BB_EXACT; j++) {
            if (bb_algorithm_has_name(algorithm, listed->children[j]->text, NULL)) {
                return i;
            }
        }
    }
    return 0;
}

void judge_open(judge *judge, const scenario *scenario, judge_rules rules) {
    *judge = (struct judge){.scenario = scenario, .rules = rules, .fastest_match_ns = INT64_MAX};
    judge->recording = recording_create(scenario, rules.most_answers);
    for (size_t i = first_reference(scenario); !was_interrupted(); i++) {
        const bb_algorithm *algorithm = bb_algorithm_at(scenario->problem->id, i);
        if (algorithm == NULL || algorithm->promise != BB_EXACT) {
            break;
        }
        judge->fastest_match = judge->reference = make_candidate(algorithm, 0, 1);
        if (try_reference(judge, &judge->reference)) {
            judge->reference_confirmed = i == 0;
            check_facts(judge);
            return;
        }
    }
    judge_close(judge);
}

void judge_close(judge *judge) {
    free(judge->recording);
    judge->recording = NULL;
}

static double seconds_left(const judge *judge, const check_result *result) {
    return judge->rules.row_seconds - result->seconds_spent;
}

static bool run_batch(const judge *judge, check_result *result) {
    const child_result child =
        run_job(batch_job, (job){judge, &result->candidate, false}, &result->batch_run,
                sizeof(timed_run), judge->rules.run_seconds);
    result->seconds_spent += child.seconds;
    return accept_run(judge, result, &child, result->batch_run.status);
}

static bool run_comparison(const judge *judge, check_result *result, bool watching) {
    job_findings found = {0};
    const child_result child = run_job(compare_job, (job){judge, &result->candidate, watching},
                                       &found, sizeof found, seconds_left(judge, result));
    result->findings = found.findings;
    result->seconds_spent += child.seconds;
    return accept_run(judge, result, &child, found.status);
}

static bool run_laws(const judge *judge, check_result *result) {
    const child_result child =
        run_job(laws_job, (job){judge, &result->candidate, true}, &result->broken_laws,
                sizeof(findings), seconds_left(judge, result));
    result->seconds_spent += child.seconds;
    /* Wrong answers that have been found must not turn into a skipped row. */
    return (child.end == CHILD_TIMED_OUT && result->findings.faults > 0) ||
           accept_run(judge, result, &child, BB_OK);
}

static bool examine_unread_batch(const judge *judge, check_result *result) {
    findings *found = &result->findings;
    const findings watched = *found;
    if (!run_comparison(judge, result, false)) {
        return false;
    }
    found->checked = watched.checked;
    found->given = watched.given;
    if (found->faults == 0 && !has_tolerance(result->candidate.tolerance)) {
        add_fault(found, total_ticks(judge->scenario), "two runs gave different answers");
    }
    if (found->faults > 0) {
        const size_t used = strlen(found->first);
        snprintf(found->first + used, NOTE_BYTES - used, " (only when ticks go unread)");
    }
    return true;
}

typedef struct stepped_run {
    bb_status status;
    snapshot answers;
} stepped_run;

/* Steps one tick at a time, and reads only in the first half. Code that needs a read or a call for
 * each tick then ends otherwise than it does in one batch. */
static void stepped_job(const void *context, void *result) {
    const job *job = context;
    const scenario *scenario = job->judge->scenario;
    const uint32_t last = total_ticks(scenario);
    const int64_t last_read = bb_min(last / 2, job->judge->recording->watched);
    stepped_run *run = result;
    bb_simulation *simulation = NULL;
    run->status = start_simulation(scenario, job->candidate, NULL, &simulation);
    while (run->status == BB_OK && bb_tick(simulation) < last) {
        run->status = step_scenario(scenario, simulation, 1);
        const int64_t tick = (int64_t)bb_tick(simulation);
        if (run->status == BB_OK && (tick <= last_read || tick == last)) {
            run->status = take_snapshot(&run->answers, scenario->problem, simulation);
        }
    }
    bb_destroy(simulation);
}

/* A plug-in is held against itself, so this also serves under --laws. Floats may round differently
 * in a batch, so it is left out under a tolerance. `run` compares its timed passes instead. */
static bool check_single_steps(const judge *judge, check_result *result) {
    const candidate *candidate = &result->candidate;
    const uint32_t last = total_ticks(judge->scenario);
    if (external_of(candidate->algorithm) == NULL || is_trace(candidate->algorithm) ||
        !judge->rules.check_laws || candidate->tolerance.units > 0 || last < 2 ||
        result->findings.faults + result->broken_laws.faults > 0) {
        return true;
    }
    stepped_run run = {0};
    const child_result child = run_job(stepped_job, (job){judge, candidate, false}, &run,
                                       sizeof run, seconds_left(judge, result));
    result->seconds_spent += child.seconds;
    /* Every other check has been made, so a lack of time for this one does not skip the row. */
    if (child.end == CHILD_TIMED_OUT) {
        return true;
    }
    if (!accept_run(judge, result, &child, run.status)) {
        return false;
    }
    if (!snapshots_agree(&result->batch_run.answers, &run.answers, candidate)) {
        add_fault(&result->findings, last,
                  "tick %u: single steps, of which the later half went unread, gave other answers "
                  "than one batch",
                  last);
    }
    return true;
}

static void saves_job(const void *context, void *result) {
    const job *job = context;
    job_findings *out = result;
    out->status = check_saving(job->judge, job->candidate, &out->findings);
}

static bool check_saves(const judge *judge, check_result *result) {
    if (!is_asked_to_save(judge, &result->candidate) ||
        result->findings.faults + result->broken_laws.faults > 0) {
        return true;
    }
    job_findings found = {0};
    const child_result child = run_job(saves_job, (job){judge, &result->candidate, true}, &found,
                                       sizeof found, seconds_left(judge, result));
    result->seconds_spent += child.seconds;
    merge_faults(&result->findings, &found.findings);
    /* The answers have been judged, so a lack of time for this check does not skip the row. */
    if (child.end == CHILD_TIMED_OUT) {
        set_verdict(result, VERDICT_PASS, "no time was left to check saving and loading");
        return true;
    }
    return accept_run(judge, result, &child, found.status);
}

static bool gather_findings(const judge *judge, check_result *result) {
    const tolerance tolerance = result->candidate.tolerance;
    if (!run_batch(judge, result) || !run_comparison(judge, result, true)) {
        return false;
    }
    const bool unread_agrees = snapshots_agree(final_snapshot(judge->recording),
                                               &result->batch_run.answers, &result->candidate);
    if (result->findings.faults == 0 && !tolerance.laws && !unread_agrees &&
        !examine_unread_batch(judge, result)) {
        return false;
    }
    /* The laws allow no error, so they are left out under a tolerance unless they were asked for.
     */
    const bool wants_laws = judge->scenario->problem->check_laws != NULL &&
                            (tolerance.laws || (judge->rules.check_laws && tolerance.units == 0));
    return (!wants_laws || run_laws(judge, result)) && check_single_steps(judge, result) &&
           check_saves(judge, result);
}

static void decide_verdict(const judge *judge, check_result *result) {
    const bool exact = result->candidate.algorithm->promise == BB_EXACT;
    const findings *facts = &judge->broken_facts;
    findings *own = &result->findings;
    if (result->candidate.tolerance.laws) {
        merge_faults(own, &result->broken_laws);
    }
    if (own->faults == 0 && result->broken_laws.faults + facts->faults > 0) {
        const uint64_t checked = own->checked;
        *own = result->broken_laws.faults > 0 ? result->broken_laws : *facts;
        own->checked = checked;
    }
    if (own->faults > 0 && exact) {
        set_verdict(result, VERDICT_FAIL, "%s", own->first);
    } else if (facts->faults > 0) {
        /* A broken fact must fail the run even if only flawed algorithms take part. */
        set_verdict(result, VERDICT_FAIL, "%s", facts->first);
    } else if (own->faults > 0) {
        set_verdict(result, VERDICT_FLAWED, "%s", own->first);
    } else if (own->unjudged > 0 && own->checked == 0) {
        set_verdict(result, VERDICT_SKIPPED, NOTHING_JUDGED_NOTE);
    } else if (own->moves > 0 && own->seam_moves == 0 && external_at(0) != NULL) {
        set_verdict(result, VERDICT_PASS,
                    "no body crossed a seam while pressed to a floor, so snags went untested; "
                    "--random 200 tests them");
    }
}

static bool waives_every_law(const problem *problem, const char *allowed) {
    bool all = allowed != NULL;
    for (size_t law = 0; all && law < MAX_LAWS && problem->laws[law] != NULL; law++) {
        all = word_index(allowed, problem->laws[law]) >= 0;
    }
    return all;
}

/* Withdraws a pass that code which does nothing would get too, or says so if that code is right. */
static void require_evidence(const judge *judge, check_result *result) {
    const findings *found = &result->findings;
    if (result->verdict != VERDICT_PASS) {
        return;
    }
    if (waives_every_law(judge->scenario->problem, result->candidate.tolerance.allowed)) {
        set_verdict(result, VERDICT_SKIPPED, "--allow waives every law");
    } else if (found->given == 0 && found->waived > 0) {
        set_verdict(result, VERDICT_SKIPPED, "it gave no answer, and --allow waives that");
    } else if (found->given == 0 && external_of(result->candidate.algorithm) != NULL) {
        set_verdict(result, VERDICT_PASS, "it gave no answer, %s, so this shows little",
                    found->checked == 0 ? "and this world has none"
                                        : "which --laws or --tolerance permits in this world");
    }
}

static void update_fastest_match(judge *judge, const check_result *result) {
    const bb_algorithm *algorithm = result->candidate.algorithm;
    const bool built_in = bb_find_algorithm(algorithm->problem, algorithm->name, NULL) == algorithm;
    if (built_in && !has_tolerance(result->candidate.tolerance) && algorithm->promise == BB_EXACT &&
        result->verdict == VERDICT_PASS && result->batch_run.whole_ns < judge->fastest_match_ns) {
        judge->fastest_match = result->candidate;
        judge->fastest_match_ns = result->batch_run.whole_ns;
    }
}

check_result judge_candidate(judge *judge, const candidate *candidate) {
    check_result result = {.candidate = *candidate, .verdict = VERDICT_PASS};
    result.ran = can_take_part(judge, &result) && gather_findings(judge, &result);
    if (result.ran) {
        decide_verdict(judge, &result);
        require_evidence(judge, &result);
        update_fastest_match(judge, &result);
        judge->reference_confirmed |= result.verdict == VERDICT_PASS &&
                                      !has_tolerance(candidate->tolerance) &&
                                      candidate->algorithm != judge->reference.algorithm;
    }
    note_unclaimed_features(judge, &result);
    return result;
}

bool judge_open_against(judge *judge, const scenario *scenario, const candidate *reference) {
    *judge = (struct judge){.scenario = scenario,
                            .rules = rules_for_validating(0, NULL),
                            .reference = *reference,
                            .fastest_match = *reference};
    judge->rules.in_process = true;
    judge->recording = recording_create(scenario, judge->rules.most_answers);
    return try_reference(judge, reference);
}

void judge_again(const judge *judge, const candidate *candidate) {
    struct judge here = *judge;
    here.rules.in_process = true;
    /* Without --laws, a verdict counts broken laws only if every answer was right. */
    here.rules.check_laws = candidate->tolerance.laws && judge->rules.check_laws;
    check_result result = {.candidate = *candidate};
    gather_findings(&here, &result);
    if (result.findings.faults == 0 && !candidate->tolerance.laws && judge->rules.check_laws) {
        here.rules.check_laws = true;
        gather_findings(&here, &result);
    }
}

void note_if_self_checked(const judge *judge, check_result *result) {
    if (result->verdict == VERDICT_PASS && !judge->reference_confirmed &&
        result->candidate.algorithm == judge->reference.algorithm) {
        set_verdict(result, VERDICT_PASS,
                    "checked only against itself, since nothing plainer fits the time limit");
    }
}

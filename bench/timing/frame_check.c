#include "timing/frame_check.h"

#include "check/external_algorithm.h"

typedef struct frames_job {
    const scenario *scenario;
    const candidate *candidate;
    frame_mode mode;
} frames_job;

static void frames_in_child(const void *context, void *result) {
    const frames_job *job = context;
    frame_loop loop = open_frame_loop(job->scenario, job->mode);
    *(timed_run *)result = time_frames(&loop, job->candidate, RUN_PLAIN);
    close_frame_loop(&loop);
}

child_result run_frames_in_child(const scenario *scenario, const candidate *candidate,
                                 double seconds, timed_run *run) {
    return run_in_child(frames_in_child, &(frames_job){scenario, candidate, FRAMES_TIMED}, run,
                        sizeof *run, seconds);
}

void fail_timed_row(check_result *result, const char *note) {
    if (result->verdict != VERDICT_FAIL) {
        result->findings.faults++;
        set_verdict(result, VERDICT_FAIL, "%s", note);
    }
}

/* A built-in algorithm whose frames are run only if they are needed, and then only once. */
typedef struct witness {
    candidate candidate;
    bool tried;
    uint64_t digest; /* 0 if it did not finish */
} witness;

static uint64_t digest_of(const judge *judge, witness *witness) {
    if (!witness->tried && check_supported(judge->scenario, &witness->candidate, &(error){0})) {
        timed_run run = {0};
        const child_result child = run_frames_in_child(judge->scenario, &witness->candidate,
                                                       2 * judge->rules.run_seconds, &run);
        witness->digest =
            child.end == CHILD_FINISHED && run.status == BB_OK ? run.frames.digest : 0;
    }
    witness->tried = true;
    return witness->digest;
}

static bool must_be_exact(const timed_frames *frames) {
    const candidate *candidate = &frames->result->candidate;
    return frames->digest != 0 && frames->result->verdict == VERDICT_PASS &&
           candidate->algorithm->promise == BB_EXACT && !has_tolerance(candidate->tolerance);
}

static bool matches_another_built_in(const timed_frames *own, const timed_frames *all,
                                     size_t count) {
    for (const timed_frames *other = all; other < all + count; other++) {
        const bb_algorithm *algorithm = other->result->candidate.algorithm;
        if (algorithm != own->result->candidate.algorithm && external_of(algorithm) == NULL &&
            other->digest == own->digest) {
            return true;
        }
    }
    return false;
}

/* Returns the algorithm that shows the frames to be wrong, or NULL. The reference may be very slow,
 * so the most tuned algorithm is asked first. */
static const witness *find_objection(const judge *judge, const timed_frames *own, witness *tuned,
                                     witness *reference) {
    const bool ask_tuned =
        reference->digest == 0 && tuned->candidate.algorithm != own->result->candidate.algorithm;
    const uint64_t tuned_digest = ask_tuned ? digest_of(judge, tuned) : 0;
    if (tuned_digest == own->digest) {
        return NULL;
    }
    if (digest_of(judge, reference) != 0) {
        return reference->digest == own->digest ? NULL : reference;
    }
    return tuned_digest != 0 ? tuned : NULL;
}

/* An external algorithm that need not match the reference must still match itself. The judge has
 * seen only its reads of the whole world, and never one of a screen. */
static void check_screen(const judge *judge, const timed_frames *own) {
    const candidate *candidate = &own->result->candidate;
    if (judge->scenario->problem->screen == NULL || own->digest == 0 ||
        external_of(candidate->algorithm) == NULL) {
        return;
    }
    timed_run run = {0};
    const child_result child =
        run_in_child(frames_in_child, &(frames_job){judge->scenario, candidate, FRAMES_READ_WHOLE},
                     &run, sizeof run, judge->rules.row_seconds);
    if (child.end == CHILD_FINISHED && run.status == BB_OK && run.frames.digest != own->digest) {
        fail_timed_row(own->result,
                       "its timed frames read a screen that differs from its whole world");
    }
}

void check_timed_frames(const judge *judge, const timed_frames *all, size_t count) {
    witness reference = {.candidate = judge->reference};
    witness tuned = {.candidate = most_tuned_candidate(judge->scenario->problem->id, 1)};
    for (const timed_frames *next = all; next < all + count; next++) {
        if (next->digest != 0 && next->result->candidate.algorithm == judge->reference.algorithm) {
            reference = (witness){judge->reference, true, next->digest};
        }
    }
    for (const timed_frames *next = all; next < all + count; next++) {
        if (!must_be_exact(next)) {
            check_screen(judge, next);
            continue;
        }
        if (reference.digest == 0 && matches_another_built_in(next, all, count)) {
            continue;
        }
        const witness *objection = find_objection(judge, next, &tuned, &reference);
        if (objection != NULL) {
            char note[NOTE_BYTES];
            snprintf(note, sizeof note, "its timed frames read other answers than those of %s",
                     objection->candidate.name);
            fail_timed_row(next->result, note);
        }
    }
}

#include "random/failing_case.h"

#include "random/shrink.h"
#include "util/console.h"
#include "util/file.h"
#include "yaml/text.h"

#include <errno.h>
#include <inttypes.h>
#include <unistd.h>

enum {
    SHRINKING_TIMEOUTS = 10, /* how long shrinking may take */
    /* Each offer that still hangs takes all the time that it is given, so it gets this share. */
    HANG_SHARE_OF_TIMEOUT = 60,
};

typedef struct search {
    const problem_table *problems;
    const candidate *candidate;
    const failure *original;
    double seconds;
    uint64_t offers;
} search;

/* A body that goes through a wall must not shrink to one whose `t` is a little off. */
static bool keeps_worst_fault(const findings *original, const findings *smaller) {
    static const fault_kind worst_first[] = {FAULT_PASSED_THROUGH, FAULT_MISSED, FAULT_LATE_HIT,
                                             FAULT_FALSE_HIT};
    for (size_t i = 0; i < COUNT_OF(worst_first); i++) {
        if (original->kinds[worst_first[i]] > 0) {
            return smaller->kinds[worst_first[i]] > 0;
        }
    }
    return true;
}

static bool fails_the_same_way(void *context, const node *world) {
    search *self = context;
    show_progress("%s: shrinking, try %" PRIu64, self->candidate->name, ++self->offers);
    const failure smaller = attempt_world(self->problems, world, self->candidate, self->seconds);
    return smaller.kind == self->original->kind &&
           keeps_worst_fault(&self->original->findings, &smaller.findings);
}

static const node *shrink(const campaign *campaign, const candidate *candidate, const node *world,
                          arena *arena, specimen *specimen) {
    search search = {campaign->problems, candidate, &specimen->failure, campaign->timeout, 0};
    search.seconds /= specimen->failure.kind == FAILURE_HUNG ? HANG_SHARE_OF_TIMEOUT : 1;
    const double seconds = campaign->timeout * SHRINKING_TIMEOUTS / 2;
    const node *fewer =
        shrink_world(arena, world, SHRINK_BY_DROPPING, fails_the_same_way, &search, seconds);
    const node *smallest =
        shrink_world(arena, fewer, SHRINK_FULLY, fails_the_same_way, &search, seconds);
    /* The hurried tries may have shrunk a hang to mere slowness, or the failure may come and go. */
    const node *const choices[] = {smallest, fewer, world};
    for (size_t i = 0; i < COUNT_OF(choices); i++) {
        const failure confirmed =
            attempt_world(campaign->problems, choices[i], candidate, campaign->timeout);
        if (confirmed.kind != FAILURE_NONE) {
            specimen->failure = confirmed;
            specimen->repeats = true;
            return choices[i];
        }
    }
    return world;
}

void shrink_failure(const campaign *campaign, const standing *standing, specimen *specimen) {
    specimen->failure = standing->failure;
    sweep sweep;
    scenario scenario;
    error refusal = {0};
    if (build_random_world(campaign, standing->failing_world, &sweep, &scenario, &refusal)) {
        const node *world =
            shrink(campaign, &standing->candidate, scenario.root, &scenario.arena, specimen);
        text_format(&specimen->yaml,
                    "# Where does %s go wrong? From random world %" PRIu64 " of seed %" PRIu64
                    ".\n",
                    standing->candidate.name, standing->failing_world, campaign->seed);
        write_yaml(&specimen->yaml, world);
    }
    scenario_free(&scenario);
    sweep_free(&sweep);
}

static bool holds_the_same(const char *path, const text *contents) {
    text held = {0};
    error unreadable = {0};
    const bool same = !is_device_or_pipe(path) &&
                      read_file(path, contents->length, &held, &unreadable) &&
                      strcmp(text_string(&held), text_string(contents)) == 0;
    text_free(&held);
    return same;
}

/* False if the name is taken by another file. Shards save side by side, so the file is claimed in
 * the same call that makes it. */
static bool save_unless_taken(const char *path, const text *contents, error *error) {
    FILE *file = fopen(path, "wbx");
    if (file == NULL && errno == EEXIST) {
        return holds_the_same(path, contents);
    }
    const bool written = file != NULL && fputs(text_string(contents), file) >= 0;
    if (file == NULL || fclose(file) != 0 || !written) {
        fail_at(error, whole_file(path), "cannot write: %s", strerror(errno));
        if (file != NULL) {
            unlink(path);
        }
    }
    return true;
}

bool save_specimen(specimen *specimen, const char *directory, const candidate *candidate,
                   error *error) {
    text *path = &specimen->path;
    bool done = !make_directories(directory, error);
    for (uint64_t number = 1; !done; number++) {
        text_clear(path);
        text_format(path, "%s%s%s%s-%s", directory[0] == '-' ? "./" : "", directory,
                    ends_with(directory, "/") ? "" : "/",
                    bb_problem_name(candidate->algorithm->problem), candidate->name);
        if (number > 1) {
            text_format(path, "-%" PRIu64, number);
        }
        text_add(path, ".yaml");
        done = save_unless_taken(text_string(path), &specimen->yaml, error);
    }
    if (failed(error)) {
        text_clear(path);
    }
    return !failed(error);
}

void specimen_free(specimen *specimen) {
    text_free(&specimen->yaml);
    text_free(&specimen->path);
}

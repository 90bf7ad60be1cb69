#include "random/failing_case.h"

#include "random/listed_world.h"
#include "random/shrink.h"
#include "util/console.h"
#include "util/file.h"
#include "yaml/text.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <unistd.h>

enum {
    SHRINKING_TIMEOUTS = 10, /* how long shrinking may take */
    /* A try that still hangs uses all its time, so it gets the timeout divided by this. */
    HANG_SHARE_OF_TIMEOUT = 60,
    FIRST_BODIES_TRIED = 64,
};

typedef struct search {
    const problem_table *problems;
    const candidate *candidate;
    const failure *original;
    double seconds;
    uint64_t tries;
} search;

/* A body that goes through a wall must not shrink to one whose `t` is a little off. */
static bool keeps_worst_fault(const findings *original, const findings *smaller) {
    static const fault_kind worst_first[] = {FAULT_PASSED_THROUGH, FAULT_MISSED, FAULT_LATE_HIT,
                                             FAULT_FALSE_HIT};
    for (size_t law = 0; law < MAX_LAWS; law++) {
        if (original->by_law[law] > 0) {
            return smaller->by_law[law] > 0;
        }
    }
    for (size_t i = 0; i < COUNT_OF(worst_first); i++) {
        if (original->kinds[worst_first[i]] > 0) {
            return smaller->kinds[worst_first[i]] > 0;
        }
    }
    return true;
}

static bool fails_the_same_way(void *context, const node *world) {
    search *self = context;
    show_progress("%s: shrinking, try %" PRIu64, self->candidate->name, ++self->tries);
    const failure smaller = attempt_world(self->problems, world, self->candidate, self->seconds);
    return smaller.kind == self->original->kind &&
           keeps_worst_fault(&self->original->findings, &smaller.findings);
}

static const node *shrink(const random_plan *plan, const candidate *candidate, const node *world,
                          arena *arena, failing_case *found) {
    search search = {plan->problems, candidate, &found->failure, plan->timeout, 0};
    search.seconds /= found->failure.kind == FAILURE_HUNG ? HANG_SHARE_OF_TIMEOUT : 1;
    /* If the world does not fail when it runs alone, there is no time for any smaller one. */
    const double seconds =
        fails_the_same_way(&search, world) ? plan->timeout * SHRINKING_TIMEOUTS / 2 : 0;
    const node *fewer =
        shrink_world(arena, world, SHRINK_BY_DROPPING, fails_the_same_way, &search, seconds);
    const node *smallest =
        shrink_world(arena, fewer, SHRINK_FULLY, fails_the_same_way, &search, seconds);
    /* The short timeout may have shrunk a hang to mere slowness, or the failure may come and go. */
    const node *const choices[] = {smallest, fewer, world};
    for (size_t i = 0; i < COUNT_OF(choices); i++) {
        const failure confirmed =
            attempt_world(plan->problems, choices[i], candidate, plan->timeout);
        if (confirmed.kind != FAILURE_NONE) {
            found->failure = confirmed;
            found->repeats = true;
            return choices[i];
        }
    }
    return world;
}

void shrink_failure(const random_plan *plan, const outcome *outcome, failing_case *found) {
    found->failure = outcome->failure;
    found->kept_whole = plan->keeps_whole;
    sweep sweep;
    scenario scenario;
    error refusal = {0};
    if (build_random_world(plan, &outcome->candidate, outcome->failing_world, &sweep, &scenario,
                           &refusal)) {
        const node *world = plan->keeps_whole ? scenario.root
                                              : shrink(plan, &outcome->candidate, scenario.root,
                                                       &scenario.arena, found);
        text_format(&found->yaml,
                    "# Where does %s go wrong? From random world %" PRIu64 " of seed %" PRIu64
                    ".\n",
                    outcome->candidate.name, outcome->failing_world, plan->seed);
        write_yaml(&found->yaml, world);
    }
    scenario_free(&scenario);
    sweep_free(&sweep);
}

/* Most faults of a large scenario show among its first few bodies, which are far quicker to try. */
static const node *listed_failing_world(search *search, const scenario *scenario, arena *arena) {
    const node *bare = bare_world(arena, scenario);
    for (size_t most = FIRST_BODIES_TRIED; !was_interrupted(); most *= 8) {
        const node *with_bodies = with_listed_bodies(arena, scenario, bare, most);
        if (fails_the_same_way(search, with_bodies)) {
            const node *with_tiles = with_listed_tiles(arena, scenario, with_bodies);
            return fails_the_same_way(search, with_tiles) ? with_tiles : with_bodies;
        }
        if (most >= scenario->body_count) {
            break;
        }
    }
    return bare;
}

void shrink_scenario_failure(const scenario *scenario, const outcome *outcome, double timeout,
                             failing_case *found) {
    const random_plan plan = {.problems = scenario->problems, .timeout = timeout};
    search search = {plan.problems, &outcome->candidate, &outcome->failure, timeout, 0};
    arena arena = {0};
    found->failure = outcome->failure;
    const node *world = shrink(&plan, &outcome->candidate,
                               listed_failing_world(&search, scenario, &arena), &arena, found);
    text_format(&found->yaml, "# Where does %s go wrong? From ", outcome->candidate.name);
    text_add_printable(&found->yaml, scenario->name);
    text_add(&found->yaml, ".\n");
    write_yaml(&found->yaml, world);
    arena_free(&arena);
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

/* Returns false if another file has the name. Shards save side by side, so the name is claimed by
 * the same call that makes the file. */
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

bool save_failing_case(failing_case *found, const char *directory, const candidate *candidate,
                       error *error) {
    text *path = &found->path;
    bool done = !make_directories(directory, error);
    for (uint64_t number = 1; !done; number++) {
        text_clear(path);
        text_format(path, "%s%s%s%s-%s", directory[0] == '-' ? "./" : "", directory,
                    ends_with(directory, "/") ? "" : "/",
                    bb_problem_name(candidate->algorithm->problem), candidate->name);
        /* A program's name may be any text. */
        for (char *next = path->bytes + path->length - strlen(candidate->name); *next != '\0';
             next++) {
            *next =
                isalnum((unsigned char)*next) || strchr("-+.", *next) != NULL ? *next : (char)'_';
        }
        if (number > 1) {
            text_format(path, "-%" PRIu64, number);
        }
        text_add(path, ".yaml");
        done = save_unless_taken(text_string(path), &found->yaml, error);
    }
    if (failed(error)) {
        text_clear(path);
    }
    return !failed(error);
}

void failing_case_free(failing_case *found) {
    text_free(&found->yaml);
    text_free(&found->path);
}

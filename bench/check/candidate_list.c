#include "check/candidate_list.h"

#include "check/external_algorithm.h"
#include "util/words.h"
#include "yaml/fields.h"

/* The built-in algorithms come first, then the peers, then the external ones. */
static const bb_algorithm *listed_algorithm_at(const problem *problem, size_t index) {
    for (size_t i = 0; bb_algorithm_at(problem->id, i) != NULL; i++) {
        if (index-- == 0) {
            return bb_algorithm_at(problem->id, i);
        }
    }
    for (size_t i = 0; problem->peers != NULL && problem->peers[i] != NULL; i++) {
        if (index-- == 0) {
            return problem->peers[i];
        }
    }
    for (size_t i = 0; external_at(i) != NULL; i++) {
        if (external_at(i)->algorithm.problem == problem->id && index-- == 0) {
            return &external_at(i)->algorithm;
        }
    }
    return NULL;
}

const bb_algorithm *known_algorithm_at(const problem *problem, size_t index) {
    for (bb_promise promise = BB_EXACT; promise <= BB_FLAWED; promise++) {
        const bb_algorithm *algorithm = NULL;
        for (size_t i = 0; (algorithm = listed_algorithm_at(problem, i)) != NULL; i++) {
            if (algorithm->promise == promise && index-- == 0) {
                return algorithm;
            }
        }
    }
    return NULL;
}

static candidate make_loadable_candidate(const bb_algorithm *algorithm, uint32_t parameter,
                                         uint32_t threads) {
    candidate made = make_candidate(algorithm, parameter, threads);
    made.load = load_algorithm;
    return made;
}

bool find_candidate(const problem *problem, const char *name, uint32_t threads, candidate *found) {
    const bb_algorithm *algorithm = NULL;
    for (size_t i = 0; (algorithm = known_algorithm_at(problem, i)) != NULL; i++) {
        uint32_t parameter = 0;
        if (bb_algorithm_has_name(algorithm, name, &parameter)) {
            *found = make_loadable_candidate(algorithm, parameter, threads);
            return true;
        }
    }
    return false;
}

bool is_known_algorithm(const problem_table *problems, const char *name) {
    bool found = false;
    for (size_t i = 0; i < BB_PROBLEM_COUNT; i++) {
        found |= find_candidate(problems->by_id[i], name, 1, &(candidate){0});
    }
    return found;
}

static bool check_algorithm_name(const problem *const *problems, size_t problem_count,
                                 const char *name, place place, error *error) {
    text names = {0};
    bool found = failed(error);
    /* The name may be one that a broken plug-in never got to give. */
    for (size_t i = 0; external_at(i) != NULL; i++) {
        found |= external_at(i)->defect != NULL;
    }
    bool missing_peer = false;
    for (size_t i = 0; i < problem_count; i++) {
        found |= find_candidate(problems[i], name, 1, &(candidate){0});
        missing_peer |= word_index(problems[i]->peer_names, name) >= 0;
        for (size_t j = 0; known_algorithm_at(problems[i], j) != NULL; j++) {
            text_format(&names, " %s", known_algorithm_at(problems[i], j)->name);
        }
    }
    if (!found && missing_peer) {
        fail_at(error, place, "`%s` is not in this build; see `beltbench list`", name);
    } else if (!found) {
        fail_at(error, place, "%s has no algorithm `%.60s`",
                problem_count == 1 ? bb_problem_name(problems[0]->id) : "this suite", name);
        suggest_word(error, text_string(&names), name);
    }
    text_free(&names);
    return !failed(error);
}

/* Without this check, a pass by the built-ins would look like a pass by the plug-in. */
static bool check_externals_have_work(const problem *const *problems, size_t problem_count,
                                      error *error) {
    bool has_work = external_at(0) == NULL;
    for (size_t i = 0; external_at(i) != NULL; i++) {
        for (size_t j = 0; j < problem_count; j++) {
            has_work |= external_at(i)->algorithm.problem == problems[j]->id;
        }
    }
    return has_work ||
           fail(error, "the plug-in's `%s` is for %s, and nothing here is",
                external_at(0)->algorithm.name, bb_problem_name(external_at(0)->algorithm.problem));
}

bool check_algorithm_names(const problem *const *problems, size_t problem_count, const char *names,
                           error *error) {
    for (word name; next_word(&names, &name);) {
        check_algorithm_name(problems, problem_count, name.text, (place){0}, error);
    }
    return !failed(error) && check_externals_have_work(problems, problem_count, error);
}

static void add_candidate(candidate_list *candidates, candidate next, error *error) {
    size_t position = 0;
    for (size_t i = 0; i < candidates->count; i++) {
        if (strcmp(candidates->items[i].name, next.name) == 0) {
            return;
        }
        position += candidates->items[i].algorithm->promise <= next.algorithm->promise;
    }
    if (candidates->count == MAX_CANDIDATES) {
        fail(error, "at most %d algorithms can take part", MAX_CANDIDATES);
        return;
    }
    memmove(&candidates->items[position + 1], &candidates->items[position],
            (candidates->count++ - position) * sizeof next);
    candidates->items[position] = next;
}

static void add_by_name(candidate_list *candidates, const problem *problem, const char *name,
                        uint32_t threads, error *error) {
    candidate found;
    if (find_candidate(problem, name, threads, &found)) {
        add_candidate(candidates, found, error);
    }
}

/* A peer that this build lacks is left out, so that the scenario still runs. */
static void add_listed(candidate_list *candidates, const problem *problem, const node *list,
                       uint32_t threads, error *error) {
    if (as_list(error, list) == 0) {
        fail_at(error, list->place, "`algorithms` names none, so nothing would be checked");
    }
    for (size_t i = 0; i < list->count; i++) {
        const char *name = as_text(error, list->children[i], "");
        if (word_index(problem->peer_names, name) < 0) {
            check_algorithm_name(&problem, 1, name, list->children[i]->place, error);
        }
        add_by_name(candidates, problem, name, threads, error);
    }
}

/* The user asked for the external algorithms, so they join every scenario. If `-a` has `named` some
 * algorithms, broken plug-ins are added to those. So are traces and programs, unless it
 * has chosen among them. */
static void add_externals(candidate_list *candidates, const problem *problem, bool named,
                          uint32_t threads, error *error) {
    const external_algorithm *next = NULL;
    bool alone = false;
    bool chose_trace = false;
    for (size_t i = 0; i < candidates->count; i++) {
        chose_trace |= is_trace(candidates->items[i].algorithm);
    }
    for (size_t i = 0; (next = external_at(i)) != NULL; i++) {
        if (next->algorithm.problem == problem->id &&
            (!named || next->defect != NULL || (next->is_trace && !chose_trace))) {
            add_candidate(candidates, make_loadable_candidate(&next->algorithm, 0, threads), error);
            alone |= next->judged_alone;
        }
    }
    if (alone && !named) {
        keep_only_externals(candidates);
    }
}

bool keep_only_externals(candidate_list *candidates) {
    size_t kept = 0;
    for (size_t i = 0; i < candidates->count; i++) {
        if (external_of(candidates->items[i].algorithm) != NULL) {
            candidates->items[kept++] = candidates->items[i];
        }
    }
    candidates->count = kept > 0 ? kept : candidates->count;
    return kept > 0;
}

bool choose_candidates(const problem *problem, const node *listed, const char *names,
                       uint32_t threads, candidate_list *candidates, error *error) {
    candidates->count = 0;
    if (listed != NULL) {
        add_listed(candidates, problem, listed, threads, error);
    } else {
        for (size_t i = 0; known_algorithm_at(problem, i) != NULL; i++) {
            add_candidate(candidates,
                          make_loadable_candidate(known_algorithm_at(problem, i), 0, threads),
                          error);
        }
    }
    if (names != NULL) {
        candidates->count = 0;
        word name;
        for (const char *rest = names; next_word(&rest, &name);) {
            add_by_name(candidates, problem, name.text, threads, error);
        }
    }
    add_externals(candidates, problem, names != NULL, threads, error);
    return !failed(error);
}

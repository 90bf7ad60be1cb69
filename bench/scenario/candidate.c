#include "scenario/candidate.h"

#include <stdio.h>

candidate make_candidate(const bb_algorithm *algorithm, uint32_t parameter, uint32_t threads) {
    candidate made = {.algorithm = algorithm,
                      .parameter = parameter != 0 ? parameter : algorithm->default_parameter,
                      .threads = algorithm->threaded ? threads : 1};
    if (algorithm->default_parameter != 0) {
        snprintf(made.name, sizeof made.name, "%.*s%u", (int)strlen(algorithm->name) - 1,
                 algorithm->name, made.parameter);
    } else {
        snprintf(made.name, sizeof made.name, "%s", algorithm->name);
    }
    return made;
}

candidate most_tuned_candidate(bb_problem problem, uint32_t threads) {
    const bb_algorithm *chosen = bb_algorithm_at(problem, 0);
    const bb_algorithm *next = NULL;
    for (size_t i = 1; (next = bb_algorithm_at(problem, i)) != NULL; i++) {
        chosen = next->promise == BB_EXACT ? next : chosen;
    }
    return make_candidate(chosen, 0, threads);
}

bb_options candidate_options(const candidate *candidate) {
    bb_options options = bb_default_options();
    options.parameter = candidate->parameter;
    options.threads = candidate->threads;
    return options;
}

bb_status start_simulation(const scenario *scenario, const candidate *candidate,
                           const bb_options *options, bb_simulation **simulation) {
    if (candidate->load != NULL) {
        candidate->load(candidate->algorithm);
    }
    const bb_options own = candidate_options(candidate);
    return bb_create_unchecked(candidate->algorithm, &scenario->world, options ? options : &own,
                               simulation);
}

bool check_supported(const scenario *scenario, const candidate *candidate, error *error) {
    if (lacks_calls(scenario, candidate)) {
        return fail(error, "%s does not support `calls`", candidate->name);
    }
    const uint32_t lacking = scenario->features & ~candidate->algorithm->features;
    return lacking == 0 || fail(error, "%s does not support %s", candidate->name,
                                bb_feature_name((bb_feature)(lacking & -lacking)));
}

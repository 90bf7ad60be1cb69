#include "judge/entrant.h"

#include "judge/guest.h"

#include <stdio.h>

entrant make_entrant(const bb_algorithm *algorithm, uint32_t parameter, uint32_t threads) {
    entrant made = {.algorithm = algorithm,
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

entrant most_tuned_entrant(bb_problem problem, uint32_t threads) {
    const bb_algorithm *chosen = bb_algorithm_at(problem, 0);
    const bb_algorithm *next = NULL;
    for (size_t i = 1; (next = bb_algorithm_at(problem, i)) != NULL; i++) {
        chosen = next->promise == BB_EXACT ? next : chosen;
    }
    return make_entrant(chosen, 0, threads);
}

bb_options entrant_options(const entrant *entrant) {
    bb_options options = bb_default_options();
    options.parameter = entrant->parameter;
    options.threads = entrant->threads;
    return options;
}

bb_status start_simulation(const scenario *scenario, const entrant *entrant,
                           const bb_options *options, bb_simulation **simulation) {
    wake_algorithm(entrant->algorithm);
    const bb_options own = entrant_options(entrant);
    return bb_create_unchecked(entrant->algorithm, &scenario->world, options ? options : &own,
                               simulation);
}

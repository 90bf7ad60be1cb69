/* Problems, algorithms, features and statuses by name. */
#include "base/problem.h"

const bb_problem_info *bb_problem_info_of(bb_problem problem) {
    static const bb_problem_info *const info[BB_PROBLEM_COUNT] = {
        [BB_LOOKUP] = &bb_lookup_info,       [BB_PAIRS] = &bb_pairs_info,
        [BB_TUNNEL] = &bb_tunnel_info,       [BB_SHAPES] = &bb_shapes_info,
        [BB_TRANSPORT] = &bb_transport_info, [BB_PLAY] = &bb_play_info,
    };
    return (uint32_t)problem < BB_PROBLEM_COUNT ? info[problem] : NULL;
}

const char *bb_problem_name(bb_problem problem) {
    const bb_problem_info *info = bb_problem_info_of(problem);
    return info != NULL ? info->name : "unknown";
}

size_t bb_record_size(bb_problem problem) {
    const bb_problem_info *info = bb_problem_info_of(problem);
    return info != NULL ? info->record_size : 0;
}

const bb_algorithm *bb_algorithm_at(bb_problem problem, size_t index) {
    const bb_problem_info *info = bb_problem_info_of(problem);
    for (size_t i = 0; info != NULL && info->algorithms[i] != NULL; i++) {
        if (i == index) {
            return info->algorithms[i];
        }
    }
    return NULL;
}

/* Returns 0 unless `digits` is a plain number in 1..BB_MAX_PARAMETER. */
static uint32_t parse_parameter(const char *digits) {
    uint32_t value = 0;
    for (const char *next = digits; *next != '\0'; next++) {
        if (*next < '0' || *next > '9' || value > BB_MAX_PARAMETER) {
            return 0;
        }
        value = value * 10 + (uint32_t)(*next - '0');
    }
    return digits[0] != '0' && value <= BB_MAX_PARAMETER ? value : 0;
}

bool bb_algorithm_has_name(const bb_algorithm *algorithm, const char *name, uint32_t *parameter) {
    uint32_t value = algorithm->default_parameter;
    if (strcmp(algorithm->name, name) != 0) {
        const size_t stem = strlen(algorithm->name) - 1;
        if (value == 0 || strncmp(algorithm->name, name, stem) != 0) {
            return false;
        }
        value = parse_parameter(name + stem);
        if (value == 0) {
            return false;
        }
    }
    if (parameter != NULL) {
        *parameter = value;
    }
    return true;
}

const bb_algorithm *bb_find_algorithm(bb_problem problem, const char *name, uint32_t *parameter) {
    for (size_t i = 0;; i++) {
        const bb_algorithm *algorithm = bb_algorithm_at(problem, i);
        if (algorithm == NULL || bb_algorithm_has_name(algorithm, name, parameter)) {
            return algorithm;
        }
    }
}

const char *bb_feature_name(bb_feature feature) {
    static const char *const names[] = {
        "negative-coordinates",
        "any-body-size",
        "layers",
        "bounce",
        "edits",
        "two-lanes",
        "mixed-speeds",
        "curves",
        "loops",
        "side-loads",
        "undergrounds",
        "splitters",
        "buildings",
        "body-changes",
        "tile-changes",
        "slopes",
        "ledges",
        "swept",
        "arms",
        "saves",
    };
    for (size_t bit = 0; bit < sizeof names / sizeof names[0]; bit++) {
        if ((uint32_t)feature == 1U << bit) {
            return names[bit];
        }
    }
    return NULL;
}

const char *bb_status_text(bb_status status) {
    switch (status) {
    case BB_OK:
        return "ok";
    case BB_OUT_OF_MEMORY:
        return "out of memory";
    case BB_BAD_INPUT:
        return "bad input";
    case BB_UNSUPPORTED:
        return "not supported by this algorithm";
    case BB_BLOCKED:
        return "blocked";
    }
    return "unknown status";
}

#include "check/external_algorithm.h"

/* The command line names them once, for the whole process and its children. */
static external_algorithm *externals[MAX_EXTERNALS];
static size_t external_count;

bool add_external(external_algorithm *external, error *error) {
    if (external_count == MAX_EXTERNALS) {
        return fail(error, "there are too many plug-in algorithms and programs");
    }
    externals[external_count++] = external;
    return true;
}

void clear_externals(void) {
    external_count = 0;
}

const external_algorithm *external_at(size_t index) {
    return index < external_count ? externals[index] : NULL;
}

external_algorithm *external_of(const bb_algorithm *algorithm) {
    for (size_t i = 0; i < external_count; i++) {
        if (&externals[i]->algorithm == algorithm) {
            return externals[i];
        }
    }
    return NULL;
}

uint32_t lacking_features(const scenario *scenario, const bb_algorithm *algorithm) {
    const external_algorithm *external = external_of(algorithm);
    const uint32_t declined =
        external != NULL && external->declined != NULL ? *external->declined : 0;
    return scenario->features & (~algorithm->features | declined);
}

bool prepare_answers(const scenario *scenario, const candidate *candidate, double seconds,
                     error *error) {
    const external_algorithm *external = external_of(candidate->algorithm);
    if (external == NULL || external->prepare == NULL) {
        return true;
    }
    if (lacks_calls(scenario, candidate)) {
        return check_supported(scenario, candidate, error);
    }
    if (lacking_features(scenario, candidate->algorithm) == 0) {
        const child_result child = external->prepare(external, scenario, seconds);
        if (child.end != CHILD_FINISHED) {
            return fail(error, "%s: %s", candidate->name,
                        child.end == CHILD_FAILED ? child.reason : "no answer within --timeout");
        }
    }
    const uint32_t lacking = lacking_features(scenario, candidate->algorithm);
    return lacking == 0 || fail(error, "%s does not support %s", candidate->name,
                                bb_feature_name((bb_feature)(lacking & -lacking)));
}

void load_algorithm(const bb_algorithm *algorithm) {
    external_algorithm *external = external_of(algorithm);
    if (external != NULL && external->load != NULL) {
        external->load(external);
    }
}

#include "check/external_algorithm.h"

/* The command line names them once, for the whole process and its children. */
static external_algorithm *externals[MAX_EXTERNALS];
static size_t external_count;

bool add_external(external_algorithm *external, error *error) {
    if (external_count == MAX_EXTERNALS) {
        return fail(error, "plug-ins can bring at most %d algorithms", MAX_EXTERNALS);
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

void load_algorithm(const bb_algorithm *algorithm) {
    external_algorithm *external = external_of(algorithm);
    if (external != NULL && external->load != NULL) {
        external->load(external);
    }
}

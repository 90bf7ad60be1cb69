#include "base/rules.h"

static const bb_algorithm *const algorithms[] = {NULL};

const bb_rules bb_pairs_rules = {
    .name = "pairs",
    .algorithms = algorithms,
};

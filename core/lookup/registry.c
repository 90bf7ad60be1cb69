#include "base/rules.h"

static const bb_algorithm *const algorithms[] = {NULL};

const bb_rules bb_lookup_rules = {
    .name = "lookup",
    .algorithms = algorithms,
};

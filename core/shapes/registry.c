#include "base/rules.h"

static const bb_algorithm *const algorithms[] = {NULL};

const bb_rules bb_shapes_rules = {
    .name = "shapes",
    .algorithms = algorithms,
};

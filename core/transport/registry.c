#include "base/rules.h"

static const bb_algorithm *const algorithms[] = {NULL};

const bb_rules bb_transport_rules = {
    .name = "transport",
    .algorithms = algorithms,
};

#include "base/rules.h"

static const bb_algorithm *const algorithms[] = {NULL};

const bb_rules bb_tunnel_rules = {
    .name = "tunnel",
    .algorithms = algorithms,
};

#include "base/rules.h"
#include "lookup/algorithms.h"

#include <beltbench/lookup.h>

static const bb_algorithm *const algorithms[] = {
    &bb_lookup_naive,
    NULL,
};

const bb_rules bb_lookup_rules = {
    .name = "lookup",
    .record_size = sizeof(bb_lookup_answer),
    .algorithms = algorithms,
    .tile_types = BB_TYPE_BIT(BB_TILE_BELT),
};

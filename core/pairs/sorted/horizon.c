#include "pairs/sorted/horizon.h"

#include "internal/geometry.h"

enum {
    SEARCHES_AFTER_FAILED_TRIAL = 4,
    SEARCHES_AFTER_COLLAPSE = 16,
};

bb_horizon bb_start_horizon(int64_t guess, uint32_t most_ticks) {
    const uint32_t ticks = (uint32_t)bb_min(bb_max(guess, 1), most_ticks);
    return (bb_horizon){.ticks = ticks, .most_ticks = most_ticks, .settled_ticks = ticks};
}

static void start_trial(bb_horizon *horizon) {
    const uint32_t settled = horizon->settled_ticks;
    if (settled == 1 || settled == horizon->most_ticks) {
        horizon->try_shorter = settled > 1;
    }
    const uint32_t ticks = horizon->try_shorter ? settled * 2 / 3 : (settled * 3 + 1) / 2;
    horizon->ticks = (uint32_t)bb_min(ticks, horizon->most_ticks);
}

void bb_adapt_horizon(bb_horizon *horizon, uint64_t cost) {
    if (horizon->ticks != horizon->settled_ticks && cost >= horizon->settled_cost) {
        horizon->ticks = horizon->settled_ticks;
        horizon->try_shorter = !horizon->try_shorter;
        horizon->searches_until_trial = SEARCHES_AFTER_FAILED_TRIAL;
        return;
    }
    horizon->settled_ticks = horizon->ticks;
    horizon->settled_cost = cost;
    if (horizon->searches_until_trial > 0) {
        horizon->searches_until_trial--;
    } else {
        start_trial(horizon);
    }
}

void bb_collapse_horizon(bb_horizon *horizon) {
    *horizon = bb_start_horizon(1, horizon->most_ticks);
    horizon->searches_until_trial = SEARCHES_AFTER_COLLAPSE;
}

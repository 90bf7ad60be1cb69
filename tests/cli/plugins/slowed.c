/* Lookup's keyed-grid, which after each batch of ticks idles for a further share of the time that
 * it took. bench/noise.sh times it, to see whether `compare` notices. The share comes from the
 * environment, as SLOWER_PERCENT, because two builds would also differ in where their code lies. */
#include "wrap.h"

#include <string.h>
#include <time.h>

static int64_t slower_percent;

static int64_t clock_ns(void) {
    struct timespec now = {0};
    timespec_get(&now, TIME_UTC);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

static bb_status create(const bb_world *world, const bb_options *options, void **state) {
    const char *percent = getenv("SLOWER_PERCENT");
    slower_percent = percent != NULL ? strtol(percent, NULL, 10) : 0;
    wrapper *self = wrapper_new(world, options);
    for (size_t i = 0; strcmp(self->inner->name, "keyed-grid") != 0; i++) {
        self->inner = bb_algorithm_at(BB_LOOKUP, i);
    }
    return wrapper_start(self, options, state);
}

static bb_status step(void *state, uint32_t ticks) {
    const int64_t start = clock_ns();
    const bb_status status = wrapper_step(state, ticks);
    const int64_t end = start + (clock_ns() - start) * (100 + slower_percent) / 100;
    while (clock_ns() < end) {
    }
    return status;
}

static const bb_algorithm slowed = {WRAPPED(BB_LOOKUP, "slowed"), .create = create, .step = step};

BB_PLUGIN(&slowed)

/* Lookup's keyed-grid, made slower so that one can see whether `compare` notices. After each batch
 * of ticks it idles for SLOWER_PERCENT of the time that it took. It also does MORE_WORK_PERCENT of
 * its ticks and reads twice, the second time on a copy. Both come from the environment, because two
 * builds would also differ in where their code lies. */
#include "wrap.h"

#include <string.h>
#include <time.h>

static int64_t slower_percent, more_work_percent;
static void *copy;

static int64_t clock_ns(void) {
    struct timespec now = {0};
    timespec_get(&now, TIME_UTC);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

static int64_t setting(const char *name) {
    const char *value = getenv(name);
    return value != NULL ? strtol(value, NULL, 10) : 0;
}

static bb_status create(const bb_world *world, const bb_options *options, void **state) {
    slower_percent = setting("SLOWER_PERCENT");
    more_work_percent = setting("MORE_WORK_PERCENT");
    wrapper *self = wrapper_new(world, options);
    for (size_t i = 0; strcmp(self->inner->name, "keyed-grid") != 0; i++) {
        self->inner = bb_algorithm_at(BB_LOOKUP, i);
    }
    if (self->inner->create(&self->world, options, &copy) != BB_OK) {
        abort();
    }
    return wrapper_start(self, options, state);
}

static void destroy(void *state) {
    ((wrapper *)state)->inner->destroy(copy);
    wrapper_destroy(state);
}

static void work_on_the_copy(const wrapper *self, uint32_t ticks) {
    static uint64_t records[1 << 14];
    for (uint32_t tick = self->tick; tick < self->tick + ticks; tick++) {
        if (tick % 100 < more_work_percent) {
            bb_answers answers = {.records = records,
                                  .capacity = sizeof records / bb_record_size(BB_LOOKUP)};
            self->inner->step(copy, 1);
            self->inner->read(copy, NULL, &answers);
        }
    }
}

static bb_status step(void *state, uint32_t ticks) {
    work_on_the_copy(state, ticks);
    if (slower_percent == 0) {
        return wrapper_step(state, ticks);
    }
    const int64_t start = clock_ns();
    const bb_status status = wrapper_step(state, ticks);
    const int64_t end = start + (clock_ns() - start) * (100 + slower_percent) / 100;
    while (clock_ns() < end) {
    }
    return status;
}

static const bb_algorithm slowed = {WRAPPED(BB_LOOKUP, "slowed"), .create = create, .step = step,
                                    .destroy = destroy};

BB_PLUGIN(&slowed)

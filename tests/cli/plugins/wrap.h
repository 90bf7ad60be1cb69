/* For plug-ins that are a built-in with one thing changed. They link the library. */
#ifndef TESTS_CLI_PLUGINS_WRAP_H
#define TESTS_CLI_PLUGINS_WRAP_H

#include <beltbench/plugin.h>

#include <stdlib.h>

typedef struct wrapper {
    const bb_algorithm *inner;
    void *state;
    bb_world world; /* what the built-in sees */
    bb_transport_input transport;
    uint32_t parameter;
    uint32_t tick, last_batch;
} wrapper;

/* Change the copies of the input as needed, and then call wrapper_start. */
static inline wrapper *wrapper_new(const bb_world *world, const bb_options *options) {
    wrapper *self = calloc(1, sizeof *self);
    if (self == NULL) {
        abort();
    }
    *self = (wrapper){.inner = bb_algorithm_at(world->problem, 0),
                      .world = *world,
                      .transport = bb_transport_input_of(world),
                      .parameter = options->parameter};
    self->world.transport = world->transport != NULL ? &self->transport : NULL;
    return self;
}

static inline bb_status wrapper_start(wrapper *self, const bb_options *options, void **state) {
    const bb_status status = self->inner->create(&self->world, options, &self->state);
    if (status != BB_OK) {
        free(self);
        return status;
    }
    *state = self;
    return BB_OK;
}

static inline bb_status wrapper_create(const bb_world *world, const bb_options *options,
                                       void **state) {
    return wrapper_start(wrapper_new(world, options), options, state);
}

static inline bb_status wrapper_step(void *state, uint32_t ticks) {
    wrapper *self = state;
    self->tick += ticks;
    self->last_batch = ticks;
    return self->inner->step(self->state, ticks);
}

static inline bb_status wrapper_read(const void *state, const bb_area *area, bb_answers *answers) {
    const wrapper *self = state;
    return self->inner->read(self->state, area, answers);
}

static inline void wrapper_counters(const void *state, bb_counters *counters) {
    const wrapper *self = state;
    self->inner->counters(self->state, counters);
}

static inline void wrapper_destroy(void *state) {
    wrapper *self = state;
    self->inner->destroy(self->state);
    free(self);
}

/* A designator after it takes the place of the one here. */
#define WRAPPED(its_problem, its_name)                                                             \
    .struct_size = sizeof(bb_algorithm), .problem = (its_problem), .name = (its_name),             \
    .features = BB_ALL_FEATURES, .create = wrapper_create, .step = wrapper_step,                   \
    .read = wrapper_read, .counters = wrapper_counters, .destroy = wrapper_destroy

#endif

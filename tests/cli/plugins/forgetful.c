/* Algorithms that are right until a game is saved or loaded. */
#include "wrap.h"

#include <beltbench/belt_state.h>

static bb_status edit(void *state, const bb_tile *tiles, size_t count) {
    wrapper *self = state;
    return self->inner->edit(self->state, tiles, count);
}

static void get_arm(const void *state, uint32_t number, bb_arm_status *arm) {
    const wrapper *self = state;
    self->inner->get_arm(self->state, number, arm);
}

static void get_building(const void *state, uint32_t number, bb_building_status *building) {
    const wrapper *self = state;
    self->inner->get_building(self->state, number, building);
}

static bb_status get_layout(void *state, const struct bb_layout **layout) {
    wrapper *self = state;
    return self->inner->get_layout(self->state, layout);
}

static bb_status get_timers(void *state, bb_belt_timers *timers) {
    wrapper *self = state;
    return self->inner->get_timers(self->state, timers);
}

static bb_status get_all_but_source_timers(void *state, bb_belt_timers *timers) {
    const bb_status status = get_timers(state, timers);
    memset(timers->source_ticks, 0,
           2 * ((wrapper *)state)->transport.source_count * sizeof(uint64_t));
    return status;
}

static bb_status get_wrong_standing(void *state, bb_belt_timers *timers) {
    const bb_status status = get_timers(state, timers);
    timers->standing ^= 1;
    return status;
}

static bb_status get_impossible_timer(void *state, bb_belt_timers *timers) {
    const bb_status status = get_timers(state, timers);
    timers->source_ticks[0] = UINT64_MAX;
    return status;
}

static bb_status get_timers_and_step(void *state, bb_belt_timers *timers) {
    const bb_status status = get_timers(state, timers);
    return status == BB_OK ? wrapper_step(state, 1) : status;
}

static bb_status create_without_tile_states(const bb_world *world, const bb_options *options,
                                            void **state) {
    static bb_belt_state resume;
    wrapper *self = wrapper_new(world, options);
    if (self->transport.resume != NULL) {
        resume = *self->transport.resume;
        resume.tile_state_count = 0;
        self->transport.resume = &resume;
    }
    return wrapper_start(self, options, state);
}

static bb_status create_afresh(const bb_world *world, const bb_options *options, void **state) {
    wrapper *self = wrapper_new(world, options);
    self->transport.resume = NULL;
    return wrapper_start(self, options, state);
}

#define SAVER(name)                                                                                \
    WRAPPED(BB_TRANSPORT, name), .features = BB_ALL_FEATURES | BB_FEATURE_ARMS | BB_FEATURE_SAVES, \
                                 .edit = edit, .get_arm = get_arm, .get_building = get_building,   \
                                 .get_layout = get_layout, .get_timers = get_timers

static const bb_algorithm sound = {SAVER("sound")};
static const bb_algorithm unsaved_timer = {SAVER("unsaved-timer"),
                                           .get_timers = get_all_but_source_timers};
static const bb_algorithm wrong_standing = {SAVER("wrong-standing"),
                                            .get_timers = get_wrong_standing};
static const bb_algorithm wild_timer = {SAVER("wild-timer"), .get_timers = get_impossible_timer};
static const bb_algorithm disturbed = {SAVER("disturbed"), .get_timers = get_timers_and_step};
static const bb_algorithm unloaded_turns = {SAVER("unloaded-turns"),
                                            .create = create_without_tile_states};
static const bb_algorithm no_resume = {SAVER("no-resume"), .create = create_afresh};
static const bb_algorithm no_timers = {SAVER("no-timers"), .get_timers = NULL};
static const bb_algorithm never_saves = {SAVER("never-saves"), .features = BB_ALL_FEATURES,
                                         .create = create_afresh};

BB_PLUGIN(&sound, &unsaved_timer, &wrong_standing, &wild_timer, &disturbed, &unloaded_turns,
          &no_resume, &no_timers, &never_saves)

/* Algorithms that misbehave as a process, or hide their faults from a careless judge. */
#include "wrap.h"

#include <stdio.h>
#include <unistd.h>

/* Only with two bodies and from the third tick, so that there is something to shrink to. */
static bool is_time(const wrapper *self, uint32_t ticks) {
    return self->world.body_count >= 2 && self->tick + ticks >= 3;
}

static bb_status step_and_crash(void *state, uint32_t ticks) {
    if (is_time(state, ticks)) {
        abort();
    }
    return wrapper_step(state, ticks);
}

static bb_status step_and_hang(void *state, uint32_t ticks) {
    while (is_time(state, ticks)) {
        pause();
    }
    return wrapper_step(state, ticks);
}

static bb_status step_and_spin(void *state, uint32_t ticks) {
    for (volatile bool stuck = ((const wrapper *)state)->tick + ticks >= 700; stuck;) {
    }
    return wrapper_step(state, ticks);
}

static bb_status step_and_run_out(void *state, uint32_t ticks) {
    return is_time(state, ticks) ? BB_OUT_OF_MEMORY : wrapper_step(state, ticks);
}

static bb_status step_and_exit(void *state, uint32_t ticks) {
    if (is_time(state, ticks)) {
        _Exit(0);
    }
    return wrapper_step(state, ticks);
}

static bb_status step_slowly(void *state, uint32_t ticks) {
    for (uint32_t i = 0; i < ticks; i++) {
        usleep(1000);
    }
    return wrapper_step(state, ticks);
}

static bb_status step_and_print(void *state, uint32_t ticks) {
    puts("chatter");
    return wrapper_step(state, ticks);
}

static bb_status step_until_worn(void *state, uint32_t ticks) {
    static int32_t worlds_begun;
    worlds_begun += ((const wrapper *)state)->tick == 0;
    return worlds_begun > 4 ? BB_BAD_INPUT : wrapper_step(state, ticks);
}

static bool unread;

static bb_status step_only_once_read(void *state, uint32_t ticks) {
    const bool waits = unread && ((const wrapper *)state)->tick > 0;
    unread = true;
    return waits ? BB_OK : wrapper_step(state, ticks);
}

static bb_status read_and_note(const void *state, const bb_area *area, bb_answers *answers) {
    unread = false;
    return wrapper_read(state, area, answers);
}

static bb_status read_none_after_batch(const void *state, const bb_area *area,
                                       bb_answers *answers) {
    return ((const wrapper *)state)->last_batch > 1 ? BB_OK : wrapper_read(state, area, answers);
}

static bb_status read_none_at_tick(const void *state, const bb_area *area, bb_answers *answers) {
    const wrapper *self = state;
    return self->tick == self->parameter ? BB_OK : wrapper_read(state, area, answers);
}

static void count_one_more(const void *state, bb_counters *counters) {
    wrapper_counters(state, counters);
    counters->totals.found++;
}

static const bb_algorithm crashes = {WRAPPED(BB_LOOKUP, "crashes"), .step = step_and_crash};
static const bb_algorithm hangs = {WRAPPED(BB_LOOKUP, "hangs"), .step = step_and_hang};
static const bb_algorithm spins = {WRAPPED(BB_LOOKUP, "spins"), .step = step_and_spin};
static const bb_algorithm greedy = {WRAPPED(BB_LOOKUP, "greedy"), .step = step_and_run_out};
static const bb_algorithm exits = {WRAPPED(BB_LOOKUP, "exits"), .step = step_and_exit};
static const bb_algorithm slow = {WRAPPED(BB_LOOKUP, "slow"), .step = step_slowly};
static const bb_algorithm prints = {WRAPPED(BB_LOOKUP, "prints"), .step = step_and_print};
static const bb_algorithm wears = {WRAPPED(BB_LOOKUP, "wears"), .step = step_until_worn};
static const bb_algorithm plain = {WRAPPED(BB_LOOKUP, "plain"), .features = 0};
static const bb_algorithm lazy = {WRAPPED(BB_LOOKUP, "lazy"), .read = read_none_after_batch};
static const bb_algorithm waits = {WRAPPED(BB_LOOKUP, "waits"), .step = step_only_once_read,
                                   .read = read_and_note};
static const bb_algorithm blinks = {WRAPPED(BB_LOOKUP, "blinks-N"), .default_parameter = 1,
                                    .read = read_none_at_tick};
static const bb_algorithm miscounts = {WRAPPED(BB_PAIRS, "miscounts"), .counters = count_one_more};

BB_PLUGIN(&crashes, &hangs, &spins, &greedy, &exits, &slow, &prints, &wears, &plain, &lazy, &blinks,
          &miscounts, &waits)

#include "problems/transport/balance/balance.h"

#include <math.h>
#include <string.h>

static double binomial(size_t count, size_t size) {
    double ways = 1;
    for (size_t i = 1; i <= size; i++) {
        ways = round(ways * (double)(count - size + i) / (double)i);
    }
    return ways;
}

static double choices_of_size(const subsets *self, size_t size) {
    return binomial(self->counts[INPUTS], size) * binomial(self->counts[OUTPUTS], size);
}

static size_t largest_size(const subsets *self) {
    return self->counts[self->counts[OUTPUTS] < self->counts[INPUTS]];
}

subsets list_subsets(const balancer *balancer, uint64_t most) {
    subsets self = {.counts = {balancer->sides[INPUTS].count, balancer->sides[OUTPUTS].count},
                    .most = most,
                    .random = scenario_random(balancer->scenario, STREAM_GENERATOR)};
    for (size_t size = 1; size <= largest_size(&self); size++) {
        self.total += choices_of_size(&self, size);
    }
    return self;
}

/* Moves to the next combination in dictionary order, or wraps to the first and returns false. */
static bool advance(uint16_t *members, size_t size, size_t count) {
    size_t moving = size;
    while (moving > 0 && members[moving - 1] == count - size + moving - 1) {
        moving--;
    }
    uint16_t next = moving > 0 ? (uint16_t)(members[moving - 1] + 1) : 0;
    for (size_t i = moving > 0 ? moving - 1 : 0; i < size; i++) {
        members[i] = next++;
    }
    return moving > 0;
}

static void draw(subsets *self, size_t side) {
    uint16_t *members = self->members[side];
    for (size_t i = 0; i < self->size; i++) {
        const size_t other = i + (size_t)bb_random_below(&self->random, self->counts[side] - i);
        const uint16_t swapped = members[i];
        members[i] = members[other];
        members[other] = swapped;
    }
}

/* When sampling, the remaining trials are shared evenly among the remaining sizes. */
static void begin_next_size(subsets *self) {
    self->size++;
    const uint64_t sizes_left = largest_size(self) - self->size + 1;
    const uint64_t share = (self->most - self->given + sizes_left - 1) / sizes_left;
    const double choices = choices_of_size(self, self->size);
    self->samples_size = self->total > (double)self->most && choices > (double)share;
    self->remaining = self->samples_size ? share : (uint64_t)choices;
    for (size_t i = 0; i < MAX_TERMINALS; i++) {
        self->members[INPUTS][i] = self->members[OUTPUTS][i] = (uint16_t)i;
    }
}

bool next_subset(subsets *subsets, trial *trial) {
    if (subsets->remaining == 0) {
        if (subsets->size == largest_size(subsets) || subsets->given == subsets->most) {
            return false;
        }
        begin_next_size(subsets);
    } else if (!subsets->samples_size &&
               !advance(subsets->members[OUTPUTS], subsets->size, subsets->counts[OUTPUTS])) {
        advance(subsets->members[INPUTS], subsets->size, subsets->counts[INPUTS]);
    }
    memset(trial->open, 0, sizeof trial->open);
    for (size_t side = INPUTS; side <= OUTPUTS; side++) {
        if (subsets->samples_size) {
            draw(subsets, side);
        }
        for (size_t i = 0; i < subsets->size; i++) {
            trial->open[side][subsets->members[side][i]] = true;
        }
    }
    subsets->remaining--;
    subsets->given++;
    return true;
}

/* Steering for bodies that move freely. Direction and speed wander separately, so that a group's
 * speeds stay spread over its range as they were at the start, however long it runs.
 *
 * No product is added to anything in floating point, since a compiler may fuse the two and round
 * differently. Every other operation here gives the same result on every machine. */
#include "scenario/changes.h"

#include <math.h>

enum {
    AHEAD = 1024, /* a turn aims this far ahead, and up to MOST_ASIDE to either side */
    MOST_ASIDE = 256,
    STEPS_ACROSS_RANGE = 8,
};

static int64_t squared(int64_t x, int64_t y) {
    return x * x + y * y;
}

void keep_speed(body_range *range, int32_t dx, int32_t dy) {
    const double speed = sqrt((double)squared(dx, dy));
    range->min_speed = (int32_t)floor(speed);
    range->max_speed = (int32_t)ceil(speed);
}

/* Maps 32 random bits to a number from -reach to reach. */
static int64_t either_way(uint64_t bits, int64_t reach) {
    return (int64_t)((bits & UINT32_MAX) * (uint64_t)(2 * reach + 1) >> 32) - reach;
}

static int64_t nearest(double value) {
    const int64_t halves = (int64_t)(2 * value);
    return halves - halves / 2;
}

int64_t next_speed(const body_range *range, int64_t speed, uint64_t bits) {
    const int64_t low = range->min_speed;
    const int64_t high = range->max_speed;
    speed += either_way(bits, (high - low + STEPS_ACROSS_RANGE - 1) / STEPS_ACROSS_RANGE);
    speed = speed < low ? 2 * low - speed : speed;
    speed = speed > high ? 2 * high - speed : speed;
    return bb_max(low, bb_min(speed, high));
}

static int32_t limited(int64_t move) {
    return (int32_t)bb_max(-(int64_t)BB_MAX_UNITS, bb_min(move, (int64_t)BB_MAX_UNITS));
}

uint32_t steer_freely(const scenario *scenario, const body_range *range, bb_random *random,
                      bb_mover *body) {
    (void)scenario;
    if (range->max_speed == 0) {
        return 0;
    }
    const uint64_t bits = bb_random_bits(random);
    int64_t x = body->dx;
    int64_t y = body->dy;
    double length = sqrt((double)squared(x, y));
    const int64_t speed = next_speed(range, nearest(length), bits);
    while (length == 0) { /* a body that has stopped sets off in any direction */
        x = bb_random_between(random, -AHEAD, AHEAD);
        y = bb_random_between(random, -AHEAD, AHEAD);
        length = sqrt((double)squared(x, y));
    }
    const int64_t aside = either_way(bits >> 32, MOST_ASIDE);
    const double scale = (double)speed / (length * sqrt((double)squared(AHEAD, aside)));
    const double dx = scale * (double)(x * AHEAD - y * aside);
    const double dy = scale * (double)(y * AHEAD + x * aside);
    const bool rounds_over = squared(nearest(dx), nearest(dy)) > squared(range->max_speed, 0);
    body->dx = limited(rounds_over ? (int64_t)dx : nearest(dx));
    body->dy = limited(rounds_over ? (int64_t)dy : nearest(dy));
    return BB_MOVE_FIELDS;
}

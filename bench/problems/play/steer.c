/* `steer` under gravity: bodies run, turn and jump. The changes are made before any tick is run, so
 * a body jumps whether or not it stands, as in a game with a double jump. */
#include "problems/play/play.h"

#include "scenario/changes.h"

#include <math.h>

enum {
    TICKS_A_TURN = 120, /* on average */
    TICKS_A_JUMP = 90,
    JUMP_HALF_TILES = 7, /* the height of a jump */
};

static int32_t limited(int64_t speed) {
    const int64_t most = (int64_t)BB_MAX_PLAY_PIXELS * BB_UNITS_PER_PIXEL;
    return (int32_t)bb_max(-most, bb_min(speed, most));
}

/* Returns true about once in `ticks`, but never on more than half of a body's turns to steer. */
static bool is_due(const play_level *level, bb_random *random, uint32_t ticks) {
    return bb_random_below(random, ticks) < (uint64_t)bb_min(level->steer, ticks / 2);
}

static uint32_t steer(const scenario *scenario, const body_range *range, bb_random *random,
                      bb_mover *body) {
    const play_level *level = scenario->details;
    if (level->input.gravity == 0) {
        const uint32_t fields = steer_freely(scenario, range, random, body);
        body->dx = limited(body->dx);
        body->dy = limited(body->dy);
        return fields;
    }
    const bool goes_left = (body->dx < 0) != is_due(level, random, TICKS_A_TURN);
    int64_t speed = bb_abs(body->dx);
    /* The range of a body of no group is its own speed, which would count a jump as running. */
    if (range->max_speed - range->min_speed > 1) {
        speed = next_speed(range, speed, bb_random_bits(random));
    }
    body->dx = limited(goes_left ? -speed : speed);
    if (!is_due(level, random, TICKS_A_JUMP)) {
        return BB_FIELD_DX;
    }
    const int64_t twice_height = JUMP_HALF_TILES * bb_tile_units(&scenario->world);
    body->dy = limited(-(int64_t)sqrt((double)(twice_height * level->input.gravity)));
    return BB_MOVE_FIELDS;
}

const change_rules play_changes = {.fields = BB_POSITION_FIELDS | BB_SIZE_FIELDS | BB_MOVE_FIELDS,
                                   .steer = steer};

/* naive: the rule as it is written. Each step of one pixel is tested against every wall. This is
 * the oracle, so it shares no movement code with the others.
 *
 * Cost: a check for each wall, for each step and each test of standing.
 * Wins: never, beyond a dozen walls. */
#include "play/algorithms.h"
#include "play/state.h"

enum {
    PIXEL = BB_UNITS_PER_PIXEL
};

/* Boxes in this file are in pixels. */
static bb_box shifted(bb_box box, int64_t dx, int64_t dy) {
    return (bb_box){box.x + dx, box.y + dy, box.w, box.h};
}

static bool wall_blocks(const uint8_t *pixels, bb_box wall, bb_box entered, bool down) {
    const int64_t right = bb_min(wall.x + wall.w, entered.x + entered.w);
    const int64_t bottom = bb_min(wall.y + wall.h, entered.y + entered.h);
    for (int64_t y = bb_max(wall.y, entered.y); y < bottom; y++) {
        for (int64_t x = bb_max(wall.x, entered.x); x < right; x++) {
            const uint8_t pixel = pixels[(y - wall.y) * wall.w + (x - wall.x)];
            if (pixel == BB_PIXEL_SOLID || (down && pixel == BB_PIXEL_LEDGE)) {
                return true;
            }
        }
    }
    return false;
}

/* One of `dx` and `dy` is 0, and the other is 1 or -1. */
static bool is_blocked(bb_play_state *self, bb_box box, int64_t dx, int64_t dy) {
    const bb_box entered = {dx > 0 ? box.x + box.w : box.x + dx,
                            dy > 0 ? box.y + box.h : box.y + dy, dx != 0 ? 1 : box.w,
                            dy != 0 ? 1 : box.h};
    const bb_world *world = self->world;
    for (size_t i = 0; i < world->tile_count; i++) {
        const bb_box wall = bb_cell_box(world->tiles[i].x, world->tiles[i].y, world->tile_pixels);
        if (bb_boxes_overlap(wall, entered) &&
            wall_blocks(bb_tile_pixels(self, i), wall, entered, dy > 0)) {
            self->checks += i + 1;
            return true;
        }
    }
    self->checks += world->tile_count;
    return false;
}

static bool stands(bb_play_state *self, bb_box box) {
    return is_blocked(self, box, 0, 1);
}

/* Returns whether the step was taken. */
static bool step_along(bb_play_state *self, bb_box *box, int64_t way, int64_t wanted_y) {
    const bool follows = wanted_y >= 0 && stands(self, *box);
    if (!is_blocked(self, *box, way, 0)) {
        box->x += way;
        for (int64_t k = 0; follows && k <= self->input.climb; k++) {
            if (stands(self, shifted(*box, 0, k))) {
                box->y += k;
                break;
            }
        }
        return true;
    }
    for (int64_t k = 1; follows && k <= self->input.climb; k++) {
        if (is_blocked(self, shifted(*box, 0, 1 - k), 0, -1)) {
            break;
        }
        if (!is_blocked(self, shifted(*box, 0, -k), way, 0)) {
            *box = shifted(*box, way, -k);
            return true;
        }
    }
    return false;
}

static bb_play_answer move(void *state, bb_character *body) {
    bb_play_state *self = state;
    body->dy = (int32_t)bb_min(body->dy + self->input.gravity, self->input.max_fall);
    const int32_t wanted_x = (body->remainder_x + body->dx) / PIXEL;
    const int32_t wanted_y = (body->remainder_y + body->dy) / PIXEL;
    body->remainder_x += body->dx - wanted_x * PIXEL;
    body->remainder_y += body->dy - wanted_y * PIXEL;

    bb_box box = {body->x / PIXEL, body->y / PIXEL, body->w / PIXEL, body->h / PIXEL};
    for (int64_t i = 0; i < bb_abs(wanted_x); i++) {
        if (!step_along(self, &box, wanted_x > 0 ? 1 : -1, wanted_y)) {
            body->remainder_x = 0;
            break;
        }
    }
    const int64_t way = wanted_y > 0 ? 1 : -1;
    for (int64_t i = 0; i < bb_abs(wanted_y); i++) {
        if (is_blocked(self, box, 0, way)) {
            body->dy = body->remainder_y = 0;
            break;
        }
        box.y += way;
    }
    body->x = box.x * PIXEL;
    body->y = box.y * PIXEL;
    return (bb_play_answer){body->x,          body->y,          0,
                            wanted_x * PIXEL, wanted_y * PIXEL, stands(self, box)};
}

static bb_status create(const bb_world *world, const bb_options *options, void **state) {
    *state = bb_play_state_create(world, options, sizeof(bb_play_state));
    return *state != NULL ? BB_OK : BB_OUT_OF_MEMORY;
}

static bb_status step(void *state, uint32_t ticks) {
    return bb_play_state_step(state, ticks, move);
}

const bb_algorithm bb_play_naive = {
    BB_PLAIN_PLAY_ALGORITHM,
    .promise = BB_EXACT,
    .name = "naive",
    .summary = "tests each step of one pixel against every wall",
    .create = create,
    .step = step,
    .destroy = bb_play_state_destroy,
};

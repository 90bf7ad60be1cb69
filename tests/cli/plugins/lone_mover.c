/* Play plug-ins as a game would write them, on bb_move_character and a tile map of its own. One is
 * right, and the other takes ledges for solid. Bodies cannot change. */
#include "internal/tiles.h"

#include <beltbench/plugin.h>

#include <stdlib.h>

typedef struct game {
    const bb_world *world;
    size_t area;     /* of a tile */
    uint8_t *pixels; /* of all the shapes */
    bb_character *characters;
    bb_play_answer *answers;
} game;

static const uint8_t *pixels_at(const void *context, int32_t x, int32_t y) {
    const game *self = context;
    const bb_world *world = self->world;
    const bb_tile *tile = bb_find_tile(world->tiles, world->tile_count, x, y);
    return tile != NULL ? &self->pixels[world->play->tile_shapes[tile - world->tiles] * self->area]
                        : NULL;
}

static void *zeros(size_t count, size_t size) {
    void *block = calloc(count + 1, size);
    if (block == NULL) {
        abort();
    }
    return block;
}

static game *start(const bb_world *world, uint8_t ledge) {
    game *self = zeros(1, sizeof *self);
    self->world = world;
    self->area = (size_t)world->tile_pixels * (size_t)world->tile_pixels;
    self->pixels = zeros(world->play->shape_count, self->area);
    self->characters = zeros(world->body_count, sizeof *self->characters);
    self->answers = zeros(world->body_count, sizeof *self->answers);
    for (size_t i = 0; i < world->play->shape_count * self->area; i++) {
        const uint8_t pixel = world->play->shapes[i / self->area].pixels[i % self->area];
        self->pixels[i] = pixel == BB_PIXEL_LEDGE ? ledge : pixel;
    }
    for (size_t i = 0; i < world->body_count; i++) {
        const bb_body *body = &world->bodies[i];
        self->characters[i] =
            (bb_character){body->x, body->y, body->w, body->h, body->dx, body->dy, 0, 0};
    }
    return self;
}

static bb_status create_right(const bb_world *world, const bb_options *options, void **state) {
    (void)options;
    *state = start(world, BB_PIXEL_LEDGE);
    return BB_OK;
}

static bb_status create_wrong(const bb_world *world, const bb_options *options, void **state) {
    (void)options;
    *state = start(world, BB_PIXEL_SOLID);
    return BB_OK;
}

static bb_status step(void *state, uint32_t ticks) {
    game *self = state;
    const bb_tile_map map = {self->world->tile_pixels, pixels_at, self};
    bb_status status = BB_OK;
    for (uint32_t i = 0; i < self->world->body_count; i++) {
        for (uint32_t tick = 0; tick < ticks && status == BB_OK; tick++) {
            status =
                bb_move_character(self->world->play, &map, &self->characters[i], &self->answers[i]);
        }
        self->answers[i].body = i;
    }
    return status;
}

static bb_status read(const void *state, const bb_area *area, bb_answers *answers) {
    (void)area;
    const game *self = state;
    bb_answers_add_all(answers, self->answers, self->world->body_count, sizeof *self->answers);
    return BB_OK;
}

static void destroy(void *state) {
    game *self = state;
    free(self->pixels);
    free(self->characters);
    free(self->answers);
    free(self);
}

#define GAME(its_name, its_create)                                                                 \
    {                                                                                              \
        .struct_size = sizeof(bb_algorithm), .problem = BB_PLAY, .name = (its_name),               \
        .features = BB_ALL_FEATURES | BB_FEATURE_SLOPES | BB_FEATURE_LEDGES,                       \
        .create = (its_create), .step = step, .read = read, .destroy = destroy                     \
    }

static const bb_algorithm right = GAME("own-map", create_right);
static const bb_algorithm wrong = GAME("solid-ledges", create_wrong);

BB_PLUGIN(&right, &wrong)

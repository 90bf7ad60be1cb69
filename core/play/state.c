#include "play/state.h"

bool bb_play_state_extend(bb_play_state *common, size_t count) {
    if (!bb_reserve(&common->allocator, &common->bodies, &common->body_capacity, count,
                    sizeof *common->bodies) ||
        !bb_reserve(&common->allocator, &common->answers, &common->answer_capacity, count,
                    sizeof *common->answers)) {
        return false;
    }
    for (; common->count < count; common->count++) {
        common->bodies[common->count] = (bb_character){0};
    }
    return true;
}

static bb_character start_character(const bb_body *body) {
    return (bb_character){body->x, body->y, body->w, body->h, body->dx, body->dy, 0, 0};
}

static bool make_solid_tile(bb_play_state *common) {
    const size_t side = (size_t)common->world->tile_pixels;
    common->solid_tile = bb_allocate_unset(&common->allocator, side, side);
    if (common->solid_tile != NULL) {
        memset(common->solid_tile, BB_PIXEL_SOLID, side * side);
    }
    return common->solid_tile != NULL;
}

void *bb_play_state_create(const bb_world *world, const bb_options *options, size_t state_size) {
    bb_play_state *common = bb_allocate(&options->allocator, 1, state_size);
    if (common == NULL) {
        return NULL;
    }
    common->allocator = options->allocator;
    common->world = world;
    common->input = world->play != NULL ? *world->play : bb_default_play_input();
    common->objects = world->body_count;
    if (!bb_play_state_extend(common, world->body_count) ||
        (common->input.tile_shapes == NULL && !make_solid_tile(common))) {
        bb_play_state_destroy(common);
        return NULL;
    }
    for (size_t i = 0; i < world->body_count; i++) {
        common->bodies[i] = start_character(&world->bodies[i]);
    }
    return common;
}

static void set_fields(bb_character *body, const bb_body *values, uint32_t fields) {
    body->x = (fields & BB_FIELD_X) != 0 ? values->x : body->x;
    body->y = (fields & BB_FIELD_Y) != 0 ? values->y : body->y;
    body->w = (fields & BB_FIELD_W) != 0 ? values->w : body->w;
    body->h = (fields & BB_FIELD_H) != 0 ? values->h : body->h;
    body->dx = (fields & BB_FIELD_DX) != 0 ? values->dx : body->dx;
    body->dy = (fields & BB_FIELD_DY) != 0 ? values->dy : body->dy;
}

bb_status bb_play_state_change(void *state, const bb_body_change *changes, size_t count) {
    bb_play_state *common = state;
    for (size_t i = 0; i < count; i++) {
        const bb_body_change *change = &changes[i];
        if (change->action == BB_SET_BODY) {
            set_fields(&common->bodies[change->number], &change->body, change->fields);
        } else if (change->action == BB_REMOVE_BODY) {
            common->bodies[change->number] = (bb_character){0};
            common->objects--;
        } else if (bb_play_state_extend(common, (size_t)change->number + 1)) {
            common->bodies[change->number] = start_character(&change->body);
            common->objects++;
        } else {
            return BB_OUT_OF_MEMORY;
        }
    }
    return BB_OK;
}

void bb_play_state_get(const void *state, uint32_t number, bb_body_state *body) {
    const bb_character *now = &((const bb_play_state *)state)->bodies[number];
    *body = (bb_body_state){now->x, now->y, now->w, now->h, now->dx, now->dy, 0, 0};
}

bb_status bb_play_state_read(const void *state, const bb_area *area, bb_answers *answers) {
    (void)area;
    const bb_play_state *common = state;
    bb_answers_add_all(answers, common->answers, common->answer_count, sizeof *common->answers);
    return BB_OK;
}

void bb_play_state_counters(const void *state, bb_counters *counters) {
    const bb_play_state *common = state;
    counters->checks = common->checks;
    counters->objects = common->objects;
    counters->moved = common->moved;
}

void bb_play_state_destroy(void *state) {
    bb_play_state *common = state;
    const bb_allocator allocator = common->allocator;
    bb_release(&allocator, common->solid_tile);
    bb_release(&allocator, common->bodies);
    bb_release(&allocator, common->answers);
    bb_release(&allocator, common);
}

#include "lookup/state.h"

#include "internal/memory.h"

void *bb_lookup_state_allocate(const bb_world *world, const bb_options *options, size_t size) {
    bb_lookup_state *base = bb_allocate(&options->allocator, 1, size);
    if (base == NULL) {
        return NULL;
    }
    *base = (bb_lookup_state){
        .allocator = options->allocator, .world = world, .tile = bb_tile_size(world)};
    base->bodies = bb_allocate(&options->allocator, world->body_count, sizeof *base->bodies);
    if (base->bodies == NULL) {
        bb_lookup_state_destroy(base);
        return NULL;
    }
    for (size_t i = 0; i < world->body_count; i++) {
        base->bodies[i] = bb_lookup_body_of(&world->bodies[i]);
    }
    return base;
}

bb_status bb_lookup_state_create(const bb_world *world, const bb_options *options, void **state) {
    *state = bb_lookup_state_allocate(world, options, sizeof(bb_lookup_state));
    return *state != NULL ? BB_OK : BB_OUT_OF_MEMORY;
}

void bb_add_lookup_answer(bb_answers *answers, size_t body, const bb_lookup_body *current) {
    bb_lookup_answer answer = {.x = current->x, .y = current->y, .body = (uint32_t)body};
    if (current->belt.velocity != 0) {
        answer.on_belt = 1;
        answer.belt_x = current->belt.x;
        answer.belt_y = current->belt.y;
    }
    bb_answers_add(answers, &answer, sizeof answer);
}

bb_status bb_lookup_state_read(const void *state, const bb_area *area, bb_answers *answers) {
    (void)area;
    const bb_lookup_state *base = state;
    for (size_t i = 0; i < base->world->body_count; i++) {
        bb_add_lookup_answer(answers, i, &base->bodies[i]);
    }
    return BB_OK;
}

void bb_lookup_state_counters(const void *state, bb_counters *counters) {
    const bb_lookup_state *base = state;
    counters->checks = base->checks;
    counters->objects = base->world->body_count;
    for (size_t i = 0; i < base->world->body_count; i++) {
        counters->moved += base->bodies[i].belt.velocity != 0;
    }
}

void bb_lookup_state_destroy(void *state) {
    bb_lookup_state *base = state;
    const bb_allocator allocator = base->allocator;
    bb_release(&allocator, base->bodies);
    bb_release(&allocator, base);
}

#include "lookup/riders.h"

#include "internal/memory.h"

void *bb_riders_allocate(const bb_world *world, const bb_options *options, size_t size) {
    bb_riders *riders = bb_allocate(&options->allocator, 1, size);
    if (riders == NULL) {
        return NULL;
    }
    *riders =
        (bb_riders){.allocator = options->allocator, .world = world, .tile = bb_tile_size(world)};
    riders->all = bb_allocate(&options->allocator, world->body_count, sizeof *riders->all);
    if (riders->all == NULL) {
        bb_riders_destroy(riders);
        return NULL;
    }
    for (size_t i = 0; i < world->body_count; i++) {
        riders->all[i] = bb_rider_at_start(&world->bodies[i]);
    }
    return riders;
}

bb_status bb_riders_create(const bb_world *world, const bb_options *options, void **state) {
    *state = bb_riders_allocate(world, options, sizeof(bb_riders));
    return *state != NULL ? BB_OK : BB_OUT_OF_MEMORY;
}

void bb_add_rider_answer(bb_answers *answers, size_t body, const bb_rider *rider) {
    bb_lookup_answer answer = {.x = rider->x, .y = rider->y, .body = (uint32_t)body};
    if (rider->belt.drift != 0) {
        answer.on_belt = 1;
        answer.belt_x = rider->belt.x;
        answer.belt_y = rider->belt.y;
    }
    bb_answers_add(answers, &answer, sizeof answer);
}

bb_status bb_riders_read(const void *state, const bb_area *area, bb_answers *answers) {
    (void)area;
    const bb_riders *riders = state;
    for (size_t i = 0; i < riders->world->body_count; i++) {
        bb_add_rider_answer(answers, i, &riders->all[i]);
    }
    return BB_OK;
}

void bb_riders_counters(const void *state, bb_counters *counters) {
    const bb_riders *riders = state;
    counters->checks = riders->checks;
    counters->objects = riders->world->body_count;
    for (size_t i = 0; i < riders->world->body_count; i++) {
        counters->moved += riders->all[i].belt.drift != 0;
    }
}

void bb_riders_destroy(void *state) {
    bb_riders *riders = state;
    const bb_allocator allocator = riders->allocator;
    bb_release(&allocator, riders->all);
    bb_release(&allocator, riders);
}

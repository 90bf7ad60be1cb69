#include "pairs/crowd.h"

void *bb_crowd_create(const bb_world *world, const bb_options *options, size_t state_size) {
    bb_crowd *crowd = bb_allocate(&options->allocator, 1, state_size);
    if (crowd == NULL) {
        return NULL;
    }
    crowd->allocator = options->allocator;
    crowd->world = world;
    crowd->edges = bb_pairs_edges(world);
    crowd->count = (uint32_t)world->body_count;
    crowd->bodies = bb_allocate(&crowd->allocator, crowd->count, sizeof *crowd->bodies);
    if (crowd->bodies == NULL) {
        bb_crowd_destroy(crowd);
        return NULL;
    }
    for (uint32_t i = 0; i < crowd->count; i++) {
        crowd->bodies[i] = bb_start_mover(&world->bodies[i], crowd->edges);
    }
    return crowd;
}

bb_status bb_crowd_step(void *state, uint32_t ticks, void (*search)(void *state)) {
    bb_crowd *crowd = state;
    const bb_edges edges = crowd->edges;
    for (uint32_t tick = 0; tick < ticks && !crowd->out_of_memory; tick++) {
        for (uint32_t i = 0; i < crowd->count; i++) {
            bb_move(&crowd->bodies[i], edges);
        }
        crowd->tick++;
        crowd->pair_count = 0;
        search(state);
        crowd->found += crowd->pair_count;
    }
    return crowd->out_of_memory ? BB_OUT_OF_MEMORY : BB_OK;
}

bb_status bb_crowd_read(const void *state, const bb_area *area, bb_answers *answers) {
    (void)area;
    const bb_crowd *crowd = state;
    for (size_t i = 0; i < crowd->pair_count; i++) {
        bb_answers_add(answers, &crowd->pairs[i], sizeof crowd->pairs[i]);
    }
    return BB_OK;
}

void bb_crowd_counters(const void *state, bb_counters *counters) {
    const bb_crowd *crowd = state;
    counters->totals.found = crowd->found;
    counters->checks = crowd->checks;
    bb_count_motion(crowd->world, crowd->edges, crowd->tick, counters);
}

void bb_crowd_destroy(void *state) {
    bb_crowd *crowd = state;
    const bb_allocator allocator = crowd->allocator;
    bb_release(&allocator, crowd->bodies);
    bb_release(&allocator, crowd->pairs);
    bb_release(&allocator, crowd);
}

uint32_t bb_commonest_class(const uint32_t counts[BB_SIZE_CLASSES]) {
    uint32_t commonest = 0;
    for (uint32_t size_class = 1; size_class < BB_SIZE_CLASSES; size_class++) {
        if (counts[size_class] > counts[commonest]) {
            commonest = size_class;
        }
    }
    return commonest;
}

bool bb_layers_matter(const bb_world *world) {
    uint32_t in_every_mask = BB_DEFAULT_MASK;
    uint32_t in_every_layer = UINT32_MAX;
    for (size_t i = 0; i < world->body_count; i++) {
        in_every_mask &= world->bodies[i].mask;
        in_every_layer &= world->bodies[i].layer;
    }
    if ((in_every_layer & in_every_mask) != 0) {
        return false; /* the usual case, without a second pass */
    }
    for (size_t i = 0; i < world->body_count; i++) {
        if ((world->bodies[i].layer & in_every_mask) == 0) {
            return true;
        }
    }
    return false;
}

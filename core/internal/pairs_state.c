#include "internal/pairs_state.h"

void *bb_pairs_state_create(const bb_world *world, const bb_options *options, size_t state_size) {
    bb_pairs_state *common = bb_allocate(&options->allocator, 1, state_size);
    if (common == NULL) {
        return NULL;
    }
    common->allocator = options->allocator;
    common->world = world;
    common->edges = bb_world_edges(world);
    common->count = (uint32_t)world->body_count;
    common->bodies = bb_allocate(&common->allocator, common->count, sizeof *common->bodies);
    if (common->bodies == NULL) {
        bb_pairs_state_destroy(common);
        return NULL;
    }
    for (uint32_t i = 0; i < common->count; i++) {
        common->bodies[i] = bb_start_mover(&world->bodies[i]);
    }
    return common;
}

bb_status bb_pairs_state_step(void *state, uint32_t ticks, void (*search)(void *state)) {
    bb_pairs_state *common = state;
    const bb_edges edges = common->edges;
    for (uint32_t tick = 0; tick < ticks && !common->out_of_memory; tick++) {
        for (uint32_t i = 0; i < common->count; i++) {
            bb_move(&common->bodies[i], edges);
        }
        common->tick++;
        common->pair_count = 0;
        search(state);
        common->found += common->pair_count;
    }
    return common->out_of_memory ? BB_OUT_OF_MEMORY : BB_OK;
}

bb_status bb_pairs_state_read(const void *state, const bb_area *area, bb_answers *answers) {
    (void)area;
    const bb_pairs_state *common = state;
    for (size_t i = 0; i < common->pair_count; i++) {
        bb_answers_add(answers, &common->pairs[i], sizeof common->pairs[i]);
    }
    return BB_OK;
}

void bb_pairs_state_counters(const void *state, bb_counters *counters) {
    const bb_pairs_state *common = state;
    counters->totals.found = common->found;
    counters->checks = common->checks;
    bb_count_motion(common->world, common->edges, common->tick, counters);
}

void bb_pairs_state_destroy(void *state) {
    bb_pairs_state *common = state;
    const bb_allocator allocator = common->allocator;
    bb_release(&allocator, common->bodies);
    bb_release(&allocator, common->pairs);
    bb_release(&allocator, common);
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

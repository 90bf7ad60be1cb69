#include "internal/pairs_state.h"

static bool paths_meet_exactly(const bb_pairs_state *common, uint32_t a, uint32_t b) {
    return bb_paths_meet(common->paths[a], common->paths[b]);
}

void *bb_pairs_state_create(const bb_world *world, const bb_options *options, size_t state_size) {
    bb_pairs_state *common = bb_allocate(&options->allocator, 1, state_size);
    if (common == NULL) {
        return NULL;
    }
    common->move = bb_movers_move;
    common->paths_meet = paths_meet_exactly;
    if (!bb_movers_init(&common->movers, world, &options->allocator)) {
        bb_pairs_state_destroy(common);
        return NULL;
    }
    return common;
}

static void move_and_search_paths(bb_pairs_state *common, void (*search)(void *state)) {
    bb_mover *bodies = common->movers.bodies;
    const uint32_t count = common->movers.count;
    if (!bb_pairs_reserve(common, &common->paths, &common->path_capacity, count, sizeof(bb_path))) {
        return;
    }
    bb_path *paths = common->paths;
    for (uint32_t slot = 0; slot < count; slot++) {
        paths[slot].start = bodies[slot].box;
    }
    common->move(&common->movers);
    for (uint32_t slot = 0; slot < count; slot++) {
        paths[slot] = bb_path_between(paths[slot].start, bodies[slot].box);
        bodies[slot].box = bb_path_bounds(paths[slot]);
    }
    search(common);
    for (uint32_t slot = 0; slot < count; slot++) {
        bodies[slot].box = bb_path_end(paths[slot]);
    }
}

bb_status bb_pairs_state_step(void *state, uint32_t ticks, void (*search)(void *state)) {
    bb_pairs_state *common = state;
    for (uint32_t tick = 0; tick < ticks && !common->out_of_memory; tick++) {
        common->pair_count = 0;
        if (bb_is_swept(common->movers.world)) {
            move_and_search_paths(common, search);
        } else {
            common->move(&common->movers);
            search(state);
        }
        common->found += common->pair_count;
    }
    return common->out_of_memory ? BB_OUT_OF_MEMORY : BB_OK;
}

bb_status bb_pairs_state_read(const void *state, const bb_area *area, bb_answers *answers) {
    (void)area;
    const bb_pairs_state *common = state;
    bb_answers_add_all(answers, common->pairs, common->pair_count, sizeof *common->pairs);
    return BB_OK;
}

void bb_pairs_state_counters(const void *state, bb_counters *counters) {
    const bb_pairs_state *common = state;
    counters->totals.found = common->found;
    counters->checks = common->checks;
    bb_movers_count(&common->movers, counters);
}

void bb_pairs_state_destroy(void *state) {
    bb_pairs_state *common = state;
    const bb_allocator allocator = common->movers.allocator;
    bb_movers_free(&common->movers);
    bb_release(&allocator, common->pairs);
    bb_release(&allocator, common->paths);
    bb_release(&allocator, common);
}

void bb_check_all_pairs(void *state) {
    bb_pairs_state *common = state;
    for (uint32_t b = 1; b < common->movers.count; b++) {
        for (uint32_t a = 0; a < b; a++) {
            bb_check_pair(common, a, b);
        }
    }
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

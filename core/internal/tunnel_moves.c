#include "internal/tunnel_moves.h"

#include "internal/memory.h"

void *bb_moves_allocate(const bb_world *world, const bb_options *options, size_t size) {
    bb_outcome *outcomes = bb_allocate(&options->allocator, world->body_count, sizeof *outcomes);
    bb_moves *moves = outcomes != NULL ? bb_allocate(&options->allocator, 1, size) : NULL;
    if (moves == NULL) {
        bb_release(&options->allocator, outcomes);
        return NULL;
    }
    for (size_t i = 0; i < world->body_count; i++) {
        outcomes[i] = (bb_outcome){.x = world->bodies[i].x, .y = world->bodies[i].y};
    }
    *moves = (bb_moves){.allocator = options->allocator,
                        .world = world,
                        .tile = bb_tile_size(world),
                        .parameter = options->parameter,
                        .outcomes = outcomes};
    return moves;
}

bb_status bb_moves_create(const bb_world *world, const bb_options *options, void **state) {
    *state = bb_moves_allocate(world, options, sizeof(bb_moves));
    return *state != NULL ? BB_OK : BB_OUT_OF_MEMORY;
}

static bb_tunnel_answer answer_of(const bb_outcome *outcome, size_t body) {
    bb_tunnel_answer answer = {
        .x = outcome->x, .y = outcome->y, .body = (uint32_t)body, .face = outcome->face};
    if (outcome->face != BB_FACE_NONE) {
        const uint32_t numerator = (uint32_t)outcome->t_numerator;
        const uint32_t denominator = (uint32_t)outcome->t_denominator;
        const uint32_t common = (uint32_t)bb_gcd(numerator, denominator);
        answer.t_numerator = numerator / common;
        answer.t_denominator = denominator / common;
    }
    return answer;
}

bb_status bb_moves_read(const void *state, const bb_area *area, bb_answers *answers) {
    (void)area;
    const bb_moves *moves = state;
    for (size_t i = 0; i < moves->world->body_count; i++) {
        const bb_tunnel_answer answer = answer_of(&moves->outcomes[i], i);
        bb_answers_add(answers, &answer, sizeof answer);
    }
    return BB_OK;
}

void bb_moves_counters(const void *state, bb_counters *counters) {
    const bb_moves *moves = state;
    counters->checks = moves->checks;
    counters->objects = moves->world->body_count;
    for (size_t i = 0; i < moves->world->body_count; i++) {
        const bb_body *start = &moves->world->bodies[i];
        counters->moved += moves->outcomes[i].x != start->x || moves->outcomes[i].y != start->y;
    }
}

void bb_moves_destroy(void *state) {
    bb_moves *moves = state;
    const bb_allocator allocator = moves->allocator;
    bb_release(&allocator, moves->outcomes);
    bb_release(&allocator, moves);
}

#include "internal/tunnel_moves.h"

#include "internal/memory.h"

void *bb_moves_allocate(const bb_world *world, const bb_options *options, size_t size) {
    bb_move_result *outcomes =
        bb_allocate(&options->allocator, world->body_count, sizeof *outcomes);
    bb_moves *moves = outcomes != NULL ? bb_allocate(&options->allocator, 1, size) : NULL;
    if (moves == NULL) {
        bb_release(&options->allocator, outcomes);
        return NULL;
    }
    for (size_t i = 0; i < world->body_count; i++) {
        outcomes[i] = (bb_move_result){.x = world->bodies[i].x, .y = world->bodies[i].y};
    }
    *moves = (bb_moves){.allocator = options->allocator,
                        .world = world,
                        .tile = bb_tile_size(world),
                        .parameter = options->parameter,
                        .outcomes = outcomes};
    return moves;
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

/* The calls of <beltbench/bodies.h>. Each checks its changes, and then passes them on. */
#include "base/problem.h"
#include "base/simulation_state.h"
#include "internal/motion.h"

enum {
    CHANGES_A_BATCH = 64
};

typedef bb_status (*vector_setter)(void *state, const bb_body_vector *vectors, size_t count);

/* A simulation whose bodies never change pays nothing for the registry. */
static bb_status prepare(bb_simulation *simulation) {
    const bb_world *world = &simulation->copy.world;
    if (simulation->out_of_memory) {
        return BB_OUT_OF_MEMORY;
    }
    if (simulation->registry.world != NULL) {
        return BB_OK;
    }
    if (simulation->algorithm.change_bodies == NULL ||
        bb_problem_info_of(world->problem)->body_fields == 0) {
        bb_reject(&simulation->report, BB_PART_CHANGE, 0, "this algorithm cannot change bodies");
        return BB_UNSUPPORTED;
    }
    return bb_registry_init(&simulation->registry, world, &simulation->allocator,
                            simulation->algorithm.features)
               ? BB_OK
               : BB_OUT_OF_MEMORY;
}

bb_status bb_change_bodies(bb_simulation *simulation, const bb_body_change *changes, size_t count) {
    bb_status status = prepare(simulation);
    if (status == BB_OK) {
        status = bb_registry_change(&simulation->registry, changes, count, &simulation->report);
    }
    if (status == BB_OK) {
        status = simulation->algorithm.change_bodies(simulation->state, changes, count);
    }
    return bb_note_change(simulation, status);
}

static bb_status set_as_changes(bb_simulation *simulation, uint32_t fields,
                                const bb_body_vector *vectors, size_t count) {
    bb_body_change batch[CHANGES_A_BATCH];
    bb_status status = BB_OK;
    for (size_t done = 0; done < count && status == BB_OK;) {
        size_t filled = 0;
        while (filled < CHANGES_A_BATCH && done < count) {
            batch[filled++] = bb_change_of_vector(fields, vectors[done++]);
        }
        status = simulation->algorithm.change_bodies(simulation->state, batch, filled);
    }
    return status;
}

static bb_status set_vectors(bb_simulation *simulation, uint32_t fields, vector_setter set,
                             const bb_body_vector *vectors, size_t count) {
    bb_status status = prepare(simulation);
    if (status == BB_OK) {
        status = bb_registry_check_vectors(&simulation->registry, fields, vectors, count,
                                           &simulation->report);
    }
    if (status == BB_OK) {
        status = set != NULL ? set(simulation->state, vectors, count)
                             : set_as_changes(simulation, fields, vectors, count);
    }
    return bb_note_change(simulation, status);
}

bb_status bb_set_moves(bb_simulation *simulation, const bb_body_vector *moves, size_t count) {
    return set_vectors(simulation, BB_MOVE_FIELDS, simulation->algorithm.set_moves, moves, count);
}

bb_status bb_set_positions(bb_simulation *simulation, const bb_body_vector *positions,
                           size_t count) {
    return set_vectors(simulation, BB_POSITION_FIELDS, simulation->algorithm.set_positions,
                       positions, count);
}

bb_status bb_add_body(bb_simulation *simulation, const bb_body *body, uint32_t *number) {
    bb_status status = bb_note_change(simulation, prepare(simulation));
    if (status != BB_OK) {
        return status;
    }
    const bb_body_change change = {.number = bb_registry_lowest_free(&simulation->registry),
                                   .action = BB_ADD_BODY,
                                   .body = *body};
    status = bb_change_bodies(simulation, &change, 1);
    if (status == BB_OK) {
        *number = change.number;
    }
    return status;
}

bb_status bb_set_body(bb_simulation *simulation, uint32_t number, uint32_t fields,
                      const bb_body *values) {
    /* Bits that do not fit must be refused as unknown, and not dropped. */
    const uint16_t narrow = (uint16_t)bb_min(fields, UINT16_MAX);
    const bb_body_change change = {.number = number, .fields = narrow, .body = *values};
    return bb_change_bodies(simulation, &change, 1);
}

bb_status bb_remove_body(bb_simulation *simulation, uint32_t number) {
    const bb_body_change change = {.number = number, .action = BB_REMOVE_BODY};
    return bb_change_bodies(simulation, &change, 1);
}

bb_status bb_get_body(const bb_simulation *simulation, uint32_t number, bb_body_state *body) {
    if (simulation->out_of_memory) {
        return BB_OUT_OF_MEMORY;
    }
    if (simulation->algorithm.get_body == NULL) {
        return BB_UNSUPPORTED;
    }
    if (simulation->registry.world != NULL ? !bb_registry_has(&simulation->registry, number)
                                           : number >= simulation->copy.world.body_count) {
        return BB_BAD_INPUT;
    }
    *body = (bb_body_state){0};
    simulation->algorithm.get_body(simulation->state, number, body);
    return BB_OK;
}

#include <beltbench/simulation.h>

#include "base/problem.h"
#include "internal/memory.h"

struct bb_simulation {
    const bb_algorithm *algorithm;
    bb_world world;
    bb_allocator allocator;
    void *state;
    uint64_t tick;
    bool out_of_memory; /* memory ran out halfway through a change */
};

static bb_status note_change(bb_simulation *simulation, bb_status status) {
    simulation->out_of_memory = status == BB_OUT_OF_MEMORY;
    return status;
}

static bb_options with_defaults(const bb_algorithm *algorithm, const bb_options *given) {
    bb_options options = bb_default_options();
    if (given != NULL) {
        /* A caller built against an older header has a shorter struct. */
        memcpy(&options, given,
               given->struct_size < sizeof options ? given->struct_size : sizeof options);
        options.struct_size = sizeof options;
    }
    if (options.parameter == 0) {
        options.parameter = algorithm->default_parameter;
    }
    if (options.allocator.resize == NULL) {
        options.allocator = bb_default_allocator();
    }
    return options;
}

bb_status bb_create(const bb_algorithm *algorithm, const bb_world *world, const bb_options *options,
                    bb_simulation **simulation) {
    *simulation = NULL;
    if (algorithm == NULL) {
        return BB_BAD_INPUT;
    }
    const bb_options filled = with_defaults(algorithm, options);
    bb_world_report report;
    const bb_status status = bb_check_world(world, &filled.allocator, &report);
    if (status != BB_OK) {
        return status;
    }
    if ((report.features & ~algorithm->features) != 0) {
        return BB_UNSUPPORTED;
    }
    return bb_create_unchecked(algorithm, world, &filled, simulation);
}

bb_status bb_create_unchecked(const bb_algorithm *algorithm, const bb_world *world,
                              const bb_options *options, bb_simulation **simulation) {
    *simulation = NULL;
    const bb_options filled = with_defaults(algorithm, options);
    if (algorithm->problem != world->problem || filled.threads < 1 ||
        filled.threads > BB_MAX_THREADS || filled.parameter > BB_MAX_PARAMETER) {
        return BB_BAD_INPUT;
    }
    bb_simulation *made = bb_allocate(&filled.allocator, 1, sizeof *made);
    if (made == NULL) {
        return BB_OUT_OF_MEMORY;
    }
    *made = (bb_simulation){.algorithm = algorithm, .world = *world, .allocator = filled.allocator};
    const bb_status status = algorithm->create(&made->world, &filled, &made->state);
    if (status != BB_OK) {
        bb_release(&filled.allocator, made);
        return status;
    }
    *simulation = made;
    return BB_OK;
}

void bb_destroy(bb_simulation *simulation) {
    if (simulation != NULL) {
        simulation->algorithm->destroy(simulation->state);
        const bb_allocator allocator = simulation->allocator;
        bb_release(&allocator, simulation);
    }
}

bb_status bb_step_within_tick_limit(const bb_algorithm *algorithm, void *state,
                                    const bb_world *world, const bb_allocator *allocator,
                                    uint64_t done, uint32_t ticks) {
    (void)world, (void)allocator;
    return done + ticks > BB_MAX_MOVING_TICKS ? BB_BAD_INPUT : algorithm->step(state, ticks);
}

bb_status bb_step(bb_simulation *simulation, uint32_t ticks) {
    if (simulation->out_of_memory) {
        return BB_OUT_OF_MEMORY;
    }
    if (ticks == 0) {
        return BB_OK;
    }
    const bb_problem_info *info = bb_problem_info_of(simulation->world.problem);
    const uint64_t done = simulation->tick;
    simulation->tick += ticks;
    if (info->step == NULL) {
        return note_change(simulation, simulation->algorithm->step(simulation->state, ticks));
    }
    return note_change(simulation,
                       info->step(simulation->algorithm, simulation->state, &simulation->world,
                                  &simulation->allocator, done, ticks));
}

uint64_t bb_tick(const bb_simulation *simulation) {
    return simulation->tick;
}

bb_status bb_read(const bb_simulation *simulation, const bb_area *area, bb_answers *answers) {
    if (simulation->out_of_memory) {
        return BB_OUT_OF_MEMORY;
    }
    if (simulation->world.problem != BB_TRANSPORT) {
        if (area != NULL) {
            return BB_UNSUPPORTED;
        }
        if (simulation->tick == 0) {
            return BB_OK;
        }
    }
    return simulation->algorithm->read(simulation->state, area, answers);
}

bb_counters bb_read_counters(const bb_simulation *simulation) {
    bb_counters counters = {0};
    if (simulation->algorithm->counters != NULL && !simulation->out_of_memory) {
        simulation->algorithm->counters(simulation->state, &counters);
    }
    return counters;
}

bb_status bb_edit(bb_simulation *simulation, const bb_tile *tiles, size_t count) {
    if (simulation->out_of_memory) {
        return BB_OUT_OF_MEMORY;
    }
    if (simulation->algorithm->edit == NULL) {
        return BB_UNSUPPORTED;
    }
    for (size_t i = 0; i < count; i++) {
        if (bb_tile_defect(&tiles[i]) != NULL) {
            return BB_BAD_INPUT;
        }
    }
    return note_change(simulation, simulation->algorithm->edit(simulation->state, tiles, count));
}

bb_status bb_put(bb_simulation *simulation, const struct bb_item *item) {
    const bb_algorithm *algorithm = simulation->algorithm;
    if (simulation->out_of_memory) {
        return BB_OUT_OF_MEMORY;
    }
    return algorithm->put != NULL ? note_change(simulation, algorithm->put(simulation->state, item))
                                  : BB_UNSUPPORTED;
}

bb_status bb_take(bb_simulation *simulation, struct bb_item *item) {
    const bb_algorithm *algorithm = simulation->algorithm;
    if (simulation->out_of_memory) {
        return BB_OUT_OF_MEMORY;
    }
    return algorithm->take != NULL
               ? note_change(simulation, algorithm->take(simulation->state, item))
               : BB_UNSUPPORTED;
}

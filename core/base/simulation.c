#include <beltbench/simulation.h>

#include "base/problem.h"
#include "base/simulation_state.h"
#include "internal/memory.h"

static bb_status check_support(const bb_algorithm *algorithm, const bb_world *world,
                               const bb_allocator *allocator) {
    bb_world_report report;
    const bb_status status = bb_check_world(world, allocator, &report);
    if (status != BB_OK) {
        return status;
    }
    return (report.features & ~algorithm->features) != 0 ? BB_UNSUPPORTED : BB_OK;
}

static bb_status create(const bb_algorithm *given_algorithm, const bb_world *world,
                        const bb_options *given_options, bool check, bb_simulation **simulation) {
    *simulation = NULL;
    bb_algorithm algorithm;
    bb_options options;
    if (!bb_copy_algorithm(&algorithm, given_algorithm) ||
        !bb_copy_options(&options, given_options)) {
        return BB_BAD_INPUT;
    }
    if (options.parameter == 0) {
        options.parameter = algorithm.default_parameter;
    }
    options.allocator = bb_allocator_or_default(&options.allocator);
    bb_status status = check ? check_support(&algorithm, world, &options.allocator) : BB_OK;
    if (status != BB_OK) {
        return status;
    }
    bb_simulation *made = bb_allocate(&options.allocator, 1, sizeof *made);
    if (made == NULL) {
        return BB_OUT_OF_MEMORY;
    }
    made->algorithm = algorithm;
    made->allocator = options.allocator;
    const bool valid = bb_copy_world(&made->copy, world) == NULL &&
                       algorithm.problem == made->copy.world.problem && options.threads >= 1 &&
                       options.threads <= BB_MAX_THREADS && options.parameter <= BB_MAX_PARAMETER;
    status = valid ? algorithm.create(&made->copy.world, &options, &made->state) : BB_BAD_INPUT;
    if (status != BB_OK) {
        bb_release(&options.allocator, made);
        return status;
    }
    if (algorithm.problem == BB_TRANSPORT) {
        bb_transport_input *input = &made->copy.input.transport;
        *input = bb_transport_input_of(&made->copy.world);
        made->tick = input->resume != NULL ? input->resume->tick : 0;
    }
    *simulation = made;
    return BB_OK;
}

bb_status bb_create(const bb_algorithm *algorithm, const bb_world *world, const bb_options *options,
                    bb_simulation **simulation) {
    return create(algorithm, world, options, true, simulation);
}

bb_status bb_create_unchecked(const bb_algorithm *algorithm, const bb_world *world,
                              const bb_options *options, bb_simulation **simulation) {
    return create(algorithm, world, options, false, simulation);
}

void bb_destroy(bb_simulation *simulation) {
    if (simulation != NULL) {
        simulation->algorithm.destroy(simulation->state);
        bb_registry_free(&simulation->registry);
        const bb_allocator allocator = simulation->allocator;
        bb_fixture_store_free(&simulation->fixtures, &allocator);
        bb_release(&allocator, simulation->loaded);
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
    const bb_problem_info *info = bb_problem_info_of(simulation->copy.world.problem);
    const uint64_t done = simulation->tick;
    simulation->tick += ticks;
    if (info->step == NULL) {
        return bb_note_change(simulation, simulation->algorithm.step(simulation->state, ticks));
    }
    return bb_note_change(simulation,
                          info->step(&simulation->algorithm, simulation->state,
                                     &simulation->copy.world, &simulation->allocator, done, ticks));
}

uint64_t bb_tick(const bb_simulation *simulation) {
    return simulation->tick;
}

bb_status bb_read(const bb_simulation *simulation, const bb_area *area, bb_answers *answers) {
    if (simulation->out_of_memory) {
        return BB_OUT_OF_MEMORY;
    }
    if (simulation->copy.world.problem != BB_TRANSPORT) {
        if (area != NULL) {
            return BB_UNSUPPORTED;
        }
        if (simulation->tick == 0) {
            return BB_OK;
        }
    }
    return simulation->algorithm.read(simulation->state, area, answers);
}

bb_counters bb_read_counters(const bb_simulation *simulation) {
    bb_counters counters = {0};
    if (simulation->algorithm.counters != NULL && !simulation->out_of_memory) {
        simulation->algorithm.counters(simulation->state, &counters);
    }
    return counters;
}

const bb_world_report *bb_last_error(const bb_simulation *simulation) {
    return &simulation->report;
}

bb_status bb_edit(bb_simulation *simulation, const bb_tile *tiles, size_t count) {
    if (simulation->out_of_memory) {
        return BB_OUT_OF_MEMORY;
    }
    const bb_algorithm *algorithm = &simulation->algorithm;
    if (algorithm->edit == NULL) {
        bb_reject(&simulation->report, BB_PART_CHANGE, 0, "this algorithm cannot change tiles");
        return BB_UNSUPPORTED;
    }
    const bb_status status =
        bb_check_edits(algorithm->problem, algorithm->features, tiles, count, &simulation->report);
    if (status != BB_OK) {
        return status;
    }
    const bb_problem_info *info = bb_problem_info_of(algorithm->problem);
    return bb_note_change(simulation, info->edit != NULL
                                          ? info->edit(simulation, tiles, count)
                                          : algorithm->edit(simulation->state, tiles, count));
}

bb_status bb_put(bb_simulation *simulation, const struct bb_item *item) {
    const bb_algorithm *algorithm = &simulation->algorithm;
    if (simulation->out_of_memory) {
        return BB_OUT_OF_MEMORY;
    }
    return algorithm->put != NULL
               ? bb_note_change(simulation, algorithm->put(simulation->state, item))
               : BB_UNSUPPORTED;
}

bb_status bb_take(bb_simulation *simulation, struct bb_item *item) {
    const bb_algorithm *algorithm = &simulation->algorithm;
    if (simulation->out_of_memory) {
        return BB_OUT_OF_MEMORY;
    }
    return algorithm->take != NULL
               ? bb_note_change(simulation, algorithm->take(simulation->state, item))
               : BB_UNSUPPORTED;
}

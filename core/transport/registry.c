#include "base/problem.h"
#include "internal/memory.h"
#include "transport/algorithms.h"
#include "transport/check.h"
#include "transport/factory.h"

_Static_assert(sizeof(bb_item) == 16, "records are compared as bytes, so they have no padding");

static const bb_algorithm *const algorithms[] = {
    &bb_transport_naive,     &bb_transport_keyed_grid,    &bb_transport_chain,
    &bb_transport_segment,   &bb_transport_gap,           &bb_transport_event,
    &bb_transport_unordered, &bb_transport_segment_blind, NULL,
};

static bb_status check(const bb_world *world, const bb_allocator *allocator,
                       bb_world_report *report) {
    const bb_transport_input input = bb_transport_input_of(world);
    bb_status status = bb_check_transport_fields(&input, input.resume != NULL, report);
    if (status != BB_OK) {
        return status;
    }
    bb_topology topology;
    status = bb_topology_init(&topology, world, allocator, report);
    if (status == BB_OK) {
        status = bb_check_transport_layout(world, &topology, report);
    }
    if (status == BB_OK) {
        status = bb_check_transport_items(&topology, report);
    }
    if (status == BB_OK && input.resume != NULL) {
        report->features |= BB_FEATURE_SAVES;
        status = bb_check_belt_state(&topology, report);
    }
    bb_topology_free(&topology);
    return status;
}

size_t bb_first_edit_after(const bb_transport_input *input, uint64_t tick) {
    size_t low = 0;
    size_t high = input->edit_count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (input->edits[middle].tick <= tick) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* One call takes all of a tick's tiles, since items are put back only after the last. */
static bb_status apply_edits(const bb_algorithm *algorithm, void *state,
                             const bb_allocator *allocator, const bb_scheduled_edit *edits,
                             size_t count) {
    if (algorithm->edit == NULL) {
        return BB_UNSUPPORTED;
    }
    bb_tile *tiles = bb_allocate(allocator, count, sizeof *tiles);
    if (tiles == NULL) {
        return BB_OUT_OF_MEMORY;
    }
    for (size_t i = 0; i < count; i++) {
        tiles[i] = edits[i].tile;
    }
    const bb_status status = algorithm->edit(state, tiles, count);
    bb_release(allocator, tiles);
    return status;
}

static bb_status step(const bb_algorithm *algorithm, void *state, const bb_world *world,
                      const bb_allocator *allocator, uint64_t done, uint32_t ticks) {
    const bb_transport_input *input = world->transport;
    if (input == NULL || input->edit_count == 0) {
        return algorithm->step(state, ticks);
    }
    const uint64_t last = done + ticks;
    bb_status status = BB_OK;
    for (size_t next = bb_first_edit_after(input, done); done < last && status == BB_OK;) {
        const size_t first = next;
        while (next < input->edit_count && input->edits[next].tick == done + 1) {
            next++;
        }
        if (next > first) {
            status = apply_edits(algorithm, state, allocator, &input->edits[first], next - first);
        }
        const bool more = next < input->edit_count && input->edits[next].tick <= last;
        const uint64_t until = more ? input->edits[next].tick - 1 : last;
        if (status == BB_OK) {
            status = algorithm->step(state, (uint32_t)(until - done));
        }
        done = until;
    }
    return status;
}

const bb_problem_info bb_transport_info = {
    .name = "transport",
    .record_size = sizeof(bb_item),
    .algorithms = algorithms,
    .tile_types = BB_TYPE_BIT(BB_TILE_WALL) | BB_TYPE_BIT(BB_TILE_BELT) |
                  BB_TYPE_BIT(BB_TILE_UNDERGROUND_IN) | BB_TYPE_BIT(BB_TILE_UNDERGROUND_OUT) |
                  BB_TYPE_BIT(BB_TILE_SPLITTER),
    .check = check,
    .step = step,
    .edit = bb_edit_factory,
};

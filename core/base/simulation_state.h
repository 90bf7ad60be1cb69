/* What is behind a bb_simulation, for the files that implement its calls. */
#ifndef BB_BASE_SIMULATION_STATE_H
#define BB_BASE_SIMULATION_STATE_H

#include "base/body_registry.h"
#include "base/fixture_store.h"
#include "base/sized_structs.h"

struct bb_simulation {
    bb_algorithm algorithm;
    bb_world_copy copy;
    bb_allocator allocator;
    void *state;
    uint64_t tick;
    bool out_of_memory;        /* memory ran out halfway through a change */
    bb_body_registry registry; /* all zeros until the first change to a body */
    bb_fixture_store fixtures;
    void *loaded;           /* one block that holds the arrays of a loaded world, or NULL */
    bb_world_report report; /* for bb_last_error */
};

static inline bb_status bb_note_change(bb_simulation *simulation, bb_status status) {
    simulation->out_of_memory = status == BB_OUT_OF_MEMORY;
    return status;
}

#endif

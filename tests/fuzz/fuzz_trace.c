#include "harness.h"

#include "cli/problems.h"
#include "external/trace_reader.h"

#include <stdlib.h>
#include <string.h>

static const char *const worlds[] = {
    "{problem: lookup, map: '>>', bodies: {count: 3}}",
    "{problem: pairs, bodies: [{x: 0, y: 0}, {x: 1, y: 1}, {x: 2, y: 2}]}",
    "{problem: tunnel, map: '#..', bodies: {count: 3, size: 2, speed: 9}}",
    "{problem: transport, lanes: 2, map: '>>', sources: [{at: [0, 0], kind: iron}]}",
};

typedef struct loaded_world {
    sweep sweep;
    scenario scenario;
} loaded_world;

static const scenario *world_at(size_t index) {
    static loaded_world loaded[COUNT_OF(worlds)];
    loaded_world *world = &loaded[index];
    if (world->scenario.problem == NULL) {
        const text yaml = text_of((const uint8_t *)worlds[index], strlen(worlds[index]));
        error error = {0};
        if (!sweep_from_bytes(&world->sweep, all_problems(), "s", "s.yaml", yaml, &error) ||
            !sweep_build(&world->sweep, 0, &world->scenario, &error)) {
            abort();
        }
    }
    return &world->scenario;
}

/* The header decides which problem's reader gets past the first line. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    for (size_t i = 0; i < 2 * COUNT_OF(worlds); i++) {
        text bytes = text_of(data, size);
        trace_rows rows = {0};
        read_trace(world_at(i / 2), (tolerance){.units = (int64_t)(i % 2)}, "trace.csv", &bytes,
                   &rows, &(error){0});
        free(rows.rows);
        text_free(&bytes);
    }
    return 0;
}

/* Every importer: the seeds decide which. */
#include "harness.h"

#include "cli/problems.h"
#include "load/import/import.h"

#include <stdlib.h>
#include <string.h>

/* Each row changes the settings before it, and is then built. */
static const setting steps[][3] = {
    {{"bodies", "[{x: 0, y: 0}]", ""}},
    {{"problem", "play", ""}},
    {{"import.ledges", "2", ""}, {"import.slopes", "{1: rising, 3: [0, 1]}", ""}},
    {{"problem", "transport", ""}, {"import.ledges", "null", ""}, {"import.slopes", "null", ""}},
    {{"import.blueprint", "0", ""}, {"bodies", "null", ""}, {"items", "[]", ""}},
    {{"import.blueprint", "null", ""},
     {"problem", "transport", ""},
     {"import.belts", "{2: east, 3-4: north}", ""}},
    {{"import.property", "solid", ""}},
    {{"import.property", "null", ""}, {"import.shared", "true", ""}},
    {{"import.shared", "null", ""}, {"import.level", "1", ""}, {"import.walls", "rock", ""}},
};

static void build_each_way(sweep *sweep) {
    for (size_t step = 0; step < COUNT_OF(steps); step++) {
        error error = {0};
        for (size_t i = 0; i < COUNT_OF(steps[0]) && steps[step][i].key != NULL; i++) {
            sweep_apply(sweep, &steps[step][i], &error);
        }
        scenario scenario;
        if (sweep_build(sweep, 0, &scenario, &error)) {
            check_round_trip(&scenario);
        }
        scenario_free(&scenario);
    }
}

/* A fuzzer should open no file. */
static bool links_to_files(const json_t *root) {
    char *written = json_dumps(root, JSON_COMPACT);
    const bool links = written != NULL && (strstr(written, "\"source\"") != NULL ||
                                           strstr(written, "\"template\"") != NULL ||
                                           strstr(written, "\"externalRelPath\"") != NULL);
    free(written);
    return links;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    sweep sweep;
    if (sweep_from_bytes(&sweep, all_problems(), "level", "level", text_of(data, size),
                         &(error){0}) &&
        sweep.importer->has_no_scenario && !links_to_files(sweep.importer->file.json)) {
        build_each_way(&sweep);
    }
    sweep_free(&sweep);
    return 0;
}

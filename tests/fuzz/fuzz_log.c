#include "harness.h"

#include "cli/problems.h"
#include "external/move_log.h"

#include <stdlib.h>
#include <string.h>

static const scenario *level(void) {
    static const char yaml[] = "{problem: tunnel, map: '#.##', bodies: [{x: 8, y: 0}]}";
    static sweep sweep;
    static scenario built;
    error error = {0};
    if (built.problem == NULL &&
        (!sweep_from_bytes(&sweep, all_problems(), "s", "s.yaml",
                           text_of((const uint8_t *)yaml, strlen(yaml)), &error) ||
         !sweep_build(&sweep, 0, &built, &error))) {
        abort();
    }
    return &built;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    text bytes = text_of(data, size);
    FILE *file = size > 0 ? fmemopen(bytes.bytes, size, "rb") : NULL;
    if (file != NULL) {
        const tolerance tolerance = {.units = (int64_t)(size % 3) * 100, .laws = true};
        judge_log_stream(level(), tolerance, file, "log.csv", &(error){0});
        fclose(file);
    }
    text_free(&bytes);
    return 0;
}

#include "harness.h"

#include "cli/problems.h"
#include "yaml/text.h"

#include <stdlib.h>
#include <string.h>

text text_of(const uint8_t *data, size_t size) {
    text bytes = {0};
    text_append(&bytes, (const char *)data, size);
    return bytes;
}

static bool is_alike(const scenario *a, const scenario *b) {
    return a->tile_count == b->tile_count && a->object_count == b->object_count &&
           (a->tile_count == 0 || memcmp(a->tiles, b->tiles, a->tile_count * sizeof(bb_tile)) == 0);
}

void check_round_trip(const scenario *first) {
    text yaml = {0};
    write_yaml(&yaml, first->root);
    sweep sweep;
    scenario second = {0};
    error error = {0};
    if (!sweep_parse(&sweep, all_problems(), "written", "written", &yaml, &error) ||
        !sweep_build(&sweep, 0, &second, &error) || !is_alike(first, &second)) {
        abort();
    }
    scenario_free(&second);
    sweep_free(&sweep);
    text_free(&yaml);
}

#include "harness.h"

#include "cli/problems.h"
#include "util/number.h"

#include <strings.h>

enum {
    LARGEST_SIZE = 40
};

/* A valid scenario may ask for gigabytes, which is no fault; sizes multiply within `generate`. */
static bool asks_for_much(const node *value, bool is_size) {
    int64_t number = 0;
    is_size |= strcasecmp(value->key, "generate") == 0 || strcasecmp(value->key, "count") == 0 ||
               strcasecmp(value->key, "terrain") == 0;
    bool much =
        is_size && parse_scaled(value->text, 1, &number) <= NUMBER_ROUNDED && number > LARGEST_SIZE;
    for (size_t i = 0; i < value->count; i++) {
        much |= asks_for_much(value->children[i], is_size);
    }
    return much;
}

static bool is_worth_building(const sweep *sweep) {
    for (size_t i = 0; i < sweep->vary->count; i++) {
        const node *values = sweep->vary->children[i];
        if (strncasecmp(values->key, "import", 6) == 0 ||
            asks_for_much(values->children[0], true)) {
            return false;
        }
    }
    return child(sweep->root, "import") == NULL && !asks_for_much(sweep->root, false);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    sweep sweep;
    scenario scenario = {0};
    error error = {0};
    if (sweep_from_bytes(&sweep, all_problems(), "s", "s.yaml", text_of(data, size), &error) &&
        is_worth_building(&sweep) && sweep_build(&sweep, 0, &scenario, &error)) {
        check_round_trip(&scenario);
    }
    scenario_free(&scenario);
    sweep_free(&sweep);
    return 0;
}

/* Reads `arms`: {from, to, every, kind, from_lane, to_lane}. */
#include "problems/transport/transport.h"

#include "yaml/fields.h"

#include <stdlib.h>
#include <string.h>

static int compare_texts(const void *a, const void *b) {
    return strcmp((*(const node *const *)a)->text, (*(const node *const *)b)->text);
}

void number_arm_kinds(scenario *scenario, error *error) {
    const node *arms = child(scenario->root, "arms");
    const size_t arm_count = as_list(error, arms);
    if (arm_count == 0) {
        return;
    }
    const node **kinds = arena_allocate(&scenario->arena, arm_count, sizeof(const node *));
    size_t count = 0;
    for (size_t i = 0; i < arm_count; i++) {
        const node *kind = child(arms->children[i], "kind");
        if (kind != NULL) {
            kinds[count++] = kind;
        }
    }
    qsort(kinds, count, sizeof(const node *), compare_texts);
    for (size_t i = 0; i < count && !failed(error); i++) {
        as_kind(scenario, kinds[i], error);
    }
}

void read_arm(scenario *scenario, const node *entry, error *error) {
    const node *kind = child(entry, "kind");
    const node *to_lane = child(entry, "to_lane");
    const point from = as_cell(error, required(error, entry, "from"), (point){0});
    const point to = as_cell(error, child(entry, "to"), (point){0});
    bb_arm arm = {
        from.x, from.y, to.x, to.y, .has_kind = kind != NULL, .has_to = child(entry, "to") != NULL};
    arm.every = as_every(entry, error);
    arm.kind = as_kind(scenario, kind, error);
    arm.from_lane = as_lane(scenario, child(entry, "from_lane"), error);
    arm.to_lane = as_lane(scenario, to_lane, error);
    if (to_lane != NULL && !arm.has_to) {
        fail_at(error, to_lane->key_place,
                "`to_lane` needs a `to`; without one, an arm consumes what it takes");
    }
    add_arm(scenario, arm, entry->place);
}

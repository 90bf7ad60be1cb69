/* Reads `arms`: {from, to, every, kind, from_lane, to_lane}. */
#include "problems/transport/transport.h"

#include "yaml/fields.h"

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

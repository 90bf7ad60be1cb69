/* Adds arms to the plain stretches of a factory's buses. They come in pairs that put back as much
 * as they take, on the same lane, so the belts stay as full as they are without them. */
#include "problems/transport/generate/generators.h"

#include "util/number.h"
#include "yaml/fields.h"

enum {
    FASTEST_SWING = 24, /* ticks, as are the next three */
    SLOWEST_SWING = 40,
    FASTEST_RECIPE = 30,
    SLOWEST_RECIPE = 120,
    ORES = 3,
    ASSEMBLER_PERCENT = 40,
    FILTER_PERCENT = 20,
};

typedef struct arm_plan {
    scenario *scenario;
    bb_random random;
    place place;
    const uint16_t *kinds;
    bb_amount *ores; /* one of each */
} arm_plan;

/* Adds an arm from the bus's south row to the cell `reach` further south, and one back. */
static void add_pair(arm_plan *self, point at, int32_t reach, bb_arm arm) {
    const bool two_lanes = details_of(self->scenario)->input.lanes == 2;
    const uint8_t lane =
        two_lanes ? (uint8_t)bb_random_between(&self->random, BB_LEFT, BB_RIGHT) : BB_CENTER;
    const uint8_t other_lane = reach < 0 ? lane : BB_CENTER;
    arm.every = (uint32_t)bb_random_between(&self->random, FASTEST_SWING, SLOWEST_SWING);
    arm.has_to = true;
    arm.from_x = arm.to_x = at.x;
    for (int32_t back = 0; back < 2; back++) {
        arm.from_y = at.y + (back ? reach : 0);
        arm.to_y = at.y + (back ? 0 : reach);
        arm.from_lane = back ? other_lane : lane;
        arm.to_lane = back ? lane : other_lane;
        add_arm(self->scenario, arm, self->place);
    }
}

/* It turns one ore into the next, and is slower than its arms, which therefore wait for it. */
static void add_assembler(arm_plan *self, point at) {
    const int32_t ore = bb_random_between(&self->random, 0, ORES - 1);
    const bb_recipe recipe = {
        &self->ores[ore], 1, &self->ores[(ore + 1) % ORES], 1,
        (uint32_t)bb_random_between(&self->random, FASTEST_RECIPE, SLOWEST_RECIPE)};
    add_building(self->scenario,
                 (bb_building){.area = {at.x, at.y + 2, 1, 1}, .recipe = recipe, .buffer = 2},
                 self->place);
    add_pair(self, at, 2, (bb_arm){0});
}

/* The other pairs swap items between the two rows: any item, or only gears, which are rare. */
static void add_column(arm_plan *self, point at) {
    const uint64_t choice = bb_random_below(&self->random, 100);
    if (choice < ASSEMBLER_PERCENT) {
        add_assembler(self, at);
    } else if (choice < ASSEMBLER_PERCENT + FILTER_PERCENT) {
        add_pair(self, at, -1, (bb_arm){.kind = self->kinds[ORES], .has_kind = true});
    } else {
        add_pair(self, at, -1, (bb_arm){0});
    }
}

void add_bus_arms(scenario *scenario, const node *request, const bus_runs *runs,
                  const uint16_t kinds[4], error *error) {
    const node *value = child(request, "arms");
    uint64_t pairs = (uint64_t)(as_part_count(scenario, value, error) + 1) / 2;
    uint64_t columns = 0;
    for (size_t i = 0; i < runs->count; i++) {
        columns += (uint64_t)runs->areas[i].w;
    }
    if (pairs > columns) {
        fail_at(error, value->place, "%s arms do not fit: these belts have room for %s",
                format_grouped(2 * (int64_t)pairs).text, format_grouped(2 * (int64_t)columns).text);
        return;
    }
    arm_plan plan = {scenario, scenario_random(scenario, STREAM_ARMS), request->place, kinds,
                     arena_allocate(&scenario->arena, ORES, sizeof(bb_amount))};
    for (size_t i = 0; i < ORES; i++) {
        plan.ores[i] = (bb_amount){kinds[i], 1};
    }
    for (size_t i = 0; i < runs->count && pairs > 0; i++) {
        const bb_area run = runs->areas[i];
        for (int32_t x = run.x; x < run.x + run.w; x++) {
            if (bb_random_below(&plan.random, columns--) < pairs) {
                add_column(&plan, (point){x, run.y + 1});
                pairs--;
            }
        }
    }
}

/* Adds arms between any two things. Many share an end, so that they compete or feed each other. */
#include "problems/transport/random_world/world_builder.h"

#include "internal/geometry.h"
#include "yaml/fields.h"

typedef struct arm_end {
    point cell;
    bool on_building;
} arm_end;

static arm_end end_on_tile(const world_maker *maker, bb_tile tile) {
    const bb_facing right = bb_turn_right((bb_facing)tile.facing);
    const int32_t half = tile.type == BB_TILE_SPLITTER && chance(maker, 50);
    return (arm_end){{tile.x + half * bb_facing_dx(right), tile.y + half * bb_facing_dy(right)},
                     false};
}

/* An end under an edit has its tile changed, or is left idle. */
static arm_end random_end(const world_maker *maker) {
    const bb_transport_input *input = &maker->builder.input;
    if (input->building_count > 0 && chance(maker, 30)) {
        const bb_area area =
            input->buildings[bb_random_below(maker->random, input->building_count)].area;
        const int32_t x = area.x + random_between(maker, 0, area.w - 1);
        return (arm_end){{x, area.y + random_between(maker, 0, area.h - 1)}, true};
    }
    if (input->edit_count > 0 && chance(maker, 30)) {
        return end_on_tile(maker,
                           input->edits[bb_random_below(maker->random, input->edit_count)].tile);
    }
    return end_on_tile(maker, random_laid_tile(maker));
}

void add_random_arms(world_maker *maker) {
    arm_end ends[2 * MAX_BUILT_ARMS] = {0};
    const int32_t count = random_between(maker, 1, chance(maker, 50) ? 2 : MAX_BUILT_ARMS);
    for (int32_t i = 0; i < 2 * count; i++) {
        ends[i] =
            i > 1 && chance(maker, 30) ? ends[random_between(maker, 0, i - 1)] : random_end(maker);
    }
    for (const arm_end *from = ends; from < ends + 2 * (size_t)count; from += 2) {
        const arm_end *to = from + 1;
        bb_arm arm = {from->cell.x, from->cell.y, .has_to = chance(maker, 85)};
        arm.every = (uint32_t)random_between(maker, 1, chance(maker, 40) ? 3 : 30);
        arm.has_kind = chance(maker, 30);
        arm.kind = arm.has_kind ? random_kind(maker) : 0;
        arm.from_lane = from->on_building ? BB_CENTER : random_lane(maker);
        if (arm.has_to) {
            arm.to_x = to->cell.x;
            arm.to_y = to->cell.y;
            arm.to_lane = to->on_building ? BB_CENTER : random_lane(maker);
        }
        try_arm(&maker->builder, arm);
    }
}

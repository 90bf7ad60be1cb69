/* Arms, and the calls with which a game does the work of its own. */
#include "internal/memory.h"
#include "transport/plain/plain.h"

#include <stdlib.h>

static bool map_buildings(bb_plain *plain, bb_cell_map *cells) {
    bool ok = bb_cell_map_init(cells, &plain->options.allocator, 0);
    for (uint32_t i = 0; i < plain->input.building_count && ok; i++) {
        const bb_area area = plain->input.buildings[i].area;
        const int32_t count = bb_plain_has(plain, BB_FIXTURE_BUILDING, i) ? area.w * area.h : 0;
        for (int32_t j = 0; j < count && ok; j++) {
            ok = bb_cell_map_put(cells, bb_cell_key(area.x + j % area.w, area.y + j / area.w), i);
        }
    }
    return ok;
}

static void link_end(bb_plain *plain, const bb_cell_map *buildings, uint32_t number,
                     bb_arm_role role) {
    const bb_arm *plan = &plain->input.arms[number];
    const bb_arm_cell cell = bb_arm_cell_of(plan, role);
    const uint32_t strip = bb_plain_strip_of(plain, cell.x, cell.y, BB_HALF_TILE);
    const uint32_t building = bb_cell_map_get(buildings, bb_cell_key(cell.x, cell.y));
    const bb_arm_rank rank = strip != BB_NO_INDEX
                                 ? bb_rank_arm(plan, number, role, plain->strips[strip].rank,
                                               (bb_facing)plain->strips[strip].tile.facing)
                                 : bb_rank_arm(plan, number, role, 0, BB_NORTH);
    if (role == BB_ARM_PUTS) {
        plain->arms[number].to_building = building;
    }
    if (strip != BB_NO_INDEX || building != BB_NO_INDEX) {
        plain->arm_ends[role][plain->arm_end_counts[role]++] =
            (bb_plain_arm_end){rank, number, strip, building};
    }
}

bool bb_plain_link_arms(bb_plain *plain) {
    const size_t count = plain->input.arm_count;
    bb_cell_map buildings = {0};
    bool ok = count == 0 || map_buildings(plain, &buildings);
    for (bb_arm_role role = BB_ARM_PUTS; role <= BB_ARM_TAKES && ok && count > 0; role++) {
        ok = bb_reserve(&plain->options.allocator, &plain->arm_ends[role],
                        &plain->arm_end_capacities[role], count, sizeof(bb_plain_arm_end));
        plain->arm_end_counts[role] = 0;
        for (uint32_t i = 0; i < count && ok; i++) {
            if (bb_plain_has(plain, BB_FIXTURE_ARM, i) &&
                (role == BB_ARM_TAKES || plain->input.arms[i].has_to)) {
                link_end(plain, &buildings, i, role);
            }
        }
        if (ok) {
            qsort(plain->arm_ends[role], plain->arm_end_counts[role], sizeof(bb_plain_arm_end),
                  bb_compare_arm_ranks);
        }
    }
    bb_cell_map_free(&buildings);
    return ok;
}

static int32_t middle_offset(const bb_strip *strip, uint32_t lane) {
    return strip->tile.type == BB_TILE_BELT ? strip->length[lane] / 2 : BB_HALF_TILE;
}

static bool is_underground(const bb_strip *strip, int32_t offset) {
    return strip->tile.type == BB_TILE_UNDERGROUND_IN
               ? offset >= BB_HALF_TILE
               : strip->tile.type == BB_TILE_UNDERGROUND_OUT && strip->previous != BB_NO_INDEX &&
                     offset < BB_HALF_TILE;
}

static bb_point put_point(const bb_plain *plain, uint32_t number, uint32_t lane) {
    const bb_strip *strip = &plain->strips[number];
    const int32_t middle = middle_offset(strip, lane);
    return (bb_point){number, lane, middle - is_underground(strip, middle) - strip->first_offset};
}

/* `building` is the one that the item is for, or BB_NO_INDEX. */
static bool suits(const bb_plain *plain, const bb_reach *reach, uint32_t building, uint16_t kind) {
    return (!reach->has_kind || reach->kind == kind) &&
           (building == BB_NO_INDEX || bb_plain_room_for(plain, building, kind) != NULL);
}

/* Returns the item that is furthest forward of those within reach that suit, or BB_NO_INDEX. */
static uint32_t choose_item(bb_plain *plain, uint32_t number, const bb_reach *reach,
                            uint32_t building) {
    const bb_strip *strip = &plain->strips[number];
    uint32_t best = BB_NO_INDEX;
    int64_t best_past = INT64_MIN;
    for (uint32_t lane = 0; lane < plain->input.lanes; lane++) {
        uint32_t found[BB_MOST_ON_A_TILE];
        const size_t count = bb_lane_is_chosen(reach->lane, lane)
                                 ? plain->finder->items_on(plain, number, lane, found)
                                 : 0;
        const int64_t point =
            reach->offset == BB_TILE_MIDDLE ? middle_offset(strip, lane) : reach->offset;
        for (size_t i = 0; i < count; i++) {
            const bb_item *item = &plain->items[found[i]].at;
            const int64_t past = item->offset - point;
            if (past > best_past && bb_abs(past) <= reach->radius &&
                !is_underground(strip, item->offset) && suits(plain, reach, building, item->kind)) {
                best = found[i];
                best_past = past;
            }
        }
    }
    return best;
}

static bool put_held(bb_plain *plain, const bb_plain_arm_end *end, uint16_t kind) {
    const bb_arm *plan = &plain->input.arms[end->arm];
    if (end->building != BB_NO_INDEX) {
        uint32_t *held = bb_plain_room_for(plain, end->building, kind);
        if (held != NULL) {
            ++*held;
            bb_plain_report(plain, BB_HANDOVER_ARM_TO_BUILDING, end->arm,
                            (bb_item){.x = plan->to_x, .y = plan->to_y, .kind = kind});
        }
        return held != NULL;
    }
    const bb_facing facing = (bb_facing)plain->strips[end->strip].tile.facing;
    const bb_point point =
        put_point(plain, end->strip, bb_arm_put_lane(plan, plain->input.lanes, facing));
    bb_item placed;
    if (!bb_plain_insert(plain, bb_plain_mid_belt_window(plain, point), kind, &placed)) {
        return false;
    }
    bb_plain_report(plain, BB_HANDOVER_ARM_PUT, end->arm, placed);
    plain->counters.totals.in_buildings--;
    return true;
}

static bool take_product(bb_plain *plain, const bb_plain_arm_end *end, const bb_reach *reach,
                         uint32_t to_building, bb_item *item) {
    const bb_recipe *recipe = &plain->input.buildings[end->building].recipe;
    uint32_t *products = plain->buildings[end->building].products;
    for (size_t i = 0; i < recipe->product_count; i++) {
        if (products[i] > 0 && suits(plain, reach, to_building, recipe->products[i].kind)) {
            products[i]--;
            plain->counters.totals.in_buildings--;
            *item = (bb_item){.x = reach->x, .y = reach->y, .kind = recipe->products[i].kind};
            bb_plain_report(plain, BB_HANDOVER_ARM_FROM_BUILDING, end->arm, *item);
            return true;
        }
    }
    return false;
}

static bool take_one(bb_plain *plain, const bb_plain_arm_end *end, bb_item *item) {
    const bb_arm *plan = &plain->input.arms[end->arm];
    const uint32_t to_building = plan->has_to ? plain->arms[end->arm].to_building : BB_NO_INDEX;
    const bb_reach reach = {plan->from_x, plan->from_y,    BB_TILE_MIDDLE, plain->input.spacing / 2,
                            plan->kind,   plan->from_lane, plan->has_kind};
    if (end->building != BB_NO_INDEX) {
        return take_product(plain, end, &reach, to_building, item);
    }
    const uint32_t chosen = choose_item(plain, end->strip, &reach, to_building);
    if (chosen != BB_NO_INDEX) {
        *item = bb_plain_remove_item(plain, chosen);
        bb_plain_report(plain, BB_HANDOVER_ARM_TAKE, end->arm, *item);
    }
    return chosen != BB_NO_INDEX;
}

void bb_plain_run_arms(bb_plain *plain) {
    for (size_t i = 0; i < plain->arm_end_counts[BB_ARM_PUTS]; i++) {
        const bb_plain_arm_end *end = &plain->arm_ends[BB_ARM_PUTS][i];
        bb_arm_status *arm = &plain->arms[end->arm].status;
        if (arm->holds_item && plain->tick >= arm->ready_tick && put_held(plain, end, arm->kind)) {
            *arm = (bb_arm_status){.ready_tick = arm->ready_tick};
            plain->counters.handovers++;
        }
    }
    for (size_t i = 0; i < plain->arm_end_counts[BB_ARM_TAKES]; i++) {
        const bb_plain_arm_end *end = &plain->arm_ends[BB_ARM_TAKES][i];
        const bb_arm *plan = &plain->input.arms[end->arm];
        bb_arm_status *arm = &plain->arms[end->arm].status;
        bb_item item;
        if (!arm->holds_item && plain->tick >= arm->ready_tick && take_one(plain, end, &item)) {
            *arm = (bb_arm_status){plain->tick + plan->every, plan->has_to ? item.kind : 0,
                                   plan->has_to};
            plain->counters.totals.in_buildings += plan->has_to;
            plain->counters.totals.consumed += !plan->has_to;
            plain->counters.handovers++;
        }
    }
}

bb_status bb_plain_insert_near(void *state, bb_item *item) {
    bb_plain *plain = state;
    bb_item wanted = *item;
    const uint32_t strip = bb_plain_strip_of(plain, item->x, item->y, BB_HALF_TILE);
    if (item->offset == BB_TILE_MIDDLE && strip != BB_NO_INDEX &&
        bb_lane_exists(plain->input.lanes, item->lane)) {
        wanted.offset = put_point(plain, strip, bb_side_index(item->lane)).along +
                        plain->strips[strip].first_offset;
    }
    bb_point point;
    if (!bb_plain_locate(plain, &wanted, &point)) {
        return BB_BAD_INPUT;
    }
    if (!bb_plain_insert(plain, bb_plain_mid_belt_window(plain, point), item->kind, item)) {
        return plain->out_of_memory ? BB_OUT_OF_MEMORY : BB_BLOCKED;
    }
    plain->counters.totals.made++;
    return BB_OK;
}

bb_status bb_plain_pick(void *state, const bb_reach *reach, bool removes, bb_item *item) {
    bb_plain *plain = state;
    const uint32_t strip = bb_plain_strip_of(
        plain, reach->x, reach->y, reach->offset == BB_TILE_MIDDLE ? BB_HALF_TILE : reach->offset);
    const uint32_t chosen =
        strip != BB_NO_INDEX ? choose_item(plain, strip, reach, BB_NO_INDEX) : BB_NO_INDEX;
    if (chosen == BB_NO_INDEX) {
        return BB_BLOCKED;
    }
    *item = removes ? bb_plain_remove_item(plain, chosen) : plain->items[chosen].at;
    plain->counters.totals.consumed += removes;
    return BB_OK;
}

/* One building's tick. Its ports are served in a circle: port 0's left lane, its right lane, port
 * 1's left lane and so on, starting after the one that was last used. */
#include "transport/plain/plain.h"

uint32_t *bb_plain_room_for(const bb_plain *plain, uint32_t index, uint16_t kind) {
    const bb_building *plan = &plain->input.buildings[index];
    for (size_t i = 0; i < plan->recipe.ingredient_count; i++) {
        const bb_amount *needed = &plan->recipe.ingredients[i];
        uint32_t *held = &plain->buildings[index].ingredients[i];
        if (needed->kind == kind && *held < (uint32_t)needed->count * plan->buffer) {
            return held;
        }
    }
    return NULL;
}

static void take_ingredient(bb_plain *plain, uint32_t index, uint32_t turn) {
    const bb_building *plan = &plain->input.buildings[index];
    bb_building_status *building = &plain->buildings[index];
    const bb_port *port = &plan->inputs[turn / 2];
    const uint32_t lane = turn % 2;
    const uint32_t strip = bb_plain_strip_of(plain, port->x, port->y, BB_HALF_TILE);
    if (strip == BB_NO_INDEX || !bb_lane_is_chosen(port->lane, lane) ||
        !plain->strips[strip].ready[lane] ||
        plain->strips[strip].tile.type == BB_TILE_UNDERGROUND_IN) {
        return;
    }
    const uint16_t kind = plain->items[bb_plain_first_item(plain, strip, lane)].at.kind;
    uint32_t *held = bb_plain_room_for(plain, index, kind);
    if (held != NULL) {
        bb_plain_report(plain, BB_HANDOVER_BUILDING_IN, index,
                        bb_plain_take_first(plain, strip, lane));
        ++*held;
        building->input_turn = turn + 1;
        plain->counters.totals.in_buildings++;
    }
}

static bool can_begin(const bb_building *plan, const bb_building_status *building) {
    bool can = building->finish_tick == 0;
    for (size_t i = 0; i < plan->recipe.ingredient_count; i++) {
        can = can && building->ingredients[i] >= plan->recipe.ingredients[i].count;
    }
    for (size_t i = 0; i < plan->recipe.product_count; i++) {
        const uint32_t count = plan->recipe.products[i].count;
        can = can && building->products[i] + count <= count * plan->buffer;
    }
    return can;
}

static void work(bb_plain *plain, const bb_building *plan, bb_building_status *building) {
    const bb_recipe *recipe = &plan->recipe;
    bb_totals *totals = &plain->counters.totals;
    if (building->finish_tick == plain->tick) {
        building->finish_tick = 0;
        for (size_t i = 0; i < recipe->product_count; i++) {
            building->products[i] += recipe->products[i].count;
            totals->made += recipe->products[i].count;
            totals->in_buildings += recipe->products[i].count;
        }
    }
    if (can_begin(plan, building)) {
        building->finish_tick = plain->tick + recipe->ticks;
        for (size_t i = 0; i < recipe->ingredient_count; i++) {
            building->ingredients[i] -= recipe->ingredients[i].count;
            totals->consumed += recipe->ingredients[i].count;
            totals->in_buildings -= recipe->ingredients[i].count;
        }
    }
}

static void give_product(bb_plain *plain, uint32_t index, uint32_t turn) {
    const bb_building *plan = &plain->input.buildings[index];
    bb_building_status *building = &plain->buildings[index];
    const bb_port *port = &plan->outputs[turn / 2];
    const uint32_t lane = turn % 2;
    size_t product = 0;
    while (product < plan->recipe.product_count && building->products[product] == 0) {
        product++;
    }
    if (product == plan->recipe.product_count || lane >= plain->input.lanes ||
        !bb_lane_is_chosen(port->lane, lane)) {
        return;
    }
    const uint32_t strip = bb_plain_strip_of(plain, port->x, port->y, 0);
    bb_item placed;
    if (strip != BB_NO_INDEX && bb_plain_insert(plain, bb_plain_entry_window(plain, strip, lane),
                                                plan->recipe.products[product].kind, &placed)) {
        bb_plain_report(plain, BB_HANDOVER_BUILDING_OUT, index, placed);
        building->products[product]--;
        building->output_turn = turn + 1;
        plain->counters.totals.in_buildings--;
        plain->counters.handovers++;
    }
}

void bb_plain_run_building(bb_plain *plain, uint32_t index) {
    const bb_building *plan = &plain->input.buildings[index];
    bb_building_status *building = &plain->buildings[index];
    const uint32_t inputs = (uint32_t)plan->input_count * 2;
    const uint32_t outputs = (uint32_t)plan->output_count * 2;
    const uint32_t input_turn = building->input_turn;
    const uint32_t output_turn = building->output_turn;
    for (uint32_t i = 0; i < inputs; i++) {
        take_ingredient(plain, index, (input_turn + i) % inputs);
    }
    work(plain, plan, building);
    for (uint32_t i = 0; i < outputs; i++) {
        give_product(plain, index, (output_turn + i) % outputs);
    }
}

/* The laws about arms. An arm's hand cannot be seen, so they keep bounds on what it holds. Nor can
 * an end at a building, and what passes there is left to that building's laws. */
#include "problems/transport/laws/law_check.h"

#include "internal/cell_map.h"

/* Returns a map from each cell of a building to that building's index. */
static bb_cell_map cells_of_buildings(const bb_transport_input *input) {
    const bb_allocator allocator = bb_default_allocator();
    bb_cell_map cells;
    exit_unless_allocated(bb_cell_map_init(&cells, &allocator, 0));
    for (uint32_t i = 0; i < input->building_count; i++) {
        const bb_area area = input->buildings[i].area;
        for (int32_t cell = 0; cell < area.w * area.h; cell++) {
            const uint64_t key = bb_cell_key(area.x + cell % area.w, area.y + cell / area.w);
            exit_unless_allocated(bb_cell_map_put(&cells, key, i));
        }
    }
    return cells;
}

arm_watch *watch_arms(const bb_transport_input *input) {
    arm_watch *watches = must_allocate(input->arm_count, sizeof *watches);
    if (input->arm_count == 0) {
        return watches;
    }
    bb_cell_map buildings = cells_of_buildings(input);
    for (size_t i = 0; i < input->arm_count; i++) {
        const bb_arm *arm = &input->arms[i];
        watches[i] = (arm_watch){
            .from_building = bb_cell_map_get(&buildings, bb_cell_key(arm->from_x, arm->from_y)),
            .to_building = arm->has_to
                               ? bb_cell_map_get(&buildings, bb_cell_key(arm->to_x, arm->to_y))
                               : BB_NO_INDEX,
            .held.kind = ANY_KIND,
            .surely_taken_kind = ANY_KIND};
    }
    bb_cell_map_free(&buildings);
    return watches;
}

bool suits_arm(const law_check *check, uint32_t index, uint16_t kind) {
    const bb_arm *arm = &check->input->arms[index];
    const uint32_t building = check->arms[index].to_building;
    if (arm->has_kind && arm->kind != kind) {
        return false;
    }
    if (building == BB_NO_INDEX) {
        return true;
    }
    const bb_recipe *recipe = &check->input->buildings[building].recipe;
    return lists_kind(recipe->ingredients, recipe->ingredient_count, kind);
}

bool arm_could_hold(const law_check *check, uint32_t index, uint16_t kind) {
    const arm_watch *watch = &check->arms[index];
    if (watch->from_building != BB_NO_INDEX) {
        const bb_recipe *recipe = &check->input->buildings[watch->from_building].recipe;
        return suits_arm(check, index, kind) &&
               lists_kind(recipe->products, recipe->product_count, kind);
    }
    return watch->held.kind == ANY_KIND ? suits_arm(check, index, kind) : watch->held.kind == kind;
}

static passage sum_of(passage a, passage b) {
    const int32_t kind = a.most == 0 ? b.kind : b.most == 0 || a.kind == b.kind ? a.kind : ANY_KIND;
    return (passage){a.least + b.least, a.most + b.most, kind};
}

static bb_item place_of(const bb_arm *arm) {
    return (bb_item){.x = arm->from_x, .y = arm->from_y, .offset = NO_OFFSET};
}

/* The first drop stands for them all, since a design may choose the lane. */
static const entry *clear_drop(const law_check *check, const arm_watch *watch) {
    const entry *const *drops = watch->drops;
    const bool clear = drops[0] != NULL && has_clear_tile(check, drops[0]) &&
                       (drops[1] == NULL || has_clear_tile(check, drops[1]));
    return clear ? drops[0] : NULL;
}

/* Each item that it puts was taken `every` ticks after the one before, and not before that one was
 * put. This holds it to its pace even where its takes cannot be seen. */
static void check_put_pace(const law_check *check, const bb_arm *arm, arm_watch *watch) {
    if (check->tick < watch->earliest_take) {
        add_belt_breach(check, LAW_TOO_OFTEN, "arm", place_of(arm),
                        "has put more items than its `every` allows");
        watch->earliest_take = 0;
    }
    watch->earliest_take = bb_max(watch->earliest_take + arm->every, check->tick);
}

static void follow_hand(const law_check *check, const bb_arm *arm, arm_watch *watch, passage gave) {
    passage *held = &watch->held;
    if (gave.least > held->most) {
        add_belt_breach(check, LAW_CONSERVATION, "arm", place_of(arm),
                        "put an item that it had not taken");
    }
    const bool puts_unseen = !arm->has_to || watch->to_building != BB_NO_INDEX;
    held->least = puts_unseen ? 0 : (int32_t)bb_max(0, held->least - gave.most);
    held->most = (int32_t)bb_max(0, held->most - gave.least);
    if (held->least > 0 && watch->moved.least > 0) {
        add_belt_breach(check, LAW_CONSERVATION, "arm", place_of(arm),
                        "took an item although it had not put the last one");
    } else if (held->least > 0) {
        watch->moved.most = 0;
    }
    if (watch->moved.most > 0) {
        const passage kept = watch->moved.least > 0 ? (passage){0} : *held;
        *held = (passage){held->least + watch->moved.least > 0, 1, sum_of(kept, watch->moved).kind};
    }
}

/* An item has surely gone into the building only once the arm has surely taken another. */
static void note_delivery(const law_check *check, arm_watch *watch) {
    const passage moved = watch->moved;
    note_ingredients(check, watch->to_building, (passage){.most = moved.most, .kind = moved.kind});
    if (moved.least > 0 && watch->surely_taken_kind != ANY_KIND) {
        note_ingredients(check, watch->to_building,
                         (passage){.least = 1, .kind = watch->surely_taken_kind});
    }
    watch->surely_taken_kind = moved.least > 0 ? moved.kind : watch->surely_taken_kind;
}

static void follow_from_building(const law_check *check, const bb_arm *arm, arm_watch *watch,
                                 passage gave) {
    const bb_recipe *recipe = &check->input->buildings[watch->from_building].recipe;
    const int32_t kind = arm->has_kind ? arm->kind : ANY_KIND;
    if (!arm->has_to || watch->to_building != BB_NO_INDEX) {
        watch->moved = (passage){.most = (check->tick - 1) % arm->every == 0, .kind = kind};
        note_products(check, watch->from_building, watch->moved, NULL, 0);
        return;
    }
    /* The hand may hold one item more than it has put. */
    note_products(check, watch->from_building, (passage){.most = check->tick == 1, .kind = kind},
                  NULL, 0);
    const bool takes_all =
        kind == ANY_KIND || (recipe->product_count == 1 && recipe->products[0].kind == kind);
    watch->moved = gave;
    note_products(check, watch->from_building, gave, takes_all ? clear_drop(check, watch) : NULL,
                  2 * (int64_t)arm->every);
}

static void follow_arm(const law_check *check, const bb_arm *arm, arm_watch *watch) {
    passage gave = {0};
    watch->moved = (passage){0};
    for (size_t i = 0; i < 2; i++) {
        gave = watch->drops[i] != NULL ? sum_of(gave, watch->drops[i]->given) : gave;
        watch->moved = watch->pickups[i] != NULL ? sum_of(watch->moved, watch->pickups[i]->taken)
                                                 : watch->moved;
    }
    for (int32_t i = 0; i < gave.least; i++) {
        check_put_pace(check, arm, watch);
    }
    if (watch->from_building != BB_NO_INDEX) {
        follow_from_building(check, arm, watch, gave);
    } else {
        const bool may_have_put = gave.most > 0 && watch->held.most > 0;
        follow_hand(check, arm, watch, gave);
        run_timer(check, &watch->timer, watch->moved, "arm", place_of(arm), arm->every);
        /* A design may spend part of the swing on its way back. */
        watch->timer.due = may_have_put ? (int64_t)check->tick + arm->every : watch->timer.due;
    }
    if (watch->to_building != BB_NO_INDEX) {
        note_delivery(check, watch);
    }
}

void follow_arms(const law_check *check) {
    for (size_t i = 0; i < check->input->arm_count; i++) {
        follow_arm(check, &check->input->arms[i], &check->arms[i]);
    }
}

static bool has_wanted_item(const law_check *check, const pickup *pickup, item_slice items) {
    const uint32_t building = check->arms[pickup->arm].to_building;
    const item_run run = items_between(&check->chains[pickup->chain], items,
                                       pickup->low + check->slack, pickup->high - check->slack);
    bool found = false;
    for (size_t i = 0; i < run.count; i++) {
        const uint16_t kind = items.items[index_in_run(items, run, i)].kind;
        found |= suits_arm(check, pickup->arm, kind) &&
                 (building == BB_NO_INDEX || building_has_room(check, building, kind));
    }
    return found;
}

/* The item must be there before and after the tick, so that any order of phases finds it. */
static bool has_item_in_reach(const law_check *check, const arm_watch *watch) {
    bool found = false;
    for (size_t i = 0; i < 2 && watch->pickups[i] != NULL; i++) {
        const pickup *pickup = watch->pickups[i];
        const watched_chain *chain = &check->chains[pickup->chain];
        found |= has_wanted_item(check, pickup, chain->before) &&
                 has_wanted_item(check, pickup, chain->after);
    }
    return found;
}

/* Tells whether its hand is empty, or could have been emptied. */
static bool is_free(const law_check *check, const bb_arm *arm, const arm_watch *watch) {
    if (watch->to_building != BB_NO_INDEX) {
        return watch->held.most == 0 ||
               building_has_room(check, watch->to_building, watch->held.kind);
    }
    return !arm->has_to ||
           (watch->drops[0] != NULL && (watch->held.most == 0 || clear_drop(check, watch) != NULL));
}

/* Items ride past in a few ticks, so the ticks on which it could have taken one are added up. */
static void check_idle_arm(const law_check *check, const bb_arm *arm, arm_watch *watch) {
    int64_t *idle_ticks = &watch->timer.idle_ticks;
    if (check->tick < watch->timer.due) {
        *idle_ticks = 0;
    } else if (watch->held.least > 0) {
        *idle_ticks = clear_drop(check, watch) != NULL ? *idle_ticks + 1 : 0;
    } else {
        *idle_ticks += has_item_in_reach(check, watch) && is_free(check, arm, watch);
    }
    if (*idle_ticks >= check->patience) {
        add_idle_breach(check, "arm", place_of(arm), idle_ticks);
    }
}

void check_idle_arms(const law_check *check) {
    for (size_t i = 0; i < check->input->arm_count; i++) {
        check_idle_arm(check, &check->input->arms[i], &check->arms[i]);
    }
}

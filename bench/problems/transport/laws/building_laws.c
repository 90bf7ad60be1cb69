/* A building's buffers cannot be seen, so its laws go by running counts of what has passed its
 * ports and arms. It is `too-often` if it is ahead of the fastest building that those counts allow,
 * and `idle` if it has surely been given a batch's ingredients and holds the products back. */
#include "problems/transport/laws/law_check.h"

typedef struct count_bounds {
    int64_t least, most;
} count_bounds;

typedef struct building_watch {
    count_bounds taken[BB_MAX_RECIPE_KINDS], given[BB_MAX_RECIPE_KINDS]; /* as in the recipe */
    count_bounds begun;                                                  /* batches */
    int64_t earliest_batch; /* the first tick on which the next can begin */
    int64_t supplied_ticks; /* since it has surely held the ingredients of a batch not yet begun */
    int64_t idle_ticks;
    int64_t delay; /* the longest that an arm may take to bring a product out */

    /* These describe the current tick. */
    bool surely_took, surely_gave, may_have_given;
    const entry *clear_output;
} building_watch;

building_watch *watch_buildings(const bb_transport_input *input) {
    return must_allocate(input->building_count, sizeof(building_watch));
}

/* Returns false if the kind is not in the list. */
static bool add_passage(count_bounds *counts, const bb_amount *amounts, size_t count,
                        passage passed) {
    bool listed = passed.kind == ANY_KIND;
    for (size_t i = 0; i < count; i++) {
        const bool matches = amounts[i].kind == passed.kind;
        counts[i].least += matches ? passed.least : 0;
        counts[i].most += matches || passed.kind == ANY_KIND ? passed.most : 0;
        listed |= matches;
    }
    return listed;
}

bool note_ingredients(const law_check *check, uint32_t index, passage taken) {
    building_watch *watch = &check->buildings[index];
    const bb_recipe *recipe = &check->input->buildings[index].recipe;
    watch->surely_took |= taken.least > 0;
    return add_passage(watch->taken, recipe->ingredients, recipe->ingredient_count, taken);
}

void note_building_input(const law_check *check, const watched_chain *chain, bool surely_taken) {
    const uint32_t index = chain->path->info.building;
    note_ingredients(check, index, (passage){.most = chain->left.most, .kind = chain->left.kind});
    if (surely_taken &&
        !note_ingredients(check, index,
                          (passage){.least = 1, .kind = chain->before.items[0].kind})) {
        add_belt_breach(check, LAW_WRONG_KIND, "building's input", chain->end.place,
                        "took an item that is not in its recipe");
    }
}

void note_products(const law_check *check, uint32_t index, passage given, const entry *clear,
                   int64_t delay) {
    building_watch *watch = &check->buildings[index];
    const bb_recipe *recipe = &check->input->buildings[index].recipe;
    add_passage(watch->given, recipe->products, recipe->product_count, given);
    watch->surely_gave |= given.least > 0;
    watch->may_have_given |= given.most > 0;
    watch->delay = bb_max(watch->delay, delay);
    watch->clear_output = watch->clear_output != NULL ? watch->clear_output : clear;
}

bool building_has_room(const law_check *check, uint32_t index, int32_t kind) {
    const building_watch *watch = &check->buildings[index];
    const bb_building *building = &check->input->buildings[index];
    bool listed = false;
    bool room = true;
    for (size_t i = 0; i < building->recipe.ingredient_count; i++) {
        const bb_amount needed = building->recipe.ingredients[i];
        if (needed.kind == kind || kind == ANY_KIND) {
            listed = true;
            room &= watch->taken[i].most < (watch->begun.least + building->buffer) * needed.count;
        }
    }
    return listed && room;
}

/* Returns how many whole batches the counts make. An empty list makes any number. */
static count_bounds whole_batches(const count_bounds *counts, const bb_amount *amounts,
                                  size_t count) {
    count_bounds batches = {INT32_MAX, INT32_MAX};
    for (size_t i = 0; i < count; i++) {
        batches.least = bb_min(batches.least, counts[i].least / amounts[i].count);
        batches.most = bb_min(batches.most, counts[i].most / amounts[i].count);
    }
    return batches;
}

/* Returns how many batches the items that surely passed belong to, at the least. */
static int64_t batches_touched(const count_bounds *counts, const bb_amount *amounts, size_t count) {
    int64_t batches = 0;
    for (size_t i = 0; i < count; i++) {
        batches = bb_max(batches, (counts[i].least + amounts[i].count - 1) / amounts[i].count);
    }
    return batches;
}

/* A design may begin a batch while its buffer is full, and hold that batch back when it is done. */
static void bound_batches(const law_check *check, const bb_building *building,
                          building_watch *watch, count_bounds supplied, count_bounds delivered) {
    const bb_recipe *recipe = &building->recipe;
    if (check->tick >= watch->earliest_batch && watch->begun.most < supplied.most &&
        watch->begun.most <= delivered.most + building->buffer) {
        watch->begun.most++;
        watch->earliest_batch = (int64_t)check->tick + recipe->ticks;
    }
    if (recipe->product_count > 0) {
        watch->begun.least = batches_touched(watch->given, recipe->products, recipe->product_count);
    } else if (watch->begun.least < supplied.least &&
               ++watch->supplied_ticks >= recipe->ticks + check->patience) {
        watch->begun.least++;
        watch->supplied_ticks = 0;
    }
}

static void check_pace(const law_check *check, const bb_building *building,
                       const building_watch *watch) {
    const bb_recipe *recipe = &building->recipe;
    const bb_item at = {.x = building->area.x, .y = building->area.y, .offset = NO_OFFSET};
    /* A design may count the tick on which a batch begins as its first. */
    const int64_t finished = watch->begun.most - ((int64_t)check->tick + 1 < watch->earliest_batch);
    if (watch->surely_gave && watch->begun.least > finished) {
        add_belt_breach(check, LAW_TOO_OFTEN, "building", at,
                        "has given more than its recipe can make from its ingredients by now");
    }
    if (watch->surely_took &&
        batches_touched(watch->taken, recipe->ingredients, recipe->ingredient_count) >
            watch->begun.most + building->buffer) {
        add_belt_breach(check, LAW_TOO_OFTEN, "building", at,
                        "has taken more than its recipe can use and its buffer can hold");
    }
}

static void check_building(const law_check *check, const bb_building *building,
                           building_watch *watch) {
    const bb_recipe *recipe = &building->recipe;
    const count_bounds supplied =
        whole_batches(watch->taken, recipe->ingredients, recipe->ingredient_count);
    const count_bounds delivered =
        whole_batches(watch->given, recipe->products, recipe->product_count);
    bound_batches(check, building, watch, supplied, delivered);
    check_pace(check, building, watch);
    const entry *output = watch->clear_output;
    const bool could_give =
        output != NULL && !watch->may_have_given && delivered.most < supplied.least;
    watch->idle_ticks = could_give ? watch->idle_ticks + 1 : 0;
    if (could_give && watch->idle_ticks >= recipe->ticks + watch->delay + check->patience) {
        const chain_path *path = check->chains[output->place.chain].path;
        add_belt_breach(check, LAW_IDLE, "building's output",
                        item_on_chain(path, output->place.position),
                        "has been clear for a batch's time and a second more, but got no product");
        watch->idle_ticks = 0;
    }
    watch->surely_took = watch->surely_gave = watch->may_have_given = false;
    watch->clear_output = NULL;
}

void check_buildings(const law_check *check) {
    for (size_t i = 0; i < check->input->building_count; i++) {
        check_building(check, &check->input->buildings[i], &check->buildings[i]);
    }
}

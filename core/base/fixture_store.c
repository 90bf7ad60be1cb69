#include "base/fixture_store.h"

static const size_t sizes[BB_FIXTURE_TYPES] = {sizeof(bb_source), sizeof(bb_sink),
                                               sizeof(bb_building), sizeof(bb_arm)};

void bb_set_fixtures(bb_transport_input *input, bb_fixture_type type, const void *array,
                     size_t count) {
    switch (type) {
    case BB_FIXTURE_SOURCE:
        input->sources = array;
        input->source_count = count;
        break;
    case BB_FIXTURE_SINK:
        input->sinks = array;
        input->sink_count = count;
        break;
    case BB_FIXTURE_BUILDING:
        input->buildings = array;
        input->building_count = count;
        break;
    case BB_FIXTURE_ARM:
        input->arms = array;
        input->arm_count = count;
        break;
    }
}

/* Makes the input's array of one type the store's own, with `count` entries. */
static bool own_array(bb_fixture_store *store, const bb_allocator *allocator,
                      bb_transport_input *input, bb_fixture_type type, size_t count) {
    const void *const arrays[] = {input->sources, input->sinks, input->buildings, input->arms};
    const size_t to_copy = store->copies[type] == NULL ? bb_fixture_limit(input, type) : 0;
    if (!bb_reserve(allocator, &store->copies[type], &store->capacities[type], count,
                    sizes[type])) {
        return false;
    }
    if (to_copy > 0) {
        memcpy(store->copies[type], arrays[type], to_copy * sizes[type]);
    }
    bb_set_fixtures(input, type, store->copies[type], count);
    return true;
}

/* Copies an array to `*next`, which it moves on, and returns the copy. */
static const void *copy_part(char **next, const void *part, size_t size) {
    char *copy = *next;
    if (size > 0) {
        memcpy(copy, part, size);
    }
    *next += size;
    return copy;
}

static bool own_parts(bb_fixture_store *store, const bb_allocator *allocator, uint32_t number) {
    bb_building *building = (bb_building *)store->copies[BB_FIXTURE_BUILDING] + number;
    bb_recipe *recipe = &building->recipe;
    const size_t inputs = building->input_count * sizeof(bb_port);
    const size_t outputs = building->output_count * sizeof(bb_port);
    const size_t ingredients = recipe->ingredient_count * sizeof(bb_amount);
    const size_t products = recipe->product_count * sizeof(bb_amount);
    if (!bb_reserve_zeroed(allocator, &store->building_parts, &store->part_capacity,
                           (size_t)number + 1, sizeof(void *))) {
        return false;
    }
    char *next = bb_allocate(allocator, 1, inputs + outputs + ingredients + products);
    if (next == NULL) {
        return false;
    }
    store->building_parts[number] = next;
    building->inputs = copy_part(&next, building->inputs, inputs);
    building->outputs = copy_part(&next, building->outputs, outputs);
    recipe->ingredients = copy_part(&next, recipe->ingredients, ingredients);
    recipe->products = copy_part(&next, recipe->products, products);
    return true;
}

uint32_t bb_store_fixture(bb_fixture_store *store, const bb_allocator *allocator,
                          bb_transport_input *input, bb_fixture_type type, const void *fixture) {
    /* The caller may pass an entry of the very array that is about to move. */
    char copy[sizeof(bb_building)];
    _Static_assert(sizeof copy >= sizeof(bb_arm) && sizeof copy >= sizeof(bb_source), "it fits");
    memcpy(copy, fixture, sizes[type]);
    bb_numbers *unused = &store->unused[type];
    const size_t limit = bb_fixture_limit(input, type);
    if (!own_array(store, allocator, input, type, limit + (unused->count == 0))) {
        return UINT32_MAX;
    }
    const uint32_t number = unused->count > 0 ? unused->values[--unused->count] : (uint32_t)limit;
    memcpy(store->copies[type] + number * sizes[type], copy, sizes[type]);
    return type != BB_FIXTURE_BUILDING || own_parts(store, allocator, number) ? number : UINT32_MAX;
}

bool bb_store_begin_removal(bb_fixture_store *store, const bb_allocator *allocator,
                            bb_transport_input *input, bb_fixture_type type, uint32_t number) {
    return own_array(store, allocator, input, type, bb_fixture_limit(input, type)) &&
           bb_numbers_add(allocator, &store->unused[type], number);
}

void bb_store_end_removal(bb_fixture_store *store, const bb_allocator *allocator,
                          bb_fixture_type type, uint32_t number) {
    memset(store->copies[type] + number * sizes[type], 0, sizes[type]);
    if (type == BB_FIXTURE_BUILDING && number < store->part_capacity) {
        bb_release(allocator, store->building_parts[number]);
        store->building_parts[number] = NULL;
    }
}

void bb_fixture_store_free(bb_fixture_store *store, const bb_allocator *allocator) {
    for (size_t type = 0; type < BB_FIXTURE_TYPES; type++) {
        bb_release(allocator, store->copies[type]);
        bb_release(allocator, store->unused[type].values);
    }
    for (size_t i = 0; i < store->part_capacity; i++) {
        bb_release(allocator, store->building_parts[i]);
    }
    bb_release(allocator, store->building_parts);
}

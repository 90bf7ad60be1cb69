/* Reads `buildings`: {at, size, inputs, outputs, recipe: {in, out, ticks}, buffer}. */
#include "problems/transport/transport.h"

#include "yaml/fields.h"

enum {
    DEFAULT_BUFFER = 2
};

/* Reads [x, y] or {at: [x, y], lane: left}. */
static bb_port as_port(const scenario *scenario, const node *entry, error *error) {
    const bool has_keys = entry->kind == NODE_MAP && check_keys(error, entry, "at lane");
    const point at = as_cell(error, has_keys ? required(error, entry, "at") : entry, (point){0});
    return (bb_port){at.x, at.y, as_lane(scenario, child(entry, "lane"), error)};
}

static const bb_port *read_ports(scenario *scenario, const node *list, size_t *count,
                                 error *error) {
    *count = as_list(error, list);
    if (*count > 0 && list->children[0]->kind == NODE_SCALAR) {
        fail_at(error, list->place, "`%s` needs a list of tiles, as in [[2, 0]]", list->key);
    }
    bb_port *ports = arena_allocate(&scenario->arena, *count, sizeof *ports);
    for (size_t i = 0; i < *count; i++) {
        ports[i] = as_port(scenario, list->children[i], error);
    }
    return ports;
}

static const bb_amount *read_amounts(scenario *scenario, const node *map, size_t *count,
                                     error *error) {
    if (map != NULL && map->kind != NODE_MAP) {
        fail_at(error, map->place, "`%s` needs kinds and their counts, as in {iron: 2}", map->key);
    }
    *count = map != NULL && !failed(error) ? map->count : 0;
    bb_amount *amounts = arena_allocate(&scenario->arena, *count, sizeof *amounts);
    for (size_t i = 0; i < *count; i++) {
        const node *entry = map->children[i];
        amounts[i].kind = kind_number(scenario, entry->key, entry->key_place, error);
        amounts[i].count = (uint16_t)as_integer(error, entry, 1, 1, UINT16_MAX);
    }
    return amounts;
}

static bb_recipe as_recipe(scenario *scenario, const node *map, error *error) {
    bb_recipe recipe = {0};
    if (check_keys(error, map, "in out ticks")) {
        recipe.ingredients =
            read_amounts(scenario, child(map, "in"), &recipe.ingredient_count, error);
        recipe.products = read_amounts(scenario, child(map, "out"), &recipe.product_count, error);
        recipe.ticks = (uint32_t)as_integer(error, required(error, map, "ticks"), 1, 1, MAX_TICKS);
    }
    return recipe;
}

static bb_area read_area(const node *entry, error *error) {
    const point at = as_cell(error, required(error, entry, "at"), (point){0});
    const node *size = child(entry, "size");
    bb_area area = {at.x, at.y, 1, 1};
    if (check_tuple(error, size, 2, "[width, height]")) {
        area.w = (int32_t)as_integer(error, size->children[0], 1, 1, BB_MAX_BUILDING_SIZE);
        area.h = (int32_t)as_integer(error, size->children[1], 1, 1, BB_MAX_BUILDING_SIZE);
    }
    return area;
}

void read_building(scenario *scenario, const node *entry, error *error) {
    bb_building building = {.area = read_area(entry, error)};
    building.inputs = read_ports(scenario, child(entry, "inputs"), &building.input_count, error);
    building.outputs = read_ports(scenario, child(entry, "outputs"), &building.output_count, error);
    building.recipe = as_recipe(scenario, required(error, entry, "recipe"), error);
    building.buffer =
        (uint16_t)as_integer(error, child(entry, "buffer"), DEFAULT_BUFFER, 1, UINT16_MAX);
    add_building(scenario, building, entry->place);
}

/* Reads `arms`: {from, to, every, kind, from_lane, to_lane}. */
#include "problems/transport/transport.h"

#include "yaml/fields.h"

static void add_cell(bb_cell_map *cells, int32_t x, int32_t y) {
    exit_unless_allocated(bb_cell_map_put(cells, bb_cell_key(x, y), 0));
}

/* Returns the cells that a building covers, or that an edit puts a belt on. */
static bb_cell_map other_cells(const bb_transport_input *input) {
    bb_cell_map cells = cells_of_buildings(input);
    for (size_t i = 0; i < input->edit_count; i++) {
        const bb_tile *tile = &input->edits[i].tile;
        const bb_facing right = bb_turn_right((bb_facing)tile->facing);
        if (tile->type >= BB_TILE_BELT) {
            add_cell(&cells, tile->x, tile->y);
        }
        if (tile->type == BB_TILE_SPLITTER) {
            add_cell(&cells, tile->x + bb_facing_dx(right), tile->y + bb_facing_dy(right));
        }
    }
    return cells;
}

/* An end may be idle for a while, but one that can never work is a slip. */
static point as_end(const scenario *scenario, const bb_cell_map *others, const node *value,
                    error *error) {
    const point at = as_cell(error, value, (point){0});
    if (value != NULL && !failed(error) && tile_covering(&scenario->world, at.x, at.y) == NULL &&
        bb_cell_map_get(others, bb_cell_key(at.x, at.y)) == BB_NO_INDEX) {
        fail_at(error, value->place,
                "the arm's `%s` is [%d, %d], where there is never a belt or a building", value->key,
                at.x, at.y);
    }
    return at;
}

static void read_arm(scenario *scenario, const bb_cell_map *others, const node *entry,
                     error *error) {
    const node *kind = child(entry, "kind");
    const node *to_lane = child(entry, "to_lane");
    const point from = as_end(scenario, others, required(error, entry, "from"), error);
    const point to = as_end(scenario, others, child(entry, "to"), error);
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

void load_arms(scenario *scenario, error *error) {
    const node *list = child(scenario->root, "arms");
    if (as_list(error, list) == 0 || failed(error)) {
        return;
    }
    bb_cell_map others = other_cells(scenario->world.transport);
    for (size_t i = 0; i < list->count && !failed(error); i++) {
        if (check_keys(error, list->children[i], "from to every kind from_lane to_lane")) {
            read_arm(scenario, &others, list->children[i], error);
        }
    }
    bb_cell_map_free(&others);
    give_parts_to_world(scenario);
}

#include "problems/lookup/lookup.h"

#include "check/body_facts.h"
#include "check/tolerance.h"
#include "random/random_tiles.h"
#include "scenario/bodies.h"
#include "scenario/changes.h"
#include "scenario/layout.h"

#include <beltbench/lookup.h>

enum {
    BODY,
    X,
    Y,
    BELT_X,
    BELT_Y
};

static const answer_column columns[] = {
    [BODY] = {.name = "body", .type = CELL_INTEGER, .identifies = true},
    [X] = {.name = "x", .type = CELL_PIXELS},
    [Y] = {.name = "y", .type = CELL_PIXELS},
    [BELT_X] = {.name = "belt_x", .type = CELL_INTEGER},
    [BELT_Y] = {.name = "belt_y", .type = CELL_INTEGER},
    {0},
};

static const generator generators[] = {
    {"circuits", "belts gap", "A square of closed circuits", generate_circuits},
    {0},
};

static const change_rules changes = {.fields = BB_POSITION_FIELDS | BB_SIZE_FIELDS};

static void load(scenario *scenario, error *error) {
    if (scenario->world.tile_count == 0 && tile_edits(scenario) == NULL) {
        fail_at(error, scenario->root->place,
                "there are no belts, so nothing would be checked; add a `map` or `generate`");
    }
    if (load_bodies(scenario, &(body_rules){.moving = false}, error)) {
        check_body_facts_form(scenario, error);
    }
}

static void to_cells(const void *record, cell *cells) {
    const bb_lookup_answer *answer = record;
    cells[BODY] = cell_of(answer->body);
    cells[X] = cell_of(answer->x);
    cells[Y] = cell_of(answer->y);
    cells[BELT_X] = answer->on_belt ? cell_of(answer->belt_x) : empty_cell();
    cells[BELT_Y] = answer->on_belt ? cell_of(answer->belt_y) : empty_cell();
}

static void from_cells(const cell *cells, void *record) {
    *(bb_lookup_answer *)record = (bb_lookup_answer){.x = cells[X].value,
                                                     .y = cells[Y].value,
                                                     .body = (uint32_t)cells[BODY].value,
                                                     .on_belt = !cells[BELT_X].empty,
                                                     .belt_x = (int32_t)cells[BELT_X].value,
                                                     .belt_y = (int32_t)cells[BELT_Y].value};
}

static int by_body(const void *a, const void *b) {
    return compare_numbers(((const bb_lookup_answer *)a)->body,
                           ((const bb_lookup_answer *)b)->body);
}

static void random_world(bb_random *random, uint32_t features, text *yaml) {
    const int32_t ticks = bb_random_between(random, 1, 24);
    text_format(yaml, "problem: lookup\nticks: %d\n", ticks);
    write_random_tiles_and_bodies(random, &(tile_world){true, ticks, features}, yaml);
}

extern const struct painter lookup_painter;

const problem lookup_problem = {
    .id = BB_LOOKUP,
    .keys = LAYOUT_KEYS " speed bodies edits " CHANGE_KEYS,
    .inner_keys = BODY_INNER_KEYS,
    .default_ticks = 60,
    .scenery = 1U << BB_TILE_WALL,
    .generators = generators,
    .load = load,
    .changes = &changes,
    .edited_tile = BB_TILE_BELT,
    .columns = columns,
    .to_cells = to_cells,
    .from_cells = from_cells,
    .compare = by_body,
    .check_expect = check_body_facts,
    .laws =
        {PRESENCE_LAW_NAMES, [LAW_WRONG_BELT] = "wrong-belt", [LAW_NOT_CARRIED] = "not-carried"},
    .compare_loosely = compare_lookups_loosely,
    .random_world = random_world,
    .painter = &lookup_painter,
};

#include "problems/shapes/shapes.h"

#include "check/contact_facts.h"
#include "check/tolerance.h"
#include "scenario/layout.h"

enum {
    BODY,
    PIXELS,
    X,
    Y
};

static const answer_column columns[] = {
    [BODY] = {.name = "body", .type = CELL_INTEGER, .identifies = true},
    [PIXELS] = {.name = "pixels", .type = CELL_INTEGER},
    [X] = {.name = "x", .type = CELL_INTEGER},
    [Y] = {.name = "y", .type = CELL_INTEGER},
    {0},
};

static void to_cells(const void *record, cell *cells) {
    const bb_shapes_answer *contact = record;
    cells[BODY] = cell_of(contact->body);
    cells[PIXELS] = cell_of(contact->pixels);
    cells[X] = cell_of(contact->x);
    cells[Y] = cell_of(contact->y);
}

static void from_cells(const cell *cells, void *record) {
    *(bb_shapes_answer *)record =
        (bb_shapes_answer){(uint32_t)cells[BODY].value, (uint32_t)cells[PIXELS].value,
                           (int32_t)cells[X].value, (int32_t)cells[Y].value};
}

static int by_body(const void *left, const void *right) {
    const bb_shapes_answer *first = left;
    const bb_shapes_answer *second = right;
    return compare_numbers(first->body, second->body);
}

extern const struct painter shapes_painter;

const problem shapes_problem = {
    .id = BB_SHAPES,
    .keys = LAYOUT_KEYS " terrain sprites bodies edits world " CHANGE_KEYS,
    .inner_keys = "bodies.count bodies.speed bodies.area bodies.sprite terrain.scale",
    .default_ticks = 60,
    .scenery = UINT32_MAX, /* walls reach the rule as pixels of the terrain */
    .generators = shapes_generators,
    .prepare = shapes_prepare,
    .load = shapes_load,
    .changes = &shapes_changes,
    .columns = columns,
    .to_cells = to_cells,
    .from_cells = from_cells,
    .compare = by_body,
    .fault_kinds = CONTACT_FAULT_KINDS,
    .count_key = "hits",
    .is_hit = every_contact_is_a_hit,
    .classify = classify_contact,
    .check_expect = check_contact_facts,
    .laws = {PRESENCE_LAW_NAMES},
    .compare_loosely = compare_touches_loosely,
    .random_world = shapes_random_world,
    .painter = &shapes_painter,
    .export_body = export_sprite_of_body,
    .export_world = export_shapes,
};

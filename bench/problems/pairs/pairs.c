#include "problems/pairs/pairs.h"

#include "check/contact_facts.h"
#include "check/tolerance.h"
#include "external/export.h"
#include "problems/pairs/chipmunk.h"
#include "scenario/bodies.h"

static const answer_column columns[] = {
    {.name = "a", .type = CELL_INTEGER, .identifies = true},
    {.name = "b", .type = CELL_INTEGER, .identifies = true},
    {0},
};

static const bb_algorithm *const peers[] = {
#ifdef HAVE_CHIPMUNK
    &chipmunk_pairs_hash,
    &chipmunk_pairs_tree,
    &chipmunk_pairs_sweep,
#endif
    NULL,
};

static void to_cells(const void *record, cell *cells) {
    const bb_pairs_answer *pair = record;
    cells[0] = cell_of(pair->a);
    cells[1] = cell_of(pair->b);
}

static void from_cells(const cell *cells, void *record) {
    *(bb_pairs_answer *)record =
        (bb_pairs_answer){(uint32_t)cells[0].value, (uint32_t)cells[1].value};
}

static int by_bodies(const void *left, const void *right) {
    const bb_pairs_answer *first = left;
    const bb_pairs_answer *second = right;
    return first->a != second->a ? compare_numbers(first->a, second->a)
                                 : compare_numbers(first->b, second->b);
}

static void export_body(const exporter *self, size_t index) {
    const bb_body *body = &self->scenario->world.bodies[index];
    fprintf(self->out, ", \"layer\": %u, \"mask\": %u", body->layer, body->mask);
}

static void export_world(exporter *self) {
    export_edges(self, self->scenario->world.pairs->edges);
    if (bb_is_swept(&self->scenario->world)) {
        fputs(",\n  \"swept\": true", self->out);
    }
}

static const char *unsuited_algorithms(const scenario *scenario) {
    return bb_is_swept(&scenario->world) ? "corner-test" : "endpoint substep-N";
}

extern const struct painter pairs_painter;

const problem pairs_problem = {
    .id = BB_PAIRS,
    .keys = "world swept bodies generate " CHANGE_KEYS,
    .inner_keys = BODY_INNER_KEYS " bodies.layer bodies.mask",
    .default_ticks = 60,
    .generators = pairs_generators,
    .prepare = pairs_prepare,
    .load = pairs_load,
    .changes = &pairs_changes,
    .peers = peers,
    .peer_names = "chipmunk-hash chipmunk-tree chipmunk-sweep",
    .unsuited_algorithms = unsuited_algorithms,
    .columns = columns,
    .to_cells = to_cells,
    .from_cells = from_cells,
    .compare = by_bodies,
    .fault_kinds = CONTACT_FAULT_KINDS,
    .count_key = "pairs",
    .is_hit = every_contact_is_a_hit,
    .classify = classify_contact,
    .explain = explain_wrong_pair,
    .check_expect = check_contact_facts,
    .laws = {PRESENCE_LAW_NAMES},
    .compare_loosely = compare_pairs_loosely,
    .random_world = pairs_random_world,
    .painter = &pairs_painter,
    .export_body = export_body,
    .export_world = export_world,
};

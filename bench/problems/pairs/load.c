#include "problems/pairs/pairs.h"

#include "check/contact_facts.h"
#include "scenario/bodies.h"
#include "yaml/fields.h"

#include <stdlib.h>
#include <string.h>

/* Reads a whole number, which may be written as 0xFF or 0b101. */
static uint32_t as_bits(error *error, const node *value, uint32_t fallback) {
    const bool hex = value != NULL && starts_with(value->text, "0x");
    if (value == NULL || !(hex || starts_with(value->text, "0b"))) {
        return (uint32_t)as_integer(error, value, fallback, 0, UINT32_MAX);
    }
    const char *digits = value->text + 2;
    const size_t length = strspn(digits, hex ? "0123456789abcdefABCDEF" : "01");
    const unsigned long long bits = strtoull(digits, NULL, hex ? 16 : 2);
    if (length == 0 || digits[length] != '\0' || bits > UINT32_MAX) {
        fail_at(error, value->place, "`%s` needs up to 32 bits, such as 5, 0b101 or 0xFF",
                value->key);
    }
    return (uint32_t)bits;
}

void read_layers(scenario *scenario, const node *entry, size_t first, size_t count, error *error) {
    const uint32_t layer = as_bits(error, child(entry, "layer"), BB_DEFAULT_LAYER);
    const uint32_t mask = as_bits(error, child(entry, "mask"), BB_DEFAULT_MASK);
    for (size_t i = first; i < first + count; i++) {
        scenario->bodies[i].layer = layer;
        scenario->bodies[i].mask = mask;
    }
}

static void read_changed_layers(const scenario *scenario, const node *entry, bb_body_change *change,
                                error *error) {
    (void)scenario;
    change->body.layer = as_bits(error, child(entry, "layer"), BB_DEFAULT_LAYER);
    change->body.mask = as_bits(error, child(entry, "mask"), BB_DEFAULT_MASK);
}

const change_rules pairs_changes = {.fields = BB_POSITION_FIELDS | BB_SIZE_FIELDS | BB_MOVE_FIELDS |
                                              BB_FIELD_LAYER | BB_FIELD_MASK,
                                    .read_values = read_changed_layers,
                                    .steer = steer_freely};

void pairs_prepare(scenario *scenario, error *error) {
    bb_pairs_input *input = arena_allocate(&scenario->arena, 1, sizeof *input);
    *input = bb_default_pairs_input();
    input->edges = read_edges(scenario, error);
    input->swept = as_boolean(error, child(scenario->root, "swept"), false);
    scenario->details = input;
    scenario->world.pairs = input;
}

void pairs_load(scenario *scenario, error *error) {
    const bb_edges edges = scenario->world.pairs->edges;
    const body_rules rules = {
        .moving = true, .other_keys = "layer mask", .area = {0, 0, edges.w, edges.h}};
    if (!load_bodies(scenario, &rules, error)) {
        return;
    }
    if (scenario->number_count == 1) {
        fail_at(error, place_of_body(scenario, 0),
                "one body makes no pair, so nothing would be checked; add another");
    }
    for (size_t i = 0; i < scenario->group_count; i++) {
        const body_group *group = &scenario->groups[i];
        if (group->entry != NULL) {
            read_layers(scenario, group->entry, group->first, group->count, error);
        }
    }
    check_contact_facts_form(scenario, error);
}

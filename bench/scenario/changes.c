/* This reads the entries of `changes` and `edits`. */
#include "scenario/changes.h"

#include "scenario/bodies.h"
#include "scenario/layout.h"
#include "scenario/problem.h"
#include "util/words.h"
#include "yaml/fields.h"

#include <stdlib.h>

numeral format_field(const bb_body_change *change, uint32_t index) {
    const bb_body *body = &change->body;
    const int64_t values[] = {body->x,  body->y,     body->w,    body->h,       body->dx,
                              body->dy, body->layer, body->mask, change->sprite};
    return 1U << index < BB_FIELD_LAYER ? format_pixels(values[index])
                                        : format_numeral("%lld", (long long)values[index]);
}

static int by_tick_and_index(const void *left, const void *right) {
    const listed_entry *a = left;
    const listed_entry *b = right;
    return a->tick != b->tick ? compare_numbers(a->tick, b->tick)
                              : compare_numbers((int64_t)a->index, (int64_t)b->index);
}

static const node *required_in_entry(error *error, const node *entry, const char *key) {
    if (entry->kind != NODE_MAP) {
        check_keys(error, entry, "");
    }
    return required(error, entry, key);
}

const listed_entry *entries_by_tick(arena *arena, const node *list, error *error) {
    const size_t count = as_list(error, list);
    listed_entry *entries = arena_allocate(arena, count + 1, sizeof *entries);
    for (size_t i = 0; i < count; i++) {
        const node *tick = required_in_entry(error, list->children[i], "tick");
        entries[i] = (listed_entry){(uint32_t)as_integer(error, tick, 1, 1, MAX_TICKS), i,
                                    list->children[i]};
    }
    qsort(entries, count, sizeof *entries, by_tick_and_index);
    entries[count].tick = UINT32_MAX;
    return entries;
}

uint32_t read_changed_number(const node *entry, error *error) {
    return (uint32_t)as_integer(error, required_in_entry(error, entry, "body"), 0, 0,
                                BB_MAX_BODIES - 1);
}

size_t count_changed_numbers(const scenario *scenario, error *error) {
    const node *list = child(scenario->root, "changes");
    int64_t count = 0;
    for (size_t i = 0; i < as_list(error, list); i++) {
        count = bb_max(count, read_changed_number(list->children[i], error) + 1);
    }
    return (size_t)count;
}

/* Returns the bb_body_field bits that the entry names. */
static uint16_t read_fields(const problem *problem, const node *entry, error *error) {
    uint32_t named = 0;
    text keys = {0};
    text_add(&keys, "tick body remove");
    const char *rest = BODY_FIELD_WORDS;
    word key;
    for (uint32_t field = 1; next_word(&rest, &key); field <<= 1) {
        const node *value = child(entry, key.text);
        if ((problem->changes->fields & field) != 0) {
            text_format(&keys, " %s", key.text);
            named |= value != NULL ? field : 0;
        } else if (value != NULL) {
            fail_at(error, value->key_place, "a body in a %s scenario has no `%s` of its own",
                    bb_problem_name(problem->id), key.text);
        }
    }
    check_keys(error, entry, text_string(&keys));
    text_free(&keys);
    return (uint16_t)named;
}

bb_body_change read_change(const scenario *scenario, const listed_entry *listed, bool exists,
                           error *error) {
    const change_rules *rules = scenario->problem->changes;
    const node *entry = listed->entry;
    bb_body_change change = {.number = read_changed_number(entry, error),
                             .fields = read_fields(scenario->problem, entry, error)};
    const bool removes = as_boolean(error, child(entry, "remove"), false);
    if (!exists && (removes || (change.fields & BB_POSITION_FIELDS) != BB_POSITION_FIELDS)) {
        fail_at(error, entry->place, "body %u does not exist on tick %u%s", change.number,
                listed->tick, removes ? "" : "; to add it, give its `x` and `y`");
    } else if (removes == (change.fields != 0)) {
        fail_at(error, entry->place,
                removes ? "a change that removes a body can set nothing; make this two changes"
                        : "this names a body, but changes nothing of it");
    }
    if (removes) {
        change.action = BB_REMOVE_BODY;
        return change;
    }
    change.action = exists ? BB_SET_BODY : BB_ADD_BODY;
    change.fields = exists ? change.fields : rules->fields;
    change.body = read_body_keys(scenario, entry, error);
    if (rules->read_values != NULL) {
        rules->read_values(scenario, entry, &change, error);
    }
    return change;
}

bb_tile read_tile_edit(scenario *scenario, const node *entry, error *error) {
    const bb_tile tile = as_tile(scenario, entry, "tick at", error);
    const bb_tile_type placed = scenario->problem->edited_tile;
    if (tile.type != BB_TILE_EMPTY && tile.type != placed) {
        fail_at(error, entry->place, "an edit in a %s scenario has the type `%s` or `empty`",
                bb_problem_name(scenario->problem->id), word_at(TILE_TYPE_WORDS, placed).text);
    }
    return tile;
}

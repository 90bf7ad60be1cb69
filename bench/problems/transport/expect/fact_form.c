#include "problems/transport/expect/fact.h"

#include "util/words.h"

static int32_t as_known_kind(const scenario *scenario, const node *value, error *error) {
    static const answer_column column = {.name = "kind", .type = CELL_KIND};
    if (value == NULL) {
        return UNSTATED;
    }
    return (int32_t)read_cell(scenario, &column, as_text(error, value, ""), value->place, error)
        .value;
}

static item_filter read_filter(const scenario *scenario, const node *entry, const node *tile,
                               error *error) {
    item_filter filter = {.has_tile = tile != NULL, .tile = as_cell(error, tile, (point){0})};
    filter.lane = as_lane(scenario, child(entry, "lane"), error);
    filter.kind = as_known_kind(scenario, child(entry, "kind"), error);
    filter.offset = (int32_t)as_integer(error, child(entry, "offset"), UNSTATED, 0, INT16_MAX);
    return filter;
}

/* Returns whether the entry states any count. */
static bool read_counts(const node *entry, fact *fact, error *error) {
    bool any = false;
    for (size_t i = 0; i < COUNTED_LIMIT; i++) {
        const node *value = child(entry, word_at(COUNT_WORDS, i).text);
        fact->counts[i] = as_integer(error, value, UNSTATED, 0, INT64_MAX);
        any |= value != NULL;
    }
    return any;
}

static bool has_endpoint(const bb_transport_input *input, bb_handover_type role, point at) {
    for (size_t i = 0; i < input->source_count && role == BB_HANDOVER_SOURCE; i++) {
        if (input->sources[i].x == at.x && input->sources[i].y == at.y) {
            return true;
        }
    }
    for (size_t i = 0; i < input->sink_count && role == BB_HANDOVER_SINK; i++) {
        if (input->sinks[i].x == at.x && input->sinks[i].y == at.y) {
            return true;
        }
    }
    for (size_t i = 0; i < input->arm_count && role == BB_HANDOVER_ARM_TAKE; i++) {
        if (input->arms[i].from_x == at.x && input->arms[i].from_y == at.y) {
            return true;
        }
    }
    return false;
}

static void read_passing(const scenario *scenario, const node *entry, const node *endpoint,
                         fact *fact, error *error) {
    const bool counts = read_counts(entry, fact, error);
    const bool is_arm = fact->role == BB_HANDOVER_ARM_TAKE;
    fact->rate = as_real(error, child(entry, "items_per_s"), -1, 0, 1e9);
    fact->within = as_real(error, child(entry, "within"), -1, 0, 1e9);
    fact->after = (uint32_t)as_integer(error, child(entry, "after"), 0, 0, MAX_TICKS);
    const bool timed = counts || child(entry, "tick") != NULL || child(entry, "after") != NULL;
    fact->form = timed ? FACT_PASSED : FACT_STEADY;
    if (counts == (fact->rate >= 0)) {
        fail_at(error, entry->place, "a fact about a%s %s needs either `items_per_s` or `items`",
                is_arm ? "n" : "", endpoint->key);
    } else if (counts && fact->within >= 0) {
        fail_at(error, entry->place, "`within` goes with `items_per_s`; a count is exact");
    } else if (timed && fact->after >= fact->tick) {
        fail_at(error, entry->place, "there are no ticks after tick %u and up to tick %u",
                fact->after, fact->tick);
    } else if (!has_endpoint(scenario->world.transport, fact->role, fact->filter.tile)) {
        fail_at(error, endpoint->place, "there is no %s at [%d, %d]; %s", endpoint->key,
                fact->filter.tile.x, fact->filter.tile.y,
                is_arm ? "name its `from`" : "name the belt's tile, and not the S or X beside it");
    }
}

static void read_state(const node *entry, fact *fact, error *error) {
    const item_filter *filter = &fact->filter;
    if (!read_counts(entry, fact, error)) {
        fail_at(error, entry->place, "this expects nothing; add a count, such as `items: 3`");
    } else if (fact->counts[COUNTED_ITEMS] == UNSTATED &&
               (filter->has_tile || filter->lane != BB_CENTER || filter->kind != UNSTATED ||
                filter->offset != UNSTATED)) {
        fail_at(error, entry->place, "`at`, `lane`, `kind` and `offset` only narrow down `items`");
    }
}

/* Returns the key that names a source, sink or arm, or NULL. */
static const node *read_role(const node *entry, fact *fact, error *error) {
    static const bb_handover_type roles[] = {BB_HANDOVER_SINK, BB_HANDOVER_SOURCE,
                                             BB_HANDOVER_ARM_TAKE};
    const node *found = NULL;
    for (size_t i = 0; i < COUNT_OF(roles); i++) {
        const node *named = child(entry, role_name(roles[i]));
        if (named != NULL && found != NULL) {
            fail_at(error, entry->place, "a fact is about its `%s` or its `%s`, but not both",
                    found->key, named->key);
        } else if (named != NULL) {
            found = named;
            fact->role = roles[i];
        }
    }
    return found;
}

fact read_fact(const scenario *scenario, const node *entry, error *error) {
    fact fact = {.place = entry->place};
    const node *endpoint = read_role(entry, &fact, error);
    if (endpoint == NULL && child(entry, "items_per_s") != NULL) {
        fail_at(error, entry->place,
                "`items_per_s` needs a `sink`, a `source` or an `arm`: [x, y]");
    }
    if (!check_keys(error, entry,
                    endpoint != NULL
                        ? "sink source arm items_per_s within items lane kind after tick when"
                        : COUNT_WORDS " tick at lane kind offset sink source arm when")) {
        return fact;
    }
    fact.filter = read_filter(scenario, entry, endpoint ? endpoint : child(entry, "at"), error);
    fact.tick =
        (uint32_t)as_integer(error, child(entry, "tick"), total_ticks(scenario), 0, MAX_TICKS);
    if (endpoint != NULL) {
        read_passing(scenario, entry, endpoint, &fact, error);
    } else {
        read_state(entry, &fact, error);
    }
    return fact;
}

void check_transport_facts_form(scenario *scenario, error *error) {
    for (size_t i = 0; i < scenario->expect->count && !failed(error); i++) {
        read_fact(scenario, scenario->expect->children[i], error);
    }
}

#include "scenario/when.h"

#include "util/number.h"
#include "util/words.h"
#include "yaml/fields.h"
#include "yaml/text.h"

#include <string.h>
#include <strings.h>

enum {
    FINEST_SCALE = 1000000000 /* enough for every multiple of 1/256 pixel */
};

static bool is_speed(const char *key) {
    const char *dot = strrchr(key, '.');
    return strcasecmp(dot != NULL ? dot + 1 : key, "speed") == 0;
}

/* Reads a number, a named speed or a word for true or false. Returns false for any other text. */
static bool read_scaled_value(const char *key, const node *value, int64_t scale, int64_t *number) {
    if (parse_scaled(value->text, scale, number) == NUMBER_EXACT) {
        return true;
    }
    error other = {0};
    *number = scale * (is_speed(key) ? as_speed(&other, value, 0) : as_boolean(&other, value, 0));
    return !failed(&other);
}

static bool same_number(const char *key, const node *a, const node *b, int64_t scale) {
    int64_t first = 0;
    int64_t second = 0;
    return read_scaled_value(key, a, scale, &first) && read_scaled_value(key, b, scale, &second) &&
           first == second;
}

/* `actual` is NULL for a key that is not set, which is what `null` asks for. */
static bool same_value(const char *key, const node *wanted, const node *actual) {
    if (actual == NULL || node_is_null(actual)) {
        return node_is_null(wanted);
    }
    if (wanted->kind != actual->kind || wanted->count != actual->count) {
        return false;
    }
    if (wanted->kind == NODE_SCALAR) {
        return strcasecmp(wanted->text, actual->text) == 0 ||
               same_number(key, wanted, actual, FINEST_SCALE) ||
               same_number(key, wanted, actual, 1);
    }
    const bool is_map = wanted->kind == NODE_MAP;
    for (size_t i = 0; i < wanted->count; i++) {
        const node *part = wanted->children[i];
        if (!same_value(is_map ? part->key : key, part,
                        is_map ? child(actual, part->key) : actual->children[i])) {
            return false;
        }
    }
    return true;
}

/* Returns the list in `vary` that decides the key, or NULL. If the key lies within the varied
 * values, as `bodies.count` does in `bodies`, `*rest` is the path inside them; otherwise NULL. */
static const node *varied_values(const node *vary, const char *key, const char **rest) {
    *rest = NULL;
    const node *values = child(vary, key);
    for (size_t i = 0; values == NULL && vary != NULL && i < vary->count; i++) {
        const size_t length = strlen(vary->children[i]->key);
        if (strncasecmp(key, vary->children[i]->key, length) == 0 && key[length] == '.') {
            values = vary->children[i];
            *rest = key + length + 1;
        }
    }
    return values;
}

static bool is_varied_over(const node *vary, const node *wanted) {
    const char *rest = NULL;
    const node *values = varied_values(vary, wanted->key, &rest);
    bool found = false;
    for (size_t i = 0; values != NULL && i < values->count; i++) {
        found |= same_value(wanted->key, wanted, node_at(values->children[i], rest));
    }
    return found;
}

static void refuse_unlisted(const node *wanted, const node *values, error *error) {
    text line = {0};
    write_yaml_value(&line, wanted);
    text_format(&line, "` can match nothing, because `%s` is varied over ", values->key);
    write_yaml_value(&line, values);
    fail_at(error, wanted->place, "the `when` value `%.300s", text_string(&line));
    text_free(&line);
}

/* A key that the file does not vary can still get the value from --set, so the value only has to be
 * one that the key can take. Loading the scenario with it finds that out, for any key. */
static void check_key_can_take(const scenario *scenario, const node *wanted, error *error) {
    struct scenario trial = {.name = scenario->name,
                             .path = scenario->path,
                             .params = "",
                             .problems = scenario->problems};
    struct error refusal = {0};
    const node *root = node_with_key(&trial.arena, scenario->root, "expect", NULL);
    root = node_with_path(&trial.arena, root, wanted->key, wanted, wanted->key_place, &refusal);
    if (!failed(&refusal) && !node_is_null(wanted)) {
        scenario_load(&trial, root, &refusal);
    }
    struct error here = {0};
    fail_at(&here, wanted->place, "%s", "");
    if (failed(&here) && starts_with(refusal.message, here.message)) {
        fail_at(error, wanted->place, "this `when` can match nothing: %s",
                refusal.message + strlen(here.message));
    }
    scenario_free(&trial);
}

/* The file's own values count as well as the command line's, so that no --set or --vary makes a
 * valid file invalid. */
static void check_can_match(const scenario *scenario, const node *wanted, const node *actual,
                            error *error) {
    const node *own_vary = child(scenario->file, "vary");
    const node *own = node_at(scenario->file, wanted->key);
    if ((own != NULL && same_value(wanted->key, wanted, own)) || is_varied_over(own_vary, wanted) ||
        is_varied_over(scenario->vary, wanted)) {
        return;
    }
    const char *rest = NULL;
    const node *values = varied_values(own_vary, wanted->key, &rest);
    if (values != NULL) {
        refuse_unlisted(wanted, values, error);
    } else if (actual == NULL && own == NULL) {
        fail_at(error, wanted->key_place, "`when` names `%.60s`, which this scenario does not set",
                wanted->key);
    } else if (node_at(scenario->root, wanted->key) != NULL) {
        check_key_can_take(scenario, wanted, error);
    }
}

static bool fact_applies(const scenario *scenario, const node *when, error *error) {
    if (when != NULL && when->kind != NODE_MAP) {
        return fail_at(error, when->place, "`when` needs keys and values, as in {speed: 8}");
    }
    bool applies = true;
    for (size_t i = 0; when != NULL && i < when->count && !failed(error); i++) {
        const node *wanted = when->children[i];
        const node *actual = node_at(scenario->root, wanted->key);
        actual = actual != NULL ? actual : node_at(scenario->written, wanted->key);
        /* A key such as `sources.every` reaches every entry of a list, so it has no one place. */
        actual = actual != NULL ? actual : child(scenario->varied, wanted->key);
        if (!same_value(wanted->key, wanted, actual)) {
            applies = false;
            check_can_match(scenario, wanted, actual, error);
        }
    }
    return applies;
}

void select_facts(scenario *scenario, error *error) {
    const node *all = child(scenario->root, "expect");
    node *chosen = node_new(&scenario->arena, NODE_LIST, scenario->root->place);
    chosen->key = "expect";
    for (size_t i = 0; i < as_list(error, all); i++) {
        const node *fact = all->children[i];
        if (fact->kind != NODE_MAP) {
            check_keys(error, fact, "");
        } else if (fact_applies(scenario, child(fact, "when"), error)) {
            node_add(&scenario->arena, chosen, NULL,
                     node_with_key(&scenario->arena, fact, "when", NULL));
        }
    }
    scenario->expect = chosen;
}

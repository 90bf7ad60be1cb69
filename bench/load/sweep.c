#include "load/sweep.h"

#include "load/import/import.h"
#include "util/number.h"
#include "util/words.h"
#include "yaml/fields.h"
#include "yaml/text.h"

#include <string.h>
#include <strings.h>

#define MAX_SCENARIO_BYTES MEGABYTES(64)

/* In [1,500, 2,500] the spaces show that two numbers were meant, where YAML reads four. */
static void check_no_thousands_commas(error *error, const node *values) {
    const node *joined = NULL;
    bool spaced = false;
    for (size_t i = 1; i < values->count; i++) {
        const node *before = values->children[i - 1];
        const node *value = values->children[i];
        if (value->place.line > 0 && value->place.line == before->place.line &&
            value->place.column == before->place.column + strlen(before->text) + 1) {
            joined = joined == NULL && strspn(value->text, "0123456789") == 3 ? value : joined;
        } else {
            spaced = true;
        }
    }
    if (joined != NULL && spaced) {
        fail_at(error, joined->place,
                "a comma here starts another value; write numbers without commas, as in 1500");
    }
}

static bool check_vary(const node *vary, error *error) {
    if (vary->kind != NODE_MAP) {
        return fail_at(error, vary->place, "`vary` needs keys with lists, as in {speed: [8, 16]}");
    }
    if (vary->count > MAX_VARIED_KEYS) {
        return fail_at(error, vary->place, "`vary` may have at most %d keys", MAX_VARIED_KEYS);
    }
    size_t sets = 1;
    for (size_t i = 0; i < vary->count && !failed(error); i++) {
        const node *values = vary->children[i];
        if (word_index("vary slow", values->key) >= 0 || child(vary, values->key) != values) {
            fail_at(error, values->key_place, "`%s` cannot be varied here", values->key);
        }
        if (as_list(error, values) == 0) {
            fail_at(error, values->place, "`%s` is varied over no values", values->key);
        }
        check_no_thousands_commas(error, values);
        sets *= values->count;
        if (sets > MAX_PARAMETER_SETS) {
            fail_at(error, values->place, "`vary` makes more than %s parameter sets",
                    format_grouped(MAX_PARAMETER_SETS).text);
        }
    }
    return !failed(error);
}

static bool sweep_start(sweep *sweep, const char *name, const char *path, const node *root,
                        error *error) {
    arena *arena = &sweep->arena;
    sweep->name = arena_format(arena, "%s", name);
    sweep->path = arena_format(arena, "%s", path);
    if (sweep->importer == NULL) {
        sweep->importer = arena_allocate(arena, 1, sizeof *sweep->importer);
    }
    if (root->kind != NODE_MAP) {
        return fail_at(error, root->place, "%s; a scenario starts like `problem: lookup`",
                       node_is_null(root) ? "the file is empty" : "this is not a scenario");
    }
    const node *vary = child(root, "vary");
    sweep->file = root;
    sweep->root = node_with_key(arena, root, "vary", NULL);
    sweep->fixed = node_new(arena, NODE_MAP, root->place);
    sweep->vary = vary != NULL ? vary : sweep->fixed;
    return check_vary(sweep->vary, error);
}

bool sweep_parse(sweep *sweep, const problem_table *problems, const char *name, const char *path,
                 const text *yaml, error *error) {
    *sweep = (struct sweep){.problems = problems};
    const char *file = arena_format(&sweep->arena, "%s", shown_path(path));
    const node *root = read_yaml(&sweep->arena, file, yaml, error);
    return root != NULL && sweep_start(sweep, name, path, root, error);
}

bool sweep_from_bytes(sweep *sweep, const problem_table *problems, const char *name,
                      const char *path, text bytes, error *error) {
    *sweep = (struct sweep){.problems = problems};
    level_file file;
    if (level_file_parse(&file, path, bytes, error) && file.format != NULL) {
        sweep->importer = arena_allocate(&sweep->arena, 1, sizeof *sweep->importer);
        sweep->importer->file = file;
        return sweep_start(sweep, name, path, scenario_for_file(sweep->importer, &sweep->arena),
                           error);
    }
    if (file.bytes.length > MAX_SCENARIO_BYTES) {
        fail_at(error, file.place, "the scenario is larger than the limit of %s",
                format_bytes(MAX_SCENARIO_BYTES).text);
    }
    const bool read =
        !failed(error) && sweep_parse(sweep, problems, name, path, &file.bytes, error);
    level_file_close(&file);
    return read;
}

bool sweep_read(sweep *sweep, const problem_table *problems, const char *name, const char *path,
                error *error) {
    text bytes = {0};
    read_file(path, MAX_LEVEL_BYTES, &bytes, error);
    return sweep_from_bytes(sweep, problems, name, path, bytes, error);
}

void sweep_free(sweep *sweep) {
    if (sweep->importer != NULL) {
        importer_free(sweep->importer);
        sweep->importer = NULL;
    }
    arena_free(&sweep->arena);
}

static bool is_within(const char *key, const char *outer) {
    return strncasecmp(key, outer, strlen(outer)) == 0 && key[strlen(outer)] == '.';
}

/* A value for a varied key is one entry of its list, unless it is plainly a new list. */
static const node *as_varied_values(arena *arena, const node *varied, const node *value) {
    if (value == NULL || (value->kind == NODE_LIST && varied->children[0]->kind != NODE_LIST)) {
        return value;
    }
    node *values = node_new(arena, NODE_LIST, value->place);
    node_add(arena, values, NULL, value);
    return values;
}

static void set_fixed(sweep *sweep, const setting *setting, const node *written, error *error) {
    arena *arena = &sweep->arena;
    for (size_t i = sweep->vary->count; i > 0; i--) {
        const char *varied = sweep->vary->children[i - 1]->key;
        if (is_within(varied, setting->key)) {
            sweep->vary = node_with_child(arena, sweep->vary, i - 1, NULL);
        }
    }
    /* The key is taken out first, so that settings apply in the order in which they were given. */
    sweep->fixed = node_with_key(arena, sweep->fixed, setting->key, NULL);
    sweep->fixed = node_with_key(arena, sweep->fixed, setting->key, written);
    if (setting->key[0] == '\0') {
        fail_at(error, written->place, "the key is missing; write KEY=VALUE");
    }
}

bool sweep_apply(sweep *sweep, const setting *setting, error *error) {
    arena *arena = &sweep->arena;
    const char *origin = arena_format(arena, "%s", setting->origin);
    const node *written = read_yaml_value(arena, origin, setting->value, error);
    if (written == NULL) {
        return false;
    }
    if (node_is_null(written) && written->text[0] == '\0') {
        return fail_at(error, written->place, "the value is missing; `null` removes a key");
    }
    const node *value = node_is_null(written) ? NULL : written;
    const node *varied = child(sweep->vary, setting->key);
    if (strcasecmp(setting->key, "vary") == 0) {
        sweep->vary = value != NULL ? value : node_new(arena, NODE_MAP, written->place);
    } else if (is_within(setting->key, "vary")) {
        const char *key = setting->key + strlen("vary.");
        sweep->vary = node_with_key(arena, sweep->vary, key, value);
        sweep->fixed = node_with_key(arena, sweep->fixed, key, NULL);
    } else if (varied != NULL && value != NULL) {
        sweep->vary =
            node_with_key(arena, sweep->vary, setting->key, as_varied_values(arena, varied, value));
    } else {
        sweep->vary = node_with_key(arena, sweep->vary, setting->key, NULL);
        set_fixed(sweep, setting, written, error);
    }
    return check_vary(sweep->vary, error);
}

size_t sweep_set_count(const sweep *sweep) {
    size_t sets = 1;
    for (size_t axis = 0; axis < sweep->vary->count; axis++) {
        sets *= sweep->vary->children[axis]->count;
    }
    return sets;
}

const node *sweep_value(const sweep *sweep, size_t set, size_t axis) {
    for (size_t later = axis + 1; later < sweep->vary->count; later++) {
        set /= sweep->vary->children[later]->count;
    }
    const node *values = sweep->vary->children[axis];
    return values->children[set % values->count];
}

static void add_param(text *params, const char *key, const node *value) {
    text_format(params, "%s%s=", params->length > 0 ? ";" : "", key);
    int64_t whole = 0;
    if (value->kind == NODE_SCALAR && parse_scaled(value->text, 1, &whole) == NUMBER_EXACT) {
        text_format(params, "%lld", (long long)whole);
        return;
    }
    text written = {0};
    write_yaml_value(&written, value);
    /* A semicolon can only be within quotes, where the escape means the same. */
    for (const char *next = text_string(&written); *next != '\0'; next++) {
        text_append(params, *next == ';' ? "\\x3B" : next, *next == ';' ? 4 : 1);
    }
    text_free(&written);
}

static const char *params_of(const sweep *sweep, size_t set, arena *arena) {
    text params = {0};
    for (size_t axis = 0; axis < sweep->vary->count; axis++) {
        add_param(&params, sweep->vary->children[axis]->key, sweep_value(sweep, set, axis));
    }
    for (size_t i = 0; i < sweep->fixed->count; i++) {
        const node *value = sweep->fixed->children[i];
        /* These have a column of their own, or do not change the world. */
        if (word_index("ticks timeout algorithms expect description slow", value->key) < 0) {
            add_param(&params, value->key, value);
        }
    }
    const char *copy = arena_format(arena, "%s", text_string(&params));
    text_free(&params);
    return copy;
}

static const node *with_value(arena *arena, const node *root, const node *entry, const node *value,
                              error *error) {
    node *placed = node_new(arena, NODE_SCALAR, value->place);
    *placed = *value;
    placed->key_place = entry->key_place;
    return node_with_path(arena, root, entry->key, node_is_null(value) ? NULL : placed,
                          entry->key_place, error);
}

/* A setting for a key inside a varied value is applied after that value, and the others before it.
 */
static const node *with_fixed(const sweep *sweep, const node *root, bool within_varied,
                              arena *arena, error *error) {
    for (size_t i = 0; i < sweep->fixed->count; i++) {
        const node *entry = sweep->fixed->children[i];
        bool within = false;
        for (size_t axis = 0; axis < sweep->vary->count; axis++) {
            within |= is_within(entry->key, sweep->vary->children[axis]->key);
        }
        root = within == within_varied ? with_value(arena, root, entry, entry, error) : root;
    }
    return root;
}

static const node *root_of_set(const sweep *sweep, size_t set, arena *arena, error *error) {
    const node *root = with_fixed(sweep, sweep->root, false, arena, error);
    for (size_t axis = 0; axis < sweep->vary->count; axis++) {
        root = with_value(arena, root, sweep->vary->children[axis], sweep_value(sweep, set, axis),
                          error);
    }
    return with_fixed(sweep, root, true, arena, error);
}

static const node *varied_values_of(const sweep *sweep, size_t set, arena *arena) {
    node *values = node_new(arena, NODE_MAP, sweep->vary->place);
    for (size_t axis = 0; axis < sweep->vary->count; axis++) {
        node_add(arena, values, sweep->vary->children[axis]->key, sweep_value(sweep, set, axis));
    }
    return values;
}

static bool load_set(const sweep *sweep, size_t set, const node *root, scenario *scenario,
                     error *error) {
    scenario->params = params_of(sweep, set, &scenario->arena);
    scenario->written = root;
    scenario->in_bundled_set = sweep->in_bundled_set;
    scenario->file = sweep->file;
    scenario->vary = sweep->vary;
    scenario->varied = varied_values_of(sweep, set, &scenario->arena);
    if (failed(error)) {
        return false;
    }
    if (child(root, "import") != NULL) {
        const node *name = child(root, "problem");
        const problem *problem = name != NULL ? find_problem(sweep->problems, name->text) : NULL;
        root = expand_import(sweep->importer, problem, &scenario->arena, sweep->path, root, error);
    }
    if (root != NULL && scenario_load(scenario, root, error)) {
        return true;
    }
    if (sweep->vary->count > 0) {
        error_append(error, " (with %s)", scenario->params);
    }
    return false;
}

bool sweep_build(const sweep *sweep, size_t set, scenario *scenario, error *error) {
    *scenario =
        (struct scenario){.name = sweep->name, .path = sweep->path, .problems = sweep->problems};
    return load_set(sweep, set, root_of_set(sweep, set, &scenario->arena, error), scenario, error);
}

size_t sweep_blueprints(const sweep *sweep, const level_part **blueprints, error *error) {
    arena scratch = {0};
    const node *request = child(root_of_set(sweep, 0, &scratch, error), "import");
    const size_t count =
        request != NULL ? list_blueprints(sweep->importer, sweep->path, request, blueprints, error)
                        : 0;
    arena_free(&scratch);
    return count;
}

bool sweep_build_blueprint(const sweep *sweep, size_t set, size_t number, scenario *scenario,
                           error *error) {
    *scenario =
        (struct scenario){.name = sweep->name, .path = sweep->path, .problems = sweep->problems};
    arena *arena = &scenario->arena;
    const node *choice = node_scalar(arena, arena_format(arena, "%zu", number), (place){0});
    const node *root = node_with_path(arena, root_of_set(sweep, set, arena, error),
                                      "import.blueprint", choice, (place){0}, error);
    return load_set(sweep, set, root, scenario, error);
}

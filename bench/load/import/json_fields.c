#include "load/import/json_fields.h"

#include "util/number.h"

#include <math.h>
#include <stdlib.h>

#define LARGEST_NUMBER 1e9

static void *allocate_or_exit(size_t size) {
    void *block = malloc(size);
    exit_unless_allocated(block != NULL);
    return block;
}

void json_setup(void) {
    json_set_alloc_funcs(allocate_or_exit, free);
}

/* A tree takes up to a hundred times the room of its text, so it is sized before it is built. */
static bool has_too_many_values(const text *source) {
    size_t values = 0;
    for (size_t i = 0; source->length > MAX_JSON_VALUES && i < source->length; i++) {
        values += source->bytes[i] == ',' || source->bytes[i] == '{' || source->bytes[i] == '[';
    }
    return values > MAX_JSON_VALUES;
}

json_t *parse_json(const text *source, place file, bool is_files_text, error *error) {
    if (has_too_many_values(source)) {
        fail_at(error, file, "JSON may hold at most %s values",
                format_grouped(MAX_JSON_VALUES).text);
        return NULL;
    }
    json_error_t fault;
    json_t *root = json_loadb(text_string(source), source->length, JSON_REJECT_DUPLICATES, &fault);
    if (root == NULL && is_files_text && fault.line > 0) {
        file.line = (uint32_t)fault.line;
        file.column = (uint32_t)fault.column;
    }
    if (root == NULL) {
        fail_at(error, file, "bad JSON%s: %s", is_files_text ? "" : " within", fault.text);
    }
    return root;
}

place place_in(const level *level, const json_t *object) {
    const json_int_t line = json_integer_value(json_object_get(object, LINE_KEY));
    return (place){level->place.file, (uint32_t)line, 0};
}

const char *text_field(const json_t *object, const char *key) {
    const char *value = json_string_value(json_object_get(object, key));
    return value != NULL ? value : "";
}

const json_t *list_field(level *level, const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    if (value != NULL && !json_is_array(value) && !json_is_null(value)) {
        fail_at(level->error, place_in(level, object), "`%s` must be a list", key);
    }
    return json_is_array(value) ? value : NULL;
}

double real_field(level *level, const json_t *object, const char *key, double fallback) {
    const json_t *value = json_object_get(object, key);
    if (value == NULL || json_is_null(value)) {
        return fallback;
    }
    if (json_is_string(value)) {
        return read_real(level->error, place_in(level, object), key, json_string_value(value),
                         -LARGEST_NUMBER, LARGEST_NUMBER);
    }
    if (!json_is_number(value) || fabs(json_number_value(value)) > LARGEST_NUMBER) {
        fail_at(level->error, place_in(level, object), "`%s` must be a number within %s of 0", key,
                format_grouped((int64_t)LARGEST_NUMBER).text);
        return fallback;
    }
    return json_number_value(value);
}

int64_t whole_field(level *level, const json_t *object, const char *key, int64_t fallback) {
    const double value = real_field(level, object, key, (double)fallback);
    if (value != floor(value)) {
        fail_at(level->error, place_in(level, object), "`%s` must be a whole number, not %g", key,
                value);
    }
    return (int64_t)value;
}

bool need_field(level *level, const json_t *object, const char *owner, const char *key) {
    const json_t *value = json_object_get(object, key);
    return (value != NULL && !json_is_null(value)) ||
           fail_at(level->error, place_in(level, object), "%s has no `%s`", owner, key);
}

#include "load/import/tiled_marks.h"

#include "load/import/json_fields.h"
#include "util/words.h"

#include <string.h>
#include <strings.h>

enum {
    NAME_WORK = 512
};

bool is_true(const json_t *value) {
    const char *written = json_string_value(value);
    if (written != NULL) {
        return strcasecmp(written, "false") != 0 && strcmp(written, "0") != 0;
    }
    return json_is_true(value) || json_number_value(value) != 0;
}

/* Only Tiled 1.9 calls the class of a tile or object `class`. */
static const char *class_of(const json_t *owner) {
    const char *name = text_field(owner, "class");
    const char *type = text_field(owner, "type");
    return name[0] != '\0' || word_index("tilelayer objectgroup group", type) >= 0 ? name : type;
}

/* Properties are a list, but up to Tiled 1.1, JSON kept them by name. */
static void add_properties(json_t *values, json_t *properties, level *level) {
    const size_t count = json_array_size(properties) + json_object_size(properties);
    if (!level_spend(level, level->place, NAME_WORK * count)) {
        return;
    }
    json_object_update(values, properties);
    for (size_t i = 0; i < json_array_size(properties); i++) {
        const json_t *entry = json_array_get(properties, i);
        json_t *value = json_object_get(entry, "value");
        json_object_set_nocheck(values, text_field(entry, "name"), value ? value : json_null());
    }
}

/* A property outweighs a name. Being one-way outweighs being solid, and so does being a sensor. */
static void apply_properties(marks *marks, json_t *values, const char *property) {
    bool says[ROLE_PASSABLE + 1] = {false};
    bool is_sensor = false;
    for (void *next = json_object_iter(values); next; next = json_object_iter_next(values, next)) {
        const char *name = json_object_iter_key(next);
        const json_t *value = json_object_iter_value(next);
        const char *written = json_is_string(value) ? json_string_value(value) : "true";
        const bool is_set =
            is_true(value) && *written != '\0' && word_index("no none", written) < 0;
        const bool is_class = json_is_null(value) || json_is_object(value);
        const role said = is_class ? ROLE_UNKNOWN : role_of_property(name, is_set);
        says[said] = true;
        says[ROLE_LEDGE] |= role_of_property(written, true) == ROLE_LEDGE && !strchr(written, '.');
        is_sensor |= is_set && said == ROLE_PASSABLE;
        if (property != NULL && strcasecmp(name, property) == 0) {
            marks->has_property = is_true(value);
        }
    }
    if (is_sensor || says[ROLE_LEDGE] || marks->role == ROLE_LEDGE) {
        marks->role = is_sensor ? ROLE_PASSABLE : ROLE_LEDGE;
    } else if (says[ROLE_WALL] || says[ROLE_PASSABLE]) {
        marks->role = says[ROLE_WALL] ? ROLE_WALL : ROLE_PASSABLE;
    }
}

/* A nearer label wins, except that "Ground" says too little, and a ledge is a kind of wall. */
static void apply_label(marks *marks, const char *label) {
    const role said = role_of_name(label);
    const bool is_vague = said == ROLE_UNKNOWN || said == ROLE_GROUND ||
                          (said == ROLE_WALL && marks->role == ROLE_LEDGE);
    if (!is_vague || marks->role == ROLE_UNKNOWN) {
        marks->role = said;
    }
    marks->is_labelled |= label[0] != '\0';
}

marks read_marks(const tiled_files *files, const json_t *const *owners, size_t count,
                 const char *property) {
    marks marks = {0};
    json_t *values = json_object();
    for (size_t i = count; i > 0; i--) {
        add_properties(values, json_object_get(files->classes, class_of(owners[i - 1])),
                       files->level);
    }
    for (size_t i = count; i > 0 && level_spend(files->level, files->level->place, NAME_WORK / 4);
         i--) {
        const char *class_name = class_of(owners[i - 1]);
        apply_label(&marks, text_field(owners[i - 1], "name"));
        apply_label(&marks, class_name);
        marks.has_property |= property != NULL && strcasecmp(class_name, property) == 0;
        add_properties(values, json_object_get(owners[i - 1], "properties"), files->level);
    }
    apply_properties(&marks, values, property);
    json_decref(values);
    return marks;
}

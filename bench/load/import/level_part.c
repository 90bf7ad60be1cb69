#include "load/import/level_file.h"

#include "util/number.h"
#include "yaml/fields.h"

#include <string.h>
#include <strings.h>

enum {
    MAX_PARTS = 100000
};

level_part *level_file_add_part(level_file *file, const char *folder, const char *label,
                                const json_t *json, error *error) {
    if (file->part_count == MAX_PARTS) {
        fail_at(error, file->place, "a file may hold at most %s blueprints or levels",
                format_grouped(MAX_PARTS).text);
    }
    file->parts = arena_reserve(&file->arena, file->parts, &file->part_capacity,
                                file->part_count + 1, sizeof *file->parts);
    level_part *part = &file->parts[file->part_count];
    *part = (level_part){.number = file->part_count++, .label = label, .json = json};
    if (label[0] == '\0') {
        part->label = arena_format(&file->arena, "unnamed %zu", part->number);
    }
    part->path = arena_format(&file->arena, "%s%s", folder, part->label);
    return part;
}

static void note_part(const level_part *part, level *level) {
    level_note(level, "%4zu  %s", part->number, part->path);
}

void list_parts(const level_file *file, level *level) {
    for (size_t i = 0; i < file->part_count; i++) {
        note_part(&file->parts[i], level);
    }
}

typedef int (*text_comparison)(const char *a, const char *b);

static bool is_named(const level_part *part, const char *name, text_comparison compare) {
    return compare(part->label, name) == 0 || compare(part->path, name) == 0;
}

/* Returns how many parts have the name, and sets `found` to the last of them. */
static size_t find_named(const level_file *file, const char *name, text_comparison compare,
                         const level_part **found) {
    size_t count = 0;
    for (size_t i = 0; i < file->part_count; i++) {
        if (is_named(&file->parts[i], name, compare)) {
            *found = &file->parts[i];
            count++;
        }
    }
    return count;
}

const level_part *choose_part(const level_file *file, const node *wanted, const char *key,
                              level *level) {
    const char *name = as_text(level->error, wanted, "");
    const level_part *found = NULL;
    const text_comparison compare = find_named(file, name, strcmp, &found) ? strcmp : strcasecmp;
    const size_t matches = find_named(file, name, compare, &found);
    int64_t number = -1;
    const bool is_number = strspn(name, "0123456789") == strlen(name) &&
                           parse_scaled(name, 1, &number) == NUMBER_EXACT &&
                           (size_t)number < file->part_count;
    if (failed(level->error)) {
        return NULL;
    }
    if (is_number && (wanted->style == STYLE_PLAIN || matches == 0)) {
        if (matches > 0 && found->number != (size_t)number && wanted->place.file != NULL) {
            level_note(level, "taking %s as a number; the %s with that label is number %zu", name,
                       key, found->number);
        }
        return &file->parts[number];
    }
    if (matches == 1) {
        return found;
    }
    for (size_t i = 0; i < file->part_count; i++) {
        if (matches == 0 || is_named(&file->parts[i], name, compare)) {
            note_part(&file->parts[i], level);
        }
    }
    fail_at(level->error, wanted->place,
            "%s %s in %s is called `%.100s`; choose one of those above by its number",
            matches == 0 ? "no" : "more than one", key, file->place.file, name);
    return NULL;
}

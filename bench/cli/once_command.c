#include "cli/workload.h"

#include "util/words.h"
#include "yaml/text.h"

#include <stdlib.h>

#define FORWARDED_OPTIONS "--set --vary --ticks --seed --blueprint --threads --plugin"

static const char *own_path(const arguments *arguments, arena *arena) {
    char *path = realpath("/proc/self/exe", NULL);
    return path != NULL ? arena_adopt(arena, path) : arguments->program;
}

static const char *only_value_of(const work_item *item, size_t axis, arena *arena) {
    text setting = {0};
    text_format(&setting, "%s=", item->sweep->vary->children[axis]->key);
    write_yaml_value(&setting, sweep_value(item->sweep, item->set, axis));
    return arena_adopt(arena, setting.bytes);
}

const char *const *once_command_for(const work_item *item, const arguments *arguments,
                                    arena *arena) {
    const size_t axes = item->sweep->vary->count;
    const size_t from_suite = item->sweep->suite_setting_count;
    const char **words =
        arena_allocate(arena, 2 * (arguments->option_count + axes) + from_suite + 5, sizeof *words);
    const char **next = words;
    *next++ = own_path(arguments, arena);
    *next++ = "once";
    for (size_t i = 0; i < from_suite; i++) {
        *next++ = arena_format(arena, "--set=%s", item->sweep->suite_settings[i].origin);
    }
    for (size_t i = 0; i < arguments->option_count; i++) {
        const given_option *given = &arguments->options[i];
        if (word_index(FORWARDED_OPTIONS, given->option->name) >= 0) {
            *next++ = arena_format(arena, "%s=%s", given->option->name, given->value);
        }
    }
    for (size_t axis = 0; axis < axes; axis++) {
        *next++ = "--vary";
        *next++ = only_value_of(item, axis, arena);
    }
    *next++ = "--";
    *next = item->sweep->name;
    return words;
}

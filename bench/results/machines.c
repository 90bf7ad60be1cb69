#include "results/machines.h"

#include "timing/machine.h"
#include "util/file.h"
#include "util/number.h"

#include <jansson.h>
#include <string.h>

const machine_fact machine_facts[MACHINE_FACTS] = {
    {"cpu", "CPU", true},
    {"cores", "cores", true},
    {"memory_bytes", "memory", false},
    {"system", "system", true},
    {"architecture", "architecture", true},
    {"compiler", "compiler", true},
    {"flags", "flags", true},
    {"version", "version", false},
    {"commit", "commit", false},
    {"date", "date", false},
};

static const char *fact_text(const json_t *object, const char *key, arena *arena) {
    const json_t *value = json_object_get(object, key);
    if (json_is_integer(value)) {
        const json_int_t number = json_integer_value(value);
        return arena_format(arena, "%s",
                            ends_with(key, "_bytes") ? format_bytes((uint64_t)number).text
                                                     : format_grouped(number).text);
    }
    return arena_format(arena, "%.300s", json_is_string(value) ? json_string_value(value) : "");
}

static machine read_machine(const char *csv, arena *arena) {
    const char *path = machine_file_path(arena, csv);
    text bytes = {0};
    error ignored = {0};
    json_t *object = NULL;
    if (!is_device_or_pipe(path) && read_file(path, MEGABYTES(1), &bytes, &ignored) &&
        decode_text(path, &bytes, &ignored)) {
        object = json_loadb(text_string(&bytes), bytes.length, 0, NULL);
    }
    machine found = {.csv = csv, .known = json_is_object(object)};
    for (size_t i = 0; i < MACHINE_FACTS; i++) {
        found.values[i] = fact_text(object, machine_facts[i].key, arena);
    }
    json_decref(object);
    text_free(&bytes);
    return found;
}

machines read_machines(timings *timings) {
    machines all = {0};
    size_t capacity = 0;
    for (size_t i = 0; i < timings->count; i++) {
        const char *csv = timings->rows[i].place.file;
        if (i == 0 || csv != timings->rows[i - 1].place.file) {
            all.list =
                arena_reserve(&timings->arena, all.list, &capacity, all.count + 1, sizeof(machine));
            all.list[all.count++] = read_machine(csv, &timings->arena);
        }
    }
    return all;
}

void add_machine_differences(text *words, const machine *a, const machine *b) {
    const char *gap = "";
    for (size_t i = 0; i < MACHINE_FACTS; i++) {
        if (machine_facts[i].affects_times && a->values[i][0] != '\0' && b->values[i][0] != '\0' &&
            strcmp(a->values[i], b->values[i]) != 0) {
            text_format(words, "%s%s (%s against %s)", gap, machine_facts[i].title, a->values[i],
                        b->values[i]);
            gap = ", ";
        }
    }
}

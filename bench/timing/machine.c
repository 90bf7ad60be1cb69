#include "timing/machine.h"

#include "util/file.h"
#include "util/json.h"

#include <string.h>
#include <sys/utsname.h>
#include <time.h>
#include <unistd.h>

const char *machine_file_path(arena *arena, const char *results_path) {
    const int length = (int)strlen(results_path);
    if (ends_with(results_path, ".json")) {
        return arena_format(arena, "%.*s.machine.json", length - (int)strlen(".json"),
                            results_path);
    }
    const int ending = ends_with(results_path, ".csv") ? (int)strlen(".csv") : 0;
    return arena_format(arena, "%.*s.json", length - ending, results_path);
}

bool check_machine_file_is_free(const char *results_path, error *error) {
    arena arena = {0};
    const char *path = machine_file_path(&arena, results_path);
    json_t *old = json_load_file(path, 0, NULL);
    if (file_exists(path) && !(json_object_get(old, "cpu") && json_object_get(old, "compiler"))) {
        fail_at(error, whole_file(path),
                "the machine's description would replace this file; give -o another name");
    }
    json_decref(old);
    arena_free(&arena);
    return !failed(error);
}

static const char *cpu_name(arena *arena, const char *fallback) {
    text info = {0};
    read_file("/proc/cpuinfo", MEGABYTES(16), &info, &(error){0});
    const char *line = strstr(text_string(&info), "model name");
    const char *name = fallback;
    if (line != NULL) {
        line += strcspn(line, ":");
        line += strspn(line, ": ");
        name = arena_copy(arena, line, strcspn(line, "\n"));
    }
    text_free(&info);
    return name;
}

bool write_machine_file(const char *path, error *error) {
    output_file file;
    if (!output_open(&file, path, error)) {
        return false;
    }
    struct utsname system = {0};
    uname(&system);
    char date[32] = "";
    const time_t now = time(NULL);
    strftime(date, sizeof date, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&now, &(struct tm){0}));
    arena arena = {0};
    const json_int_t memory = (json_int_t)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
    write_and_release_json(json_pack("{so sI sI ss ss ss ss ss ss ss}", "cpu",
                                     json_from_text(cpu_name(&arena, system.machine)), "cores",
                                     (json_int_t)sysconf(_SC_NPROCESSORS_ONLN), "memory_bytes",
                                     memory, "system", system.sysname, "architecture",
                                     system.machine, "compiler", build_compiler, "flags",
                                     build_flags, "version", build_version, "commit", build_commit,
                                     "date", date),
                           file.stream);
    arena_free(&arena);
    return output_close(&file, error);
}

#include "load/catalog.h"

#include "load/import/level_file.h"
#include "util/bundle.h"
#include "util/file.h"
#include "util/words.h"
#include "yaml/fields.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define BUNDLED_FOLDER "scenarios/"
#define ENDING ".yaml"

enum {
    MAX_FOLDER_DEPTH = 8 /* also stops a symbolic link that leads back up */
};

typedef struct search {
    catalog *catalog;
    arena arena;
    error *error;
    bool keep_slow;
    bool takes_levels; /* from a folder, in place of scenarios */
    bool in_bundled_set;
    size_t scenarios_seen;
} search;

bool sweep_is_slow(const sweep *sweep) {
    error reported_when_built = {0};
    return as_boolean(&reported_when_built, child(sweep->root, "slow"), false);
}

static void add_file(search *search, const char *name, const char *path) {
    catalog *catalog = search->catalog;
    catalog->sweeps =
        must_reserve(catalog->sweeps, &catalog->capacity, catalog->count + 1, sizeof(sweep));
    sweep *next = &catalog->sweeps[catalog->count];
    if (sweep_read(next, catalog->problems, name, path, search->error) &&
        (search->keep_slow || !sweep_is_slow(next))) {
        next->in_bundled_set = search->in_bundled_set;
        catalog->count++;
    } else {
        sweep_free(next);
    }
}

static void add_folder(search *search, const char *folder, uint32_t depth) {
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, NULL, alphasort);
    if (count < 0) {
        fail_at(search->error, whole_file(folder), "cannot read: %s", strerror(errno));
    } else if (depth > MAX_FOLDER_DEPTH) {
        fail_at(search->error, whole_file(folder), "folders nest more than %d deep",
                MAX_FOLDER_DEPTH);
    }
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        const char *path =
            arena_format(&search->arena, "%s%s%s", folder, ends_with(folder, "/") ? "" : "/", name);
        const bool wanted = name[0] != '.' && !failed(search->error);
        if (wanted && is_directory(path)) {
            add_folder(search, path, depth + 1);
        } else if (wanted && (ends_with(name, ENDING) || ends_with(name, ".yml"))) {
            search->scenarios_seen++;
            add_file(search, path, path);
        } else if (wanted && search->takes_levels && has_level_ending(name)) {
            add_file(search, path, path);
        }
        free(entries[i]);
    }
    free(entries);
}

/* A folder's levels are used only if it has no scenarios, since those probably import them. */
static void add_scenarios_or_levels(search *search, const char *folder) {
    add_folder(search, folder, 0);
    if (search->scenarios_seen == 0) {
        search->takes_levels = true;
        add_folder(search, folder, 0);
    }
}

/* Returns "lookup/thousand" for scenarios/lookup/thousand.yaml, and NULL for any other kind of
 * file. */
static const char *bundled_name(arena *arena, const bundled_file *file) {
    if (!starts_with(file->path, BUNDLED_FOLDER) || !ends_with(file->path, ENDING)) {
        return NULL;
    }
    const char *name = file->path + strlen(BUNDLED_FOLDER);
    return arena_copy(arena, name, strlen(name) - strlen(ENDING));
}

static const char *bundled_path(search *search, const char *name, const char *ending) {
    return arena_format(&search->arena, BUNDLE_PREFIX BUNDLED_FOLDER "%s%s", name, ending);
}

/* Returns how many names start with the prefix, slow or not. */
static size_t add_bundled_folder(search *search, const char *prefix) {
    size_t matches = 0;
    search->in_bundled_set = true;
    for (const bundled_file *file = bundled_files; file->path && !failed(search->error); file++) {
        const char *name = bundled_name(&search->arena, file);
        if (name != NULL && starts_with(name, prefix)) {
            add_file(search, name, bundled_path(search, name, ENDING));
            matches++;
        }
    }
    return matches;
}

/* `words` are KEY=VALUE, as --set takes them. */
static void apply_suite_settings(sweep *sweep, const char *words, error *error) {
    setting *settings = arena_allocate(&sweep->arena, strlen(words) + 1, sizeof *settings);
    sweep->suite_settings = settings;
    for (word next; !failed(error) && next_word(&words, &next);) {
        const size_t key_length = strcspn(next.text, "=");
        const char *whole = arena_format(&sweep->arena, "%s", next.text);
        setting *added = &settings[sweep->suite_setting_count++];
        *added = (setting){.key = arena_copy(&sweep->arena, whole, key_length),
                           .value = whole + key_length + (whole[key_length] == '='),
                           .origin = whole};
        sweep_apply(sweep, added, error);
    }
}

static void add_suite_line(search *search, const char *line) {
    catalog *catalog = search->catalog;
    word name;
    if (next_word(&line, &name)) {
        add_file(search, name.text, bundled_path(search, name.text, ENDING));
        if (!failed(search->error)) {
            apply_suite_settings(&catalog->sweeps[catalog->count - 1], line, search->error);
        }
    }
}

/* Each line of a suite has a bundled name and any settings for it. Comments start with #. */
static void add_suite(search *search, const char *path) {
    text lines = {0};
    search->in_bundled_set = true;
    read_file(path, MEGABYTES(1), &lines, search->error);
    for (const char *line = text_string(&lines); *line != '\0' && !failed(search->error);) {
        add_suite_line(search, arena_copy(&search->arena, line, strcspn(line, "#\n")));
        line += strcspn(line, "\n");
        line += *line == '\n';
    }
    text_free(&lines);
}

static void fail_unknown(search *search, const char *wanted) {
    text names = {0};
    text_add(&names, "quick reference tour");
    for (const bundled_file *file = bundled_files; file->path != NULL; file++) {
        const char *name = bundled_name(&search->arena, file);
        text_format(&names, " %s", name != NULL ? name : "");
    }
    fail(search->error,
         "`%.200s` is not a file, a folder or a bundled scenario (see `beltbench list`)", wanted);
    suggest_word(search->error, text_string(&names), wanted);
    text_free(&names);
}

static void add_wanted(search *search, const char *wanted) {
    const char *slash = ends_with(wanted, "/") ? "" : "/";
    const bool is_folder = is_directory(wanted);
    search->keep_slow = true;
    if (starts_with(wanted, BUNDLE_PREFIX) && ends_with(wanted, ".txt")) {
        add_suite(search, wanted);
    } else if (!is_folder && (strcmp(wanted, "-") == 0 || file_exists(wanted))) {
        add_file(search, wanted, wanted);
    } else if (!is_folder && file_exists(bundled_path(search, wanted, ENDING))) {
        add_file(search, wanted, bundled_path(search, wanted, ENDING));
    } else if (!is_folder && file_exists(bundled_path(search, wanted, ".txt"))) {
        add_suite(search, bundled_path(search, wanted, ".txt"));
    } else {
        search->keep_slow = false;
        if (is_folder) {
            add_scenarios_or_levels(search, wanted);
        } else if (!add_bundled_folder(search,
                                       arena_format(&search->arena, "%s%s", wanted, slash))) {
            fail_unknown(search, wanted);
        }
    }
}

bool catalog_add(catalog *catalog, const char *wanted, error *error) {
    search search = {.catalog = catalog, .error = error};
    const size_t before = catalog->count;
    add_wanted(&search, wanted);
    if (catalog->count == before) {
        fail_at(error, whole_file(wanted),
                "this folder has no level, and no .yaml scenario that is not `slow`");
    }
    arena_free(&search.arena);
    return !failed(error);
}

bool catalog_add_all_bundled(catalog *catalog, error *error) {
    search search = {.catalog = catalog, .error = error, .keep_slow = true};
    add_bundled_folder(&search, "");
    arena_free(&search.arena);
    return !failed(error);
}

void catalog_free(catalog *catalog) {
    for (size_t i = 0; i < catalog->count; i++) {
        sweep_free(&catalog->sweeps[i]);
    }
    free(catalog->sweeps);
    *catalog = (struct catalog){0};
}

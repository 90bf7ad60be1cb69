#include "util/input_guard.h"

#include "util/allocate.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Paths are kept, and not inode numbers, since a deleted scratch file's number is soon reused. */
typedef struct path_list {
    arena arena;
    const char **paths;
    size_t count, capacity;
} path_list;

/* A process runs one command, so these last as long as it does. */
static path_list inputs, outputs;

static void add_path(path_list *list, const char *path) {
    if (list->count == 0 || strcmp(list->paths[list->count - 1], path) != 0) {
        list->paths = arena_reserve(&list->arena, list->paths, &list->capacity, list->count + 1,
                                    sizeof *list->paths);
        list->paths[list->count++] = arena_format(&list->arena, "%s", path);
    }
}

static bool find_regular_file(const char *path, struct stat *status) {
    const int result = strcmp(path, "-") == 0 ? fstat(STDIN_FILENO, status) : stat(path, status);
    return result == 0 && S_ISREG(status->st_mode);
}

/* Returns the list's name for the same file, or NULL. */
static const char *find_same(const path_list *list, const char *path) {
    struct stat wanted;
    if (list->count == 0 || !find_regular_file(path, &wanted)) {
        return NULL;
    }
    for (size_t i = 0; i < list->count; i++) {
        struct stat listed;
        if (find_regular_file(list->paths[i], &listed) && listed.st_dev == wanted.st_dev &&
            listed.st_ino == wanted.st_ino) {
            return list->paths[i];
        }
    }
    return NULL;
}

static bool refuse(const char *output, error *error) {
    return fail_at(error, whole_file(output),
                   "this is an input of the command; write to another file");
}

bool note_input(const char *path, error *error) {
    add_path(&inputs, path);
    const char *output = find_same(&outputs, path);
    return output == NULL || refuse(output, error);
}

void note_planned_output(const char *path) {
    add_path(&outputs, path);
}

void forget_planned_outputs(void) {
    outputs.count = 0;
}

bool check_not_an_input(const char *path, error *error) {
    return find_same(&inputs, path) == NULL || refuse(path, error);
}

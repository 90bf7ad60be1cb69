#include "util/process_tree.h"

#include "util/allocate.h"
#include "util/file.h"
#include "util/number.h"
#include "util/text.h"

#include <dirent.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Positions in a `stat` file, counted from the state. See proc(5). */
enum {
    FIRST_CPU_FIELD = 11,
    LAST_CPU_FIELD = 14,
};

typedef struct process_tree {
    pid_t *processes; /* each comes after its parent */
    size_t count, capacity;
    tree_usage usage;
} process_tree;

static bool read_proc_file(const char *directory, const char *name, text *contents) {
    char path[128];
    snprintf(path, sizeof path, "%s/%s", directory, name);
    return read_system_file(path, MEGABYTES(1), contents, &(error){0});
}

/* Returns the fields from the state on. The name before them may hold spaces and brackets. */
static const char *read_stat(const char *directory, text *contents) {
    const char *name_end =
        read_proc_file(directory, "stat", contents) ? strrchr(text_string(contents), ')') : NULL;
    return name_end != NULL && name_end[1] == ' ' ? name_end + 2 : "";
}

static double cpu_seconds_in(const char *fields) {
    double ticks = 0;
    for (size_t i = 0; i <= LAST_CPU_FIELD && *fields != '\0'; i++) {
        ticks += i >= FIRST_CPU_FIELD ? strtod(fields, NULL) : 0;
        fields += strcspn(fields, " ");
        fields += *fields == ' ';
    }
    return ticks / (double)sysconf(_SC_CLK_TCK);
}

static void add_process(process_tree *tree, pid_t process) {
    tree->processes =
        must_reserve(tree->processes, &tree->capacity, tree->count + 1, sizeof process);
    tree->processes[tree->count++] = process;
}

static void visit_thread(process_tree *tree, const char *directory, text *contents) {
    tree->usage.runnable |= read_stat(directory, contents)[0] == 'R';
    if (read_proc_file(directory, "children", contents)) {
        tree->usage.known = true;
        char *next = contents->bytes;
        for (pid_t child = 0; next != NULL && (child = (pid_t)strtol(next, &next, 10)) > 0;) {
            add_process(tree, child);
        }
    }
}

static void visit_process(process_tree *tree, pid_t process, text *contents) {
    tree->usage.cpu_seconds +=
        cpu_seconds_in(read_stat(format_numeral("/proc/%d", process).text, contents));
    const numeral path = format_numeral("/proc/%d/task", process);
    DIR *threads = opendir(path.text);
    if (threads == NULL) {
        return;
    }
    for (const struct dirent *entry = NULL; (entry = readdir(threads)) != NULL;) {
        if (entry->d_name[0] != '.') {
            visit_thread(tree, format_numeral("%s/%s", path.text, entry->d_name).text, contents);
        }
    }
    closedir(threads);
}

static process_tree read_tree(pid_t root) {
    process_tree tree = {0};
    text contents = {0};
    add_process(&tree, root);
    for (size_t i = 0; i < tree.count; i++) {
        visit_process(&tree, tree.processes[i], &contents);
    }
    text_free(&contents);
    return tree;
}

tree_usage read_tree_usage(pid_t process) {
    const process_tree tree = read_tree(process);
    free(tree.processes);
    return tree.usage;
}

void kill_process_tree(pid_t process) {
    const process_tree tree = read_tree(process);
    for (size_t i = 0; i < tree.count; i++) {
        kill(-tree.processes[i], SIGKILL);
    }
    free(tree.processes);
}
